"""A step that arrives after its round has ended counts in that round."""

from datetime import datetime
from uuid import UUID

from characters.models import Character, Entry, User
from characters.models.entry import EntryQuerySet
from characters.services import log, replay
from rules.dice import Dice
from rules.effect import Effect
from rules.reasons import Reason
from rules.steps import Breather, EndRound, MoveItem, Step

REACH = 1000  # how many entries back a late step can be put


def overtaken_by(
    character: Character, step: Step, *, pressed: datetime | None, in_round: int | None
) -> Entry | None:
    """The first of the GM's steps in a fight that this one should have come before.

    The time of the press tells best, since a phone with no contact goes on showing one round.
    """
    latest, fight = character.latest, character.fight
    if latest is None or isinstance(step, MoveItem):
        return None
    if pressed and pressed < latest.created:
        since = _recent(latest).filter(created__gt=pressed)
        return min(since, key=lambda entry: entry.position, default=None)
    if pressed or in_round is None or step.do not in character.system.fights.of_one_round:
        return None
    return None if fight and fight.round <= in_round else _end_of_round(_recent(latest), in_round)


def insert(
    character: Character, author: User, step: Step, dice: Dice, before: Entry, key: UUID | None
) -> None:
    entry = log.begin(character, author, Entry.Kind.STEP, key=key, fight_round=before.fight_round)
    entry.step_json, entry.place, entry.late = step.dump(), before.place or before.sequence, True
    replay.record(entry, Effect(step.title, typed=dice.typed), own_dice=dice)


def remark_on(character: Character) -> Reason | None:
    """If the newest step was counted in an earlier round."""
    entry, fight = character.latest, character.fight
    if entry is None or not entry.late or (fight and fight.round == entry.fight_round):
        return None
    return Reason("step.late", step=entry.effect.title, round=entry.fight_round or 1)


def _recent(latest: Entry) -> EntryQuerySet:
    entries = Entry.objects.filter(character=latest.character_id)
    return entries.filter(sequence__gt=latest.sequence - REACH).of_the_gms_fights()


def _end_of_round(entries: EntryQuerySet, number: int) -> Entry | None:
    """The last round of a fight may have ended in a breather."""
    endings = entries.filter(
        step_json__do__in=[EndRound.name(), Breather.name()], fight_round__lte=number
    )
    ending = endings.order_by("-sequence").first()
    if ending is None:
        return None
    last_ended = (ending.fight_round or 0) + (ending.step_json or {}).get("count", 1) - 1
    return ending if number <= last_ended else None
