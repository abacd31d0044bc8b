"""Cancel entry, which the code calls a strike: for an action that is too far back for Undo."""

from typing import Any
from uuid import UUID

from characters.models import Character, Entry, User
from characters.services import log, replay
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from rules.effect import Effect
from rules.reasons import Reason, Refused

REACH = 5000  # entries back, all of which are played again


def can_strike(character: Character, entry: Any) -> bool:
    """`entry` is an `Entry` from a queryset with `with_undone()` and `with_struck()`."""
    if not entry.step_json or entry.undone or entry.struck:
        return False
    if character.latest and entry.sequence <= character.latest.sequence - REACH:
        return False
    system = character.system
    then, now = system.read_state(entry.state_json), character.adventurer.state
    return system.fights.can_cancel(entry.step_json["do"], then, now)


@idempotent
def strike(user: User, pk: int, sequence: int, *, key: UUID | None = None) -> Character:
    with changing_character(user, pk) as character:
        step = character.entries.with_undone().with_struck().filter(sequence=sequence).first()
        if step is None or not can_strike(character, step):
            raise Refused(Reason("strike.too_late"))
        when = step.fight_round or character.system.read_state(step.state_json).round
        price = step.effect.prices.get("action", step.effect.short)
        entry = log.begin(character, user, Entry.Kind.CANCEL, key=key)
        entry.strikes = sequence
        title = Reason("log.strike", step=step.effect.title, price=price, round=when)
        replay.record(entry, Effect(title))
    return character
