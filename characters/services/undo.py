"""A sheet's Undo, which adds an entry and removes none."""

from collections.abc import Sequence
from datetime import datetime
from typing import Unpack
from uuid import UUID

from characters import access
from characters.models import Character, Entry, User
from characters.models.entry import FIRST_FORMAT
from characters.services import edits, gifts, log, replay
from characters.services.drafts import Drafts, drafting
from characters.services.locking import changing_character
from characters.services.receipts import idempotent
from rules.dice import Dice
from rules.effect import Effect
from rules.reasons import Reason, Refused

# Every update of a sheet asks what Undo would leave, so it must not replay a long stretch.
MOST_FORESEEN = 20


def next_to_undo(character: Character, user: User | None = None) -> Entry | None:
    """The newest change that stands or, for a player in a party, their own newest.

    If a player has none within reach, it is the change that stops them: see `access.undo_refusal`.
    """
    latest, party = character.latest, character.party
    if latest is None or latest.undo_target is None:
        return None
    newest = latest
    if latest.undo_target != latest.sequence:
        newest = character.entries.get(sequence=latest.undo_target)
    if newest.batch_id:
        # The board cannot undo an earlier GM's batch either.
        return None if party and (newest.party_version or 0) < party.gm_since else newest
    if user and access.undo_refusal(user, character, newest):
        return character.entries.newest_undoable(by=user) or newest
    return newest


@idempotent
def undo(
    user: User,
    pk: int,
    sequence: int | None,
    *,
    key: UUID | None = None,
    pressed: datetime | None = None,
) -> Character:
    """`sequence` names the change that the user saw on the button. None takes their newest.

    A party-wide action that has come since the button was `pressed` does not stop it.
    """
    with changing_character(user, pk) as character:
        change = next_to_undo(character, user)
        if change is None:
            raise Refused(Reason("undo.nothing"))
        if pressed and access.undo_refusal(user, character, change):
            as_pressed = character.entries.exclude(batch__isnull=False, created__gt=pressed)
            change = as_pressed.newest_undoable(by=user) or change
        if sequence not in (None, change.sequence):
            # A program may name the newest step, whatever has been edited since.
            change = character.entries.exclude(kind=Entry.Kind.EDIT).newest_undoable()
            if change is None or change.sequence != sequence:
                raise Refused(Reason("undo.overtaken"))
        if refusal := access.undo_refusal(user, character, change):
            raise Refused(refusal)
        take_back(character, user, change, key=key)
    return character


def total_after(character: Character, change: Entry) -> int | None:
    """What taking this back would leave, or None if only doing it can tell, or it is far back."""
    if change.pk == character.latest_id and change.format > FIRST_FORMAT:
        return character.sheet.total - change.effect.total
    if change.kind == Entry.Kind.EDIT:
        return None
    undoing, spare = log.begin(character, None, Entry.Kind.UNDO), Dice.lowest()
    undoing.undoes = change.sequence
    drafts = Drafts()
    if not replay.is_near(undoing, MOST_FORESEEN, drafts):
        return None
    try:
        after = replay.foresee(undoing, spare, drafts=drafts).after
    except Refused:
        return None
    return None if spare.rolls else after.sheet.total


def take_back(
    character: Character,
    author: User,
    step: Entry,
    later: Sequence[Entry] = (),
    *,
    members: Sequence[Character] | None = None,
    drafts: Drafts | None = None,
    **origin: Unpack[log.Origin],
) -> None:
    """Leave the figures that the sheet would have had without `step`, and without `later`.

    A gift concerns others too. A caller that has locked the party's `members` passes them. With
    `drafts`, the entries are added to them, and not saved yet.
    """
    with drafting(drafts) as pending:
        for change in reversed([step, *later]):
            entry = log.begin(character, author, Entry.Kind.UNDO, **origin)
            if change is not step:
                entry.key = None  # a log holds each key once
            _record_undo(entry, change, members, pending)


def _record_undo(
    entry: Entry, change: Entry, members: Sequence[Character] | None, drafts: Drafts
) -> None:
    character, was = entry.character, entry.character.adventurer
    entry.undoes = change.sequence
    standing = character.entries.exclude(sequence__in=drafts.undone_by(character))
    entry.undo_target = standing.undo_target_without(change)
    if exchange := change.exchange:
        drafts.save()  # the others' lines name the batch
        gifts.repeat(entry, exchange.reversed(), members=members, batch=entry.batch)
    elif change.edit_json:
        entry.edit_json = edits.apply(character, change.edit.reversed()).dump()
    is_gone = change.holds and change.holds.keys().isdisjoint(was.gear.items)
    why = (Reason("undo.item_gone"),) if is_gone else ()
    effect = Effect(Reason("log.undo", step=change.effect.title), why)
    replay.record(entry, effect, was=was, drafts=drafts)
