"""Finding the table in a text: what parts its cells, and where its header is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile, zip_longest

from rules.gear_lists.cells import DASHES, Record, is_figure, records, with_plain_breaks
from rules.gear_lists.headers import LONGEST_HEAD, Header, header_in, meaning_of

HEADER_WITHIN = 50  # rows
MOST_COLUMNS = 30  # that are offered for assigning
SAMPLES = 3
_SEPARATORS = "\t;,|"


@dataclass(frozen=True)
class Column:
    place: int
    head: str
    samples: tuple[str, ...]
    meaning: str

    @property
    def is_unknown(self) -> bool:
        return bool(self.samples) and not self.meaning and not meaning_of(self.head)


@dataclass(frozen=True)
class Table:
    text: str
    separator: str
    top: list[Record]
    written: Header  # as the text has it
    header: Header  # with any meanings that the player has assigned

    @property
    def is_headed(self) -> bool:
        """Whether it has a header that could be recognised."""
        return bool(self.written.places)

    @property
    def columns(self) -> list[Column]:
        """Those that hold anything."""
        samples: dict[int, list[str]] = {n: [] for n, head in enumerate(self.header.heads) if head}
        for record in self.top:
            for place, cell in enumerate(record.cells if record.line > self.header.line else ()):
                if cell:
                    samples.setdefault(place, []).append(cell[:LONGEST_HEAD])
        meanings = {place: meaning for place, meaning in enumerate(self.header.meanings) if meaning}
        shown = sorted(samples, key=lambda place: (place not in meanings, place))[:MOST_COLUMNS]
        return [
            Column(n, self.header.head(n), tuple(samples[n][:SAMPLES]), meanings.get(n, ""))
            for n in sorted(shown)
        ]


def find_table(text: str, meanings: Sequence[str] = ()) -> Table | None:
    text = with_plain_breaks(text)
    tables = []
    for separator in (each for each in _SEPARATORS if each in text):
        top = list(islice(records(text, separator), HEADER_WITHIN + SAMPLES))
        if header := _first_header(top) or _stand_in(top, separator):
            tables.append(Table(text, separator, top, header, header))
    table = min(tables, key=lambda t: (bool(t.header.fault), not t.is_headed), default=None)
    if table and meanings:
        return replace(table, header=replace(table.header, meanings=list(meanings)))
    return table


def _first_header(top: list[Record]) -> Header | None:
    """The first that is whole and no title. Failing that, the likeliest."""
    headers = [
        header
        for place, record in enumerate(top[:HEADER_WITHIN], start=1)
        if (header := header_in(record, top[place : place + SAMPLES]))
    ]
    real = [
        header
        for header, following in zip_longest(headers, headers[1:])
        if not (following and _is_title(header, following, top))
    ]
    return min(real, key=lambda header: bool(header.fault), default=None)


def _is_title(header: Header, following: Header, top: list[Record]) -> bool:
    """`Gear;;ENC` looks like a header, but another one comes before any load does."""
    if following.under(header).places == header.places:
        return False
    between = [record for record in top if header.line < record.line < following.line]
    if header.load_place is None:
        return not any(record.has_figure for record in between)
    loads = (record.cell(header.load_place) for record in between)
    return not any(is_figure(load) or load in DASHES for load in loads)


def _stand_in(top: list[Record], separator: str) -> Header | None:
    """For a table whose header is unknown or missing."""
    widths = [len(record.cells) for record in top if len(record.filled) > 1]
    # Typed lines have commas too, but not equally many.
    if len(widths) * 2 < len(top) or not widths or (separator == "," and len(set(widths)) > 1):
        return None
    wordy = [r for r in takewhile(lambda r: not r.has_figure, top) if len(r.filled) > 1]
    if wordy and DASHES.isdisjoint(wordy[-1].cells) and wordy[-1] is not top[-1]:
        return Header(wordy[-1].line, wordy[-1].cells, [])
    return Header(0, [], [])
