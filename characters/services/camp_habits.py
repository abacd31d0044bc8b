"""How a party camps, which its next camp starts from and its forecasts assume."""

from collections.abc import Mapping

from characters.models import Character, Party, User
from characters.models.batch import ChangeOfHabits, Habits
from characters.services.locking import lock_characters, locked_party, publish
from characters.services.scenes import Scene
from characters.services.travellers import may_keep_watch, travellers
from rules.camps import CampNight, Sleeper


def usual_night(party: Party) -> CampNight:
    return CampNight.read(party.camp_json)


def usual_sleepers(scene: Scene) -> dict[int, Sleeper]:
    """For everyone present, by id."""
    watchers = sum(map(may_keep_watch, travellers(scene)))
    return {each.pk: as_allowed(each, each.sleeper(watchers)) for each in scene.present}


def as_allowed(character: Character, sleeper: Sleeper) -> Sleeper:
    return sleeper if may_keep_watch(character) else sleeper.model_copy(update={"watch": False})


def after_camping(
    scene: Scene, night: CampNight, sleepers: Mapping[int, Sleeper]
) -> ChangeOfHabits | None:
    """A camp leaves its standing settings, and ends any that were for one night."""
    before = {each.pk: each.camp_json for each in scene.characters}
    after = {pk: Sleeper.read(stored).standing for pk, stored in before.items() if _is_once(stored)}
    after |= {pk: sleeper.standing for pk, sleeper in sleepers.items()}
    habits = _habits(scene, night.standing, after)
    changed = {pk: stored for pk, stored in habits.sleepers.items() if stored != before[pk]}
    if not changed and habits.night == scene.party.camp_json:
        return None
    was = Habits(scene.party.camp_json, {pk: before[pk] for pk in changed})
    return ChangeOfHabits(was, Habits(habits.night, changed))


def remember(gm: User, pk: int, night: CampNight, sleepers: Mapping[int, Sleeper]) -> None:
    """Keep all these settings, for forecasts and for the next camp. It is not in the log."""
    with locked_party(gm, pk) as party:
        scene = Scene(party, lock_characters(party))
        adopt(scene, _habits(scene, night.model_copy(update={"woken_after": None}), sleepers))
        publish(party, secret=True)


def adopt(scene: Scene, habits: Habits) -> None:
    """The caller holds the locks. Someone who has left since is skipped."""
    scene.party.camp_json = habits.night
    scene.party.save(update_fields=["camp_json"])
    changed = [each for each in scene.characters if each.pk in habits.sleepers]
    for character in changed:
        character.camp_json = habits.sleepers[character.pk]
    Character.objects.bulk_update(changed, ["camp_json"])


def _habits(scene: Scene, night: CampNight, sleepers: Mapping[int, Sleeper]) -> Habits:
    stored = {}
    for character in (each for each in scene.characters if each.pk in sleepers):
        stored[character.pk] = sleepers[character.pk].dump()
        if not may_keep_watch(character):  # they keep their usual turn, for when they can again
            usual = character.camp_json.items()
            del stored[character.pk]["watch"]
            stored[character.pk] |= {
                name: kept for name, kept in usual if name in ("watch", "turn")
            }
    return Habits(night.dump(), stored)


def _is_once(stored: dict[str, object]) -> bool:
    sleeper = Sleeper.read(stored)
    return sleeper != sleeper.standing
