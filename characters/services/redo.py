"""Redo brings back what an Undo took, in its old place and with its old dice."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from characters import access, workload
from characters.models import Batch, Character, Entry, User
from characters.services import edits, gifts, log, replay
from characters.services.drafts import Drafts, drafting
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from rules.effect import Effect
from rules.reasons import Reason, Refused

REACH = 100  # how many entries of Undo and Redo in a row it looks through


def next_to_redo(character: Character, user: User) -> Entry | None:
    """The Undo that Redo would reverse. Any other change to the sheet ends the offer."""
    latest = character.latest
    if latest is None or not (latest.kind == Entry.Kind.UNDO or latest.redoes):
        return None
    newest = character.entries.order_by("-sequence")[:REACH] if latest.redoes else [latest]
    redone = set[int | None]()
    for entry in newest:
        if entry.redoes:
            redone.add(entry.redoes)
        elif entry.kind != Entry.Kind.UNDO:
            return None
        elif entry.undoes not in redone:
            # An import leaves a former GM's entries with no author, and no batch.
            is_others = entry.author_id is None or access.undo_refusal(user, character, entry)
            return None if is_others else entry
    return None


@idempotent
def redo(user: User, pk: int, sequence: int, *, key: UUID | None = None) -> Character:
    """`sequence` names the Undo that the user saw beside the button."""
    with changing_character(user, pk) as character:
        undoing = next_to_redo(character, user)
        if undoing is None or undoing.sequence != sequence:
            raise Refused(Reason("redo.overtaken"))
        bring_back(character, undoing)
    return character


def bring_back(
    character: Character,
    undoing: Entry,
    *,
    batch: Batch | None = None,
    members: Sequence[Character] | None = None,
    drafts: Drafts | None = None,
) -> None:
    """The change is its first author's again. The caller holds the locks.

    With `drafts`, the entry is added to them, and not saved yet.
    """
    with drafting(drafts) as pending:
        _record_redo(character, undoing, batch, members, pending)


def _record_redo(
    character: Character,
    undoing: Entry,
    batch: Batch | None,
    members: Sequence[Character] | None,
    drafts: Drafts,
) -> None:
    first = undoing.undoes or 0
    workload.expect(undoing.sequence - first)
    old, *since = drafts.log_since(character, first)
    was = character.adventurer
    entry = log.begin(
        character,
        old.author,
        Entry.Kind(old.kind),
        batch=batch,
        fight_round=old.fight_round,
        author_name=old.author_name,
    )
    entry.redoes, entry.place, entry.late = old.sequence, old.place or old.sequence, old.late
    entry.step_json, entry.was_dropped, entry.strikes = old.step_json, old.was_dropped, old.strikes
    entry.holds_json = old.holds_json
    for later in since:  # a cancellation follows a step that has been undone and redone too
        if later.redoes and later.redoes == entry.strikes:
            entry.strikes = later.sequence
    if exchange := old.exchange:
        entry.exchange_json = old.exchange_json
        gifts.repeat(entry, exchange, members=members, batch=batch)
    elif old.edit_json:
        entry.edit_json = edits.apply(character, undoing.edit.reversed()).dump()
    own_reasons = tuple(each for each in old.effect.why if not each.code.startswith("replay."))
    effect = Effect(old.effect.title, own_reasons, typed=old.effect.typed)
    if old.step_json:
        terms = replay.terms_of(old, since)
        effect = replace(effect, rolls=terms.rolls, prices=terms.prices)
    replay.record(entry, effect, was=was, drafts=drafts)
