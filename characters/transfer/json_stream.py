"""Reading JSON a piece at a time, so that no file takes much memory or holds the GIL for long."""

import codecs
import json
from collections.abc import Collection, Iterator
from itertools import chain
from typing import IO, Any

import ijson

from rules.reasons import Reason, Refused

# One row, such as an entry, is held whole. These are far above what the site writes in one.
MOST_MEMBERS = 10_000  # of a list or an object
MOST_VALUES = 200_000
MOST_TEXT = 2 * 2**20
MOST_DEPTH = 50

CHUNK = 64 * 2**10
OPENING, CLOSING = ("start_map", "start_array"), ("end_map", "end_array")

Event = tuple[str, Any]


class NotJson(Exception):
    """`place` is the line and column of the fault, or None if the text ends too soon."""

    def __init__(self, place: tuple[int, int] | None) -> None:
        self.place = place


class Stream:
    """A file's events, from its start. Each method is given the first event of its value."""

    def __init__(self, file: IO[bytes]) -> None:
        self._events = chain.from_iterable(_events(file))
        self.start_row()

    def __next__(self) -> Event:
        return next(self._events)

    def finish(self) -> None:
        """Raises if anything follows the last value."""
        next(self._events, None)

    def start_row(self) -> None:
        self.room = Room()

    def members(self) -> Iterator[tuple[str, Event]]:
        """Of the object that has just begun. The caller reads each value."""
        for kind, key in self._events:
            if kind == "end_map":
                return
            yield key, next(self._events)

    def items(self) -> Iterator[Event]:
        """Of the list that has just begun. The caller reads each."""
        for event in self._events:
            if event[0] == "end_array":
                return
            yield event

    def value(self, first: Event, depth: int = 0) -> Any:
        kind, value = first
        self.room.take(value)
        if kind not in OPENING:
            return _as_written_by_the_site(value) if isinstance(value, float) else value
        if depth > MOST_DEPTH:
            raise Refused(Reason("import.too_much"))
        if kind == "start_array":
            built: Any = [self.value(event, depth + 1) for event in self.items()]
        else:
            take = self.room.take
            built = {take(key): self.value(event, depth + 1) for key, event in self.members()}
        if len(built) > MOST_MEMBERS:
            raise Refused(Reason("input.too_many", most=MOST_MEMBERS))
        return built

    def find(self, keys: Collection[str]) -> dict[str, Any]:
        """These plain values of the outermost object, reading no further than they lie."""
        found, depth = {}, 0
        for kind, key in self._events:
            if kind == "map_key" and depth == 1 and key in keys:
                kind, found[key] = next(self._events)
                if len(found) == len(keys):
                    break
            elif depth == 0 and kind != "start_map":
                break
            depth += (kind in OPENING) - (kind in CLOSING)
        return found


class Room:
    """What is left of one row's allowance."""

    def __init__(self) -> None:
        self.values, self.text = MOST_VALUES, MOST_TEXT

    def take(self, value: Any) -> Any:
        self.values -= 1
        if isinstance(value, str):
            self.text -= len(value)
            if "\0" in value:  # which PostgreSQL cannot store
                raise Refused(Reason("input.malformed"))
        if self.values < 0 or self.text < 0:
            raise Refused(Reason("import.too_much"))
        return value


def _as_written_by_the_site(number: float) -> int | str:
    """Someone who edits the file may write 0.25 for "0.25", and some programs 5.0 for 5."""
    return int(number) if number.is_integer() else str(number)


def _events(file: IO[bytes]) -> Iterator[list[Event]]:
    parser, sound = _Parser(), 0
    try:
        for chunk in _chunks(file):
            yield parser.feed(chunk)
            sound += 1
    except Refused:
        raise
    except (ijson.JSONError, ValueError) as error:
        raise NotJson(_place_of_fault(file, sound)) from error
    try:
        yield parser.close()
    except ijson.JSONError as error:
        raise NotJson(None) from error


def _chunks(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return codecs.iterdecode(iter(lambda: file.read(CHUNK), b""), encoding)


def _place_of_fault(file: IO[bytes], sound: int) -> tuple[int, int] | None:
    """ijson does not say where, so after the `sound` chunks this feeds it a letter at a time."""
    parser, line, column = _Parser(), 1, 1
    try:
        for number, chunk in enumerate(_chunks(file)):
            for piece in [chunk] if number < sound else chunk:
                parser.feed(piece)
                _, newline, last_line = piece.rpartition("\n")
                line, column = line + piece.count("\n"), (1 if newline else column) + len(last_line)
    except UnicodeError:
        return None
    except (ijson.JSONError, ValueError):
        return line, column
    return None


class _Parser:
    """ijson's, with a limit on one string, which it would read again for each chunk of it."""

    def __init__(self) -> None:
        self._events = ijson.sendable_list()
        # Without `use_float`, ijson mishandles an integer that has too many digits for Python.
        self._parser = ijson.basic_parse_coro(self._events, use_float=True)
        self._pending = 0  # what it has been fed since its last event

    def feed(self, text: str) -> list[Event]:
        if self._pending > MOST_TEXT:
            if text.isspace():  # padding, or more of a string that is too long already
                return []
            if self._pending > 2 * MOST_TEXT:
                raise Refused(Reason("import.too_much"))
        self._parser.send(text.encode())
        self._pending = 0 if self._events else self._pending + len(text)
        return self._taken()

    def close(self) -> list[Event]:
        self._parser.close()
        return self._taken()

    def _taken(self) -> list[Event]:
        events = list(self._events)
        self._events.clear()
        return events
