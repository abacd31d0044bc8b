"""A party has one day, and all its members are in it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from uuid import UUID

from characters import access
from characters.models import Character, Entry, Party, User
from characters.models.table import Table
from characters.services import log
from characters.services.batches import Action, Move, Scene
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from characters.services.steps import dice_for
from rules.days import NewDay
from rules.reasons import Reason, Refused
from rules.steps import Sleep


def morning(scene: Scene, title: Reason, sleeps: Sequence[Move], *, days: int = 1) -> Action:
    """The party's night ends, and so does the day of every member who has no part in `sleeps`."""
    asleep = {move.character for move in sleeps}
    others = [
        Move(each, NewDay())
        for each in scene.characters
        if each not in asleep and _is_in_mid_day(each)
    ]
    return Action(title, scene.party.table.next_morning(days), [*sleeps, *others])


def set_day(scene: Scene, day: int, location: str) -> Action:
    """Only the names change: no day ends, and no one moves."""
    table = replace(scene.party.table, day=day)
    if location != table.location:
        table = replace(table, location=location, km_beyond=Fraction())
    return Action(Reason("calendar.set", day=day, place=location), table)


def may_have_slept_elsewhere(character: Character) -> bool:
    """Whether the GM can give a good night to someone who is back. They have done nothing today."""
    return character.absent and not _is_in_mid_day(character)


@idempotent
def welcome_back(gm: User, pk: int, *, key: UUID | None = None) -> Character:
    """Mark as present, after a good night that is no part of the party's next one."""
    with changing_character(gm, pk) as character:
        access.check_gm(gm, character.party)
        if not may_have_slept_elsewhere(character):
            raise Refused(Reason("calendar.no_night_missed", name=character.name))
        character.absent = False
        character.save(update_fields=["absent"])
        night = Sleep(hours=Fraction(character.hours_needed))
        log.append_step(character, gm, night, dice_for(), key=key)
    return character


def bring_to_the_day_of(party: Party, newcomer: Character) -> None:
    """Before they join. Only someone who left this party today keeps the day that they have."""
    if newcomer.state.has_begun_day and _day_of_leaving(party, newcomer) != party.table.day:
        log.note_step(newcomer, NewDay())


def _is_in_mid_day(character: Character) -> bool:
    return character.state.has_begun_day or character.has_slept


def _day_of_leaving(party: Party, character: Character) -> int | None:
    left = character.entries.filter(kind=Entry.Kind.PARTY).order_by("sequence").last()
    if left is None or left.party_id != party.pk:
        return None
    then = party.batches.filter(party_version__lt=left.party_version).order_by("sequence").last()
    return Table.parse(then.table_json if then else {}).day
