"""Turning the logs of a checked export file into rows."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter

from characters.models import Character, Entry, User
from characters.transfer.file_format import GONE, FiledEntry, FiledLine

ROWS_AT_ONCE = 2000

AuthorOf = Callable[[FiledEntry], User | None]
# Unsaved entries, each after its place in the party's log.
Log = Iterator[tuple[tuple[int, int], Entry]]


def insert(logs: Iterable[Log]) -> None:
    """In the order of the party's log, which shows the lines of one moment by their ids."""
    entries = map(itemgetter(1), heapq.merge(*logs, key=itemgetter(0)))
    while rows := list(islice(entries, ROWS_AT_ONCE)):
        Entry.objects.bulk_create(rows)


def of_character(
    character: Character,
    log: Sequence[FiledEntry],
    author: AuthorOf,
    batches: dict[int, int],
    items: dict[str, str],
) -> Log:
    for sequence, filed in enumerate(log, start=1):
        entry = _line(character, sequence, filed, character.party_id, batches)
        step = filed.step
        if step and "item" in step:
            step = step | {"item": items.get(step["item"], GONE)}
        entry.author, entry.step_json, entry.state_json = author(filed), step, filed.state
        entry.was_dropped, entry.undo_target = filed.was_dropped, filed.undo_target
        yield _place(filed), entry


def of_stub(stub: Character, log: Sequence[FiledLine], batches: dict[int, int]) -> Log:
    for sequence, filed in enumerate(log, start=1):
        yield _place(filed), _line(stub, sequence, filed, stub.stub_in_id, batches)


def _place(filed: FiledLine) -> tuple[int, int]:
    return filed.moment or 0, filed.order


def _line(
    character: Character,
    sequence: int,
    filed: FiledLine,
    party_pk: int | None,
    batches: dict[int, int],
) -> Entry:
    is_in_party = party_pk is not None and filed.moment is not None
    return Entry(
        character_id=character.pk,
        sequence=sequence,
        kind=filed.kind,
        created=filed.time,
        author_name=filed.author,
        party_id=party_pk if is_in_party else None,
        party_version=filed.moment if is_in_party else None,
        batch_id=batches.get(filed.batch or 0) if is_in_party else None,
        fight_round=filed.round,
        effect_json=filed.effect,
        state_json={},
        total=filed.total,
        penalty=filed.penalty,
        undoes=filed.undoes,
        strikes=filed.strikes,
    )
