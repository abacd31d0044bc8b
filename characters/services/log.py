"""The only code that adds to a character's log. The caller holds the locks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from characters.models import Character, Entry, User
from characters.models.prepared import Prepared
from characters.models.writes import insert
from rules.dice import Dice
from rules.effect import Effect
from rules.reasons import Reason
from rules.steps import MoveItem, Step
from rules.system import AnyAdventurer


def is_repeat(character: Character, key: UUID | None) -> bool:
    return key is not None and bool(_with_key(character.pk, key))


@Prepared
def _with_key(character: int, key: UUID) -> QuerySet[Entry, Any]:
    return Entry.objects.filter(character=character, key=key).values_list("pk")


def append_step(
    character: Character, author: User | None, step: Step, dice: Dice, **more: Any
) -> Entry:
    entry = draft_step(character, author, step, dice, **more)
    store([entry])
    return entry


def append(
    character: Character,
    author: User | None,
    kind: Entry.Kind,
    after: AnyAdventurer,
    effect: Effect,
    **more: Any,
) -> Entry:
    entry = _draft(character, author, kind, after, effect, **more)
    store([entry])
    return entry


def store(drafts: Sequence[Entry]) -> None:
    insert(drafts)
    for entry in drafts:
        entry.character.latest = entry  # again, now that it has an id


def draft_step(
    character: Character,
    author: User | None,
    step: Step,
    dice: Dice,
    *,
    title: Reason | None = None,
    **more: Any,
) -> Entry:
    """Moves the character on. The entry is still to be stored."""
    before = character.adventurer
    after, effect = before.play(step, dice)
    if title:
        effect = replace(effect, title=title)
    if isinstance(step, MoveItem):
        more["was_dropped"] = before.gear.find(step.item).dropped
        character.items.filter(pk=step.item).update(dropped=after.gear.find(step.item).dropped)
    more |= {"step_json": step.dump(), "undo_target": _next_sequence(character)}
    return _draft(character, author, Entry.Kind.STEP, after, effect, **more)


def _draft(
    character: Character,
    author: User | None,
    kind: Entry.Kind,
    after: AnyAdventurer,
    effect: Effect,
    **more: Any,
) -> Entry:
    party = more.get("party", character.party)
    present = {
        "author_name": author.display_name if author else "",
        "party": party,
        "party_version": party.version if party else None,
        "fight_round": character.fight.round if character.fight else None,
    }
    entry = Entry(
        character=character,
        sequence=_next_sequence(character),
        kind=kind,
        author=author,
        effect_json=effect.dump(),
        state_json=character.system.write_state(after.state),
        total=after.sheet.total,
        penalty=after.sheet.penalty,
        **present | more,
    )
    character.latest = entry
    character.adventurer = after
    return entry


def _next_sequence(character: Character) -> int:
    return character.latest.sequence + 1 if character.latest else 1
