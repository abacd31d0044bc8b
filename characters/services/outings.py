"""Marches and camps for the whole party."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from characters.models import Character, User
from characters.services.batches import Action, Move, Scene
from characters.services.locking import locked_party, publish
from rules import camps
from rules.camps import CampNight, Sleeper
from rules.reasons import Reason, Refused
from rules.steps import Sleep, Step

Faces = Mapping[int, Sequence[int]]  # typed dice, by character


def together(scene: Scene, step: Step, who: Faces) -> Action:
    """Everyone takes the same step, each with dice of their own."""
    moves = [Move(character, step, who[character.pk]) for character in _going(scene, who)]
    return Action(step.title, scene.party.table, moves)


def night(scene: Scene, night: CampNight, sleepers: Mapping[int, Sleeper], who: Faces) -> Action:
    going, table = _going(scene, who), scene.party.table
    shares = camps.share_out(night, [sleepers[each.pk] for each in going], scene.party.hours_needed)
    pairs = list(zip(going, shares, strict=True))
    moves = [Move(character, share.sleep, who[character.pk]) for character, share in pairs]
    if not night.woken_after:
        return Action(Reason("camp.night", day=table.day), table.next_morning(), moves)
    rest = {character.pk: share.rest.dump() for character, share in pairs if share.rest}
    title = Reason("camp.woken", length=camps.duration(night.woken_after))
    return Action(title, replace(table, sleep_left=rest), moves)


def sleep_the_rest(scene: Scene) -> Action:
    table = scene.party.table
    if not table.sleep_left:
        raise Refused(Reason("camp.not_woken"))
    if table.fight:
        raise Refused(Reason("camp.fighting"))
    return Action(
        Reason("camp.rest_of_night", day=table.day), table.next_morning(), sleep_left(scene)
    )


def sleep_left(scene: Scene) -> list[Move]:
    """Someone who has ended the night on their own sheet does not end it twice."""
    left = scene.party.table.sleep_left
    return [
        Move(character, Sleep.read(left[character.pk]))
        for character in scene.among(left)
        if character.adventurer.state.night.begun
    ]


def remember(gm: User, pk: int, night: CampNight, sleepers: Mapping[int, Sleeper]) -> None:
    """Keep how the party camps, for the next camp and for forecasts. Undo does not revert it."""
    with locked_party(gm, pk) as party:
        party.camp_json = night.model_copy(update={"woken_after": None}).dump()
        party.save(update_fields=["camp_json"])
        for character_pk, sleeper in sorted(sleepers.items()):
            party.characters.filter(pk=character_pk).update(camp_json=sleeper.dump())
        publish(party, secret=True)


def _going(scene: Scene, who: Faces) -> list[Character]:
    if scene.party.table.fight:
        raise Refused(Reason("camp.fighting"))
    if going := scene.among(who):
        return going
    raise Refused(Reason("fight.no_fighters"))
