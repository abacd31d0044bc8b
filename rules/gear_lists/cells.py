"""A text as rows of cells.

The `csv` module takes any cell that starts with a quote for a quoted one, however many rows that
swallows. But a spreadsheet copies `"Old Bess` and `Knife 6"` just as they are.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.reasons import Reason, Refused

MOST_LINES = 10_000  # that are not blank
LONGEST_RECORD = 10_000
DASHES = frozenset("-–—−")
_QUOTED = re.compile(r' *+"([^"]*+(?:""[^"]*+)*)" *+')
_FIGURE = re.compile(r"[-−]?[.,]?[0-9¼-¾⅐-⅞]")
_BARE_NUMBER = re.compile(r"[0-9¼-¾][0-9¼-¾.,/ ]*+")
_RULE = re.compile(r"[-=:+| ]*+")


@dataclass(frozen=True)
class Record:
    line: int
    cells: list[str]
    text: str  # as it was written

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def has_figure(self) -> bool:
        return any(map(is_figure, self.filled))


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.match(cell))


def is_rule(line: str) -> bool:
    """Such as the row under the header of a Markdown table."""
    return bool(_RULE.fullmatch(line))


def without_emphasis(text: str) -> str:
    """Markdown's, around the whole text."""
    return text.strip("*_` ") if text[:1] in "*_`" and text.endswith(text[:1]) else text


def with_plain_breaks(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def refuse_if_too_many(lines: int) -> None:
    if lines > MOST_LINES:
        raise Refused(Reason("list.too_many_lines", most=MOST_LINES))


def records(text: str, separator: str) -> Iterator[Record]:
    """Those that hold anything. `text` has plain breaks."""
    line, start, count = 1, 0, 0
    for found in re.finditer(rf"[^\s{separator}][^\n]*+", text):
        if found.start() < start:
            continue  # within a quoted cell of the record before
        begin = text.rfind("\n", 0, found.start()) + 1
        line += text.count("\n", start, begin)
        written = text[begin : found.end()]
        if len(written) > LONGEST_RECORD:
            raise Refused(Reason("list.too_long", line=line))
        if '"' in written:
            cells, end = _split_with_quotes(text, begin, separator)
            written = text[begin:end]
        else:
            cells = written.split(separator)
        refuse_if_too_many(count := count + 1)
        tidy = [cell and " ".join(cell.split()) for cell in cells]
        if any(tidy) and not is_rule(written):
            yield Record(line, tidy, written)
        line, start = line + written.count("\n"), begin + len(written)


def _split_with_quotes(text: str, start: int, separator: str) -> tuple[list[str], int]:
    """The cells, and where the last one ends."""
    plain, cells = re.compile(rf"[^\n{separator}]*+"), []
    while True:
        found = _QUOTED.match(text, start, start + LONGEST_RECORD)
        if found and _is_one_cell(found, separator):
            cells.append(found[1].replace('""', '"'))
        elif found := plain.match(text, start):
            cells.append(found[0])
        end = found.end() if found else start
        if not text.startswith(separator, end):
            return cells, end
        start = end + 1


def _is_one_cell(quoted: re.Match[str], separator: str) -> bool:
    inside, after = quoted[1], quoted.string[quoted.end() : quoted.end() + 1]
    if after not in (separator, "\n", ""):
        return False
    if separator not in inside:
        return True
    if separator in "\t|":
        return False
    # A note may have both commas and line breaks, but hardly a lone number between them.
    pieces = re.split(rf"[\n{separator}]", inside) if "\n" in inside else []
    return not any(_BARE_NUMBER.fullmatch(piece.strip()) for piece in pieces)
