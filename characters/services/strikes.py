"""Striking (cancelling) an entry refunds its price, when it is too far back for Undo."""

from typing import Any
from uuid import UUID

from characters.models import Character, User
from characters.services import log
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from rules.dice import Dice
from rules.reasons import Reason, Refused


def can_strike(character: Character, entry: Any) -> bool:
    """`entry` is an `Entry` from a queryset with `with_undone()` and `with_struck()`."""
    if not entry.step_json or entry.undone or entry.struck:
        return False
    system = character.system
    then, now = system.read_state(entry.state_json), character.adventurer.state
    return system.fights.can_refund(entry.step_json["do"], entry.effect, then, now)


@idempotent
def strike(user: User, pk: int, sequence: int, *, key: UUID | None = None) -> Character:
    with changing_character(user, pk) as character:
        entry = character.entries.with_undone().with_struck().filter(sequence=sequence).first()
        if entry is None or not can_strike(character, entry):
            raise Refused(Reason("strike.too_late"))
        then = character.system.read_state(entry.state_json)
        correction, title = character.system.fights.refund(entry.effect, then, entry.fight_round)
        log.append_step(
            character, user, correction, Dice.showing(()), title=title, strikes=sequence, key=key
        )
    return character
