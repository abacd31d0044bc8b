"""Turning the logs of a checked export file into rows."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter

from characters.models import Character, Entry, User
from characters.transfer.file_format import ROWS_AT_ONCE, FiledEntry, FiledLine
from characters.transfer.numbering import Numbering, PartyNumbering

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
    ids: Numbering,
    party_ids: PartyNumbering | None = None,
) -> Log:
    for sequence, filed in enumerate(log, start=1):
        entry = _line(character, sequence, filed, character.party_id, batches)
        # A step is stored in full, since code reads its keys, and the file may leave out defaults.
        step = filed.step and character.system.read_step(filed.step).dump()
        entry.author, entry.format, entry.state_json = author(filed), filed.format, filed.state
        entry.step_json, entry.edit_json = ids.step(step), ids.edit(filed.edit)
        entry.exchange_json = party_ids and party_ids.exchange(filed.exchange)
        entry.replay_json, entry.was_dropped = filed.replay, filed.was_dropped
        entry.holds_json = ids.holds(filed.holds)
        entry.undo_target, entry.redoes = filed.undo_target, filed.redoes
        entry.place, entry.late = filed.place, filed.late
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
