"""A file's long lists are kept in temporary files, and each row is parsed when it is wanted."""

import weakref
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any, Generic, TypeAlias, TypeVar, overload

from pydantic_core import from_json, to_json

from characters.transfer.checks import at
from characters.transfer.file_format import Json
from characters.transfer.json_stream import MOST_MEMBERS, Event, Stream
from rules.reasons import Reason, Refused
from rules.schema import Schema

S = TypeVar("S", bound=Schema)
# By key, the long lists of an object, and of the objects within it.
Layout: TypeAlias = Mapping[str, "Spool[Any] | Layout"]


def read_object(stream: Stream, first: Event, layout: Layout) -> Any:
    """The value that begins with `first`. Each of its long lists is spooled, and becomes `Rows`."""
    if not layout or first[0] != "start_map":
        return stream.value(first)
    data: Json = {}
    for key, event in stream.members():
        with at(stream.room.take(key)):
            inner = layout.get(key, {})
            if isinstance(inner, Spool):
                data[key] = inner.read_list(stream, event)
            else:
                data[key] = read_object(stream, event, inner)
        if len(data) > MOST_MEMBERS:
            raise Refused(Reason("input.too_many", most=MOST_MEMBERS))
    return data


class Spool(Generic[S]):
    """All of a file's rows of one kind, such as the entries of all its characters."""

    def __init__(self, schema: type[S], *, most: int | None = None, **lists: "Spool[Any]") -> None:
        """`most` limits one list of these rows, and `lists` are the long ones within a row."""
        self._schema, self._most, self._lists = schema, most, lists
        self._file = SpooledTemporaryFile(2**20)  # noqa: SIM115, as it lives as long as this does
        self._starts = array("q", [0])
        weakref.finalize(self, self._file.close)

    def read_list(self, stream: Stream, first: Event) -> "Rows[S]":
        """It stops at the first row that does not fit the schema."""
        if first[0] != "start_array":
            raise Refused(Reason("input.list"))
        start, room = len(self._starts) - 1, stream.room
        for place, event in enumerate(stream.items()):
            if place == self._most:
                raise Refused(Reason("input.too_many", most=place))
            stream.start_row()
            with at(place):
                data = read_object(stream, event, self._lists)
                self._schema.parse(data)
            self._write(data)
        stream.room = room
        return Rows(self, range(start, len(self._starts) - 1))

    def _write(self, data: Json) -> None:
        for name in self._lists:
            data[name] = data[name].numbers.start, data[name].numbers.stop
        self._starts.append(self._starts[-1] + self._file.write(to_json(data)))

    def row(self, number: int) -> S:
        start, end = self._starts[number : number + 2]
        self._file.seek(start)
        data = from_json(self._file.read(end - start))
        for name, spool in self._lists.items():
            data[name] = Rows(spool, range(*data[name]))
        return self._schema.parse(data)


@dataclass(frozen=True, slots=True)
class Rows(Sequence[S]):
    """One list of a spool's rows."""

    spool: Spool[S]
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[S]:
        return map(self.spool.row, self.numbers)

    @overload
    def __getitem__(self, place: int) -> S: ...
    @overload
    def __getitem__(self, place: slice) -> "Rows[S]": ...
    def __getitem__(self, place: int | slice) -> "S | Rows[S]":
        if isinstance(place, slice):
            return Rows(self.spool, self.numbers[place])
        return self.spool.row(self.numbers[place])
