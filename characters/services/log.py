"""Making the entries of a character's log. The caller holds the locks.

`begin` makes an entry, `conclude` gives it its outcome, and `store` or a `Drafts` saves it.
The other functions do several of these.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, Literal, TypedDict, Unpack
from uuid import UUID

from django.db.models import Max
from django.utils import timezone

from characters.models import Batch, Character, Entry, Party, User
from characters.services.drafts import Drafts, drafting
from rules import ceiling
from rules.dice import Dice
from rules.effect import Effect
from rules.reasons import Reason
from rules.steps import MoveItem, Step
from rules.system import AnyAdventurer

# A round's number, None for outside a fight, or the round that the character is in now.
FightRound = int | Literal["current"] | None


class Origin(TypedDict, total=False):
    """The keywords of `begin`, for the functions that pass them on."""

    key: UUID | None
    batch: Batch | None
    party: Party | None
    fight_round: FightRound
    author_name: str | None
    created: datetime | None


def is_repeat(character: Character, key: UUID | None) -> bool:
    """Whether the log already has an entry with this idempotency key."""
    if key is None or character.latest_id is None:
        return False
    return Entry.objects.filter(character=character.pk, key=key).exists()


def append_step(
    character: Character,
    author: User | None,
    step: Step,
    dice: Dice,
    *,
    title: Reason | None = None,
    undoes: int | None = None,
    strikes: int | None = None,
    **origin: Unpack[Origin],
) -> Entry:
    """Play a step, and save its entry."""
    with drafting() as drafts:
        entry = draft_step(character, author, step, dice, title=title, drafts=drafts, **origin)
        entry.undoes, entry.strikes = undoes, strikes
    return entry


def draft_step(
    character: Character,
    author: User | None,
    step: Step,
    dice: Dice,
    *,
    title: Reason | None = None,
    undoes: int | None = None,
    strikes: int | None = None,
    drafts: Drafts | None = None,
    **origin: Unpack[Origin],
) -> Entry:
    """Play a step, and return its unsaved entry. `title` replaces the step's own.

    With `drafts`, the entry and the items that it moves are added to them. Without, the items are
    written at once, and the entry is the caller's to `store`.
    """
    before = character.adventurer
    after, effect = before.play(step, dice)
    if title:
        effect = replace(effect, title=title)
    entry = begin(character, author, Entry.Kind.STEP, **origin)
    entry.step_json, entry.undoes, entry.strikes = step.dump(), undoes, strikes
    if isinstance(step, MoveItem):
        entry.holds = {key: before.gear.items[key].hold for key in step.keys_in(before.gear)}
    conclude(entry, after, effect)
    with drafting(drafts) as pending:
        pending.move(before.gear, after.gear)
    if drafts:
        drafts.add(entry)
    return entry


def append(
    character: Character,
    author: User | None,
    kind: Entry.Kind,
    after: AnyAdventurer,
    effect: Effect,
    *,
    undo_target: int | None = None,
    undoes: int | None = None,
    strikes: int | None = None,
    step_json: dict[str, Any] | None = None,
    was_dropped: bool | None = None,
    **origin: Unpack[Origin],
) -> Entry:
    """Save an entry whose outcome the caller has worked out. The keywords are its fields."""
    entry = begin(character, author, kind, **origin)
    entry.step_json, entry.undo_target, entry.was_dropped = step_json, undo_target, was_dropped
    entry.undoes, entry.strikes = undoes, strikes
    store([conclude(entry, after, effect)])
    return entry


def note(
    character: Character,
    author: User | None,
    title: Reason,
    *why: Reason,
    was: AnyAdventurer | None = None,
    batch: Batch | None = None,
    drafts: Drafts | None = None,
) -> None:
    """Add a line if something outside the log has moved the total or the penalty. Undo skips it.

    It is measured from the character as they `was`, or else from the newest line.
    """
    latest, now = character.latest, character.adventurer
    before = was.sheet if was else latest or now.sheet
    total, penalty = now.sheet.total - before.total, now.sheet.penalty - before.penalty
    if total or penalty:
        effect = Effect(title, why, total=total, penalty=penalty)
        entry = begin(character, author, Entry.Kind.NOTE, batch=batch)
        entry.undo_target = latest.undo_target if latest else None
        with drafting(drafts) as pending:
            pending.add(conclude(entry, now, effect))


def note_step(character: Character, step: Step) -> None:
    """Play a step that no one has taken. Undo skips it, and corrections play it again."""
    after, effect = character.adventurer.play(step, Dice.showing(()))
    target = character.latest.undo_target if character.latest else None
    append(
        character, None, Entry.Kind.NOTE, after, effect, undo_target=target, step_json=step.dump()
    )


def store(drafts: Sequence[Entry]) -> None:
    with drafting() as pending:
        for entry in drafts:
            pending.add(entry)


def begin(
    character: Character,
    author: User | None,
    kind: Entry.Kind,
    *,
    key: UUID | None = None,
    batch: Batch | None = None,
    party: Party | None = None,
    fight_round: FightRound = "current",
    author_name: str | None = None,
    created: datetime | None = None,
) -> Entry:
    """The character's next entry, unsaved, and with no outcome until `conclude`."""
    party = party or character.party
    if fight_round == "current":
        fight_round = character.fight.round if character.fight else None
    if author_name is None:
        author_name = author.display_name if author else ""
    sequence = character.latest.sequence + 1 if character.latest else 1
    return Entry(
        character=character,
        sequence=sequence,
        key=key,
        kind=kind,
        created=created or timezone.now(),
        author=author,
        author_name=author_name,
        party=party,
        party_version=party.version if party else None,
        batch=batch,
        fight_round=fight_round,
        undo_target=sequence if kind in Entry.UNDOABLE else None,
    )


def conclude(entry: Entry, after: AnyAdventurer, effect: Effect) -> Entry:
    """The entry becomes the character's `latest` in memory, until `store` saves it."""
    if entry.kind != Entry.Kind.PARTY:  # nothing may keep a character from leaving
        _check_ceiling(entry, after, effect)
    entry.effect_json, entry.state_json = effect.dump(), after.system.write_state(after.state)
    entry.total, entry.penalty = after.sheet.total, after.sheet.penalty
    entry.character.latest, entry.character.adventurer = entry, after
    return entry


def _check_ceiling(entry: Entry, after: AnyAdventurer, effect: Effect) -> None:
    character, total = entry.character, after.sheet.total
    if entry.kind == Entry.Kind.UNDO and total > ceiling.CEILING:
        # The way back through what the first release stored may lead upwards.
        highest = character.entries.aggregate(highest=Max("total"))["highest"]
        ceiling.check_growth(highest, total)
        after.state.check()
    else:
        ceiling.check_growth(total - effect.total, total)
        after.state.check_growth_from(character.adventurer.state)
