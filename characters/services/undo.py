"""Taking a step back, which adds an entry and removes none."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from characters import access
from characters.models import Batch, Character, Entry, Party, User
from characters.services import log
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from rules.gear import Gear
from rules.reasons import Reason, Refused


def next_to_undo(character: Character) -> Entry | None:
    latest = character.latest
    if latest is None or latest.undo_target is None:
        return None
    step, party = latest, character.party
    if latest.undo_target != latest.sequence:
        step = character.entries.get(sequence=latest.undo_target)
    if step.batch_id and party and (step.party_version or 0) < party.gm_since:
        return None  # an earlier GM's batch, which the board cannot undo either
    return step


@idempotent
def undo(user: User, pk: int, sequence: int, *, key: UUID | None = None) -> Character:
    """`sequence` names the step that the user saw on the button."""
    with changing_character(user, pk) as character:
        step = next_to_undo(character)
        if step is None:
            raise Refused(Reason("undo.nothing"))
        if step.sequence != sequence:
            raise Refused(Reason("undo.overtaken"))
        if refusal := access.undo_refusal(user, character, step):
            raise Refused(refusal)
        take_back(character, user, step, key=key)
    return character


def take_back(
    character: Character,
    author: User,
    step: Entry,
    later: Sequence[Entry] = (),
    *,
    key: UUID | None = None,
    batch: Batch | None = None,
    party: Party | None = None,
    fight_round: log.FightRound = "current",
    author_name: str | None = None,
    created: datetime | None = None,
) -> None:
    """Return to the state before `step`, and so discard the `later` steps with it."""
    earlier = character.entries.filter(sequence=step.sequence - 1).first()
    now = character.adventurer
    state = character.system.read_state(earlier.state_json if earlier else {})
    after = replace(now, state=state)
    for entry in reversed([step, *later]):
        after = replace(after, gear=_put_back(character, after.gear, entry))
    gone = step.was_dropped is not None and _item_of(step) not in now.gear.items
    why = [Reason("undo.item_gone")] if gone else []
    log.append(
        character,
        author,
        Entry.Kind.UNDO,
        after,
        now.effect_of_becoming(after, Reason("log.undo", step=step.effect.title), *why),
        undoes=step.sequence,
        undo_target=earlier.undo_target if earlier else None,
        key=key,
        batch=batch,
        party=party,
        fight_round=fight_round,
        author_name=author_name,
        created=created,
    )


def _put_back(character: Character, gear: Gear, step: Entry) -> Gear:
    """Reverse a drop or a pick-up, unless the item has been deleted since."""
    item = _item_of(step)
    if step.was_dropped is None or item not in gear.items:
        return gear
    character.items.filter(pk=item).update(dropped=step.was_dropped)
    return gear.with_dropped(item, step.was_dropped)


def _item_of(step: Entry) -> str:
    return str((step.step_json or {}).get("item"))
