"""Giving back the price of a wrong action that was noticed too late for Undo."""

from typing import Any
from uuid import UUID

from characters.models import Character, User
from characters.services import log
from characters.services.locking import changing_character
from rules.dice import Dice
from rules.reasons import Reason, Refused
from rules.steps import MAX_CORRECTION, Adjust


def can_strike(character: Character, entry: Any) -> bool:
    """`entry` is an `Entry` that knows if it is `undone` and `struck`."""
    system = character.system
    if not entry.step_json or entry.step_json["do"] not in system.fights.strikable:
        return False
    if (
        entry.undone
        or entry.struck
        or not (entry.effect.short and character.adventurer.state.short)
    ):
        return False
    # A breather has cleared those marks already.
    return bool(
        system.read_state(entry.state_json).breathers == character.adventurer.state.breathers
    )


def strike(user: User, pk: int, sequence: int, *, key: UUID | None = None) -> Character:
    with changing_character(user, pk) as character:
        if log.is_repeat(character, key):
            return character
        entry = character.entries.with_undone().with_struck().filter(sequence=sequence).first()
        if entry is None or not can_strike(character, entry):
            raise Refused(Reason("strike.too_late"))
        price = entry.effect.short
        when = entry.fight_round or character.system.read_state(entry.state_json).round
        title = Reason("log.strike", step=entry.effect.title, price=price, round=when)
        # A correction's limit is below the dearest action that house rules allow.
        correction = Adjust(short=-min(price, MAX_CORRECTION))
        log.append_step(
            character, user, correction, Dice.showing(()), title=title, strikes=sequence, key=key
        )
    return character
