"""Turning the logs of a checked export file into rows.

Each piece of JSON is stored as the site would write it: with its defaults, and without stray keys.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from characters.models import Character, Entry, User
from characters.models.entry import dump_terms, parse_terms
from characters.transfer.file_format import FiledEntry, FiledLine
from characters.transfer.inserting import insert_in_parts
from characters.transfer.numbering import PartyNumbering
from rules.effect import Effect

AuthorOf = Callable[[Character, FiledEntry], User | None]
Line = TypeVar("Line", bound=FiledLine)


class _Log(NamedTuple):
    character_pk: int
    party_pk: int | None
    lines: Sequence[FiledLine]


class Logs:
    """They are inserted in the order of the party's log, which shows one moment's lines by id."""

    def __init__(self) -> None:
        self.last_moment = 0
        self._members: list[Character] = []
        self._logs: list[_Log] = []  # the members', and then the stubs'
        self._order: list[tuple[int, int, int, int]] = []  # moment, order, log and sequence

    def survey(self, member: Character, log: Sequence[FiledEntry]) -> Iterator[FiledEntry]:
        """Add a member's log, and yield its entries, so that the caller need not read it again."""
        self._members.append(member)
        return self._add(member.pk, member.party_id, log)

    def add_stub(self, pk: int, party_pk: int, log: Sequence[FiledLine]) -> None:
        for _line in self._add(pk, party_pk, log):
            pass

    def _add(self, pk: int, party_pk: int | None, log: Sequence[Line]) -> Iterator[Line]:
        number, place = len(self._logs), (0, 0)
        self._logs.append(_Log(pk, party_pk, log))
        for sequence, line in enumerate(log, start=1):
            place = max(place, (line.moment or 0, line.order))  # one log stays in its own order
            self._order.append((*place, number, sequence))
            yield line
        self.last_moment = max(self.last_moment, place[0])

    def insert(
        self, caretaker: User, author: AuthorOf, numbers: PartyNumbering, batches: Sequence[int]
    ) -> None:
        """`batches` has the ids of the party's batches."""

        def row(number: int, sequence: int) -> Entry:
            log = self._logs[number]
            filed = log.lines[sequence - 1]
            entry = _line(log, sequence, filed, batches)
            if isinstance(filed, FiledEntry):
                member = self._members[number]
                entry.author = author(member, filed)
                _add_for_playing_on(entry, filed, member, numbers, number + 1)
            return entry

        self._order.sort()
        insert_in_parts(caretaker, (row(*place[2:]) for place in self._order))


def _line(log: _Log, sequence: int, filed: FiledLine, batches: Sequence[int]) -> Entry:
    is_in_party = log.party_pk is not None and filed.moment is not None
    return Entry(
        character_id=log.character_pk,
        sequence=sequence,
        kind=filed.kind,
        created=filed.time,
        author_name=filed.author,
        party_id=log.party_pk if is_in_party else None,
        party_version=filed.moment if is_in_party else None,
        batch_id=batches[filed.batch - 1] if is_in_party and filed.batch else None,
        fight_round=filed.round,
        effect_json=Effect.parse(filed.effect).dump(),
        state_json={},
        total=filed.total,
        penalty=filed.penalty,
        undoes=filed.undoes,
        strikes=filed.strikes,
    )


def _add_for_playing_on(
    entry: Entry, filed: FiledEntry, member: Character, numbers: PartyNumbering, place: int
) -> None:
    ids = numbers.holders[place]
    system = member.system
    step = filed.step and system.read_step(filed.step).dump()
    entry.format, entry.state_json = (
        filed.format,
        system.write_state(system.read_state(filed.state)),
    )
    entry.step_json, entry.edit_json = ids.step(step), ids.edit(filed.edit)
    entry.exchange_json = numbers.exchange(filed.exchange)
    entry.replay_json = filed.replay and dump_terms(parse_terms(filed.replay))
    entry.was_dropped = filed.was_dropped
    entry.holds_json = ids.holds(filed.holds)
    entry.undo_target, entry.redoes = filed.undo_target, filed.redoes
    entry.place, entry.late = filed.place, filed.late
