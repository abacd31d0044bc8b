"""Telling totals and limits from items, by their names and by their arithmetic."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.gear_lists.rows import MAYBE_TOTAL, TOTAL, Row, read_count, read_load
from rules.reasons import Reason, Refused

FEWEST_FOR_ARITHMETIC = 3  # rows, for a sum to be more than chance when no name suggests one
_OWNER = re.compile(r"\w{1,30}['’]s\b")


@dataclass
class _Sum:
    """Of a run of rows, in each way that a spreadsheet might add them."""

    rows: int = 0
    ways: list[Fraction] = field(default_factory=lambda: [Fraction()] * 3)

    def add(self, row: Row) -> None:
        with suppress(Refused):
            load = read_load(row.load)
            whole = load * read_count(row.count)
            carried = Fraction() if row.dropped or row.at_home else whole
            self.ways = [a + b for a, b in zip(self.ways, (load, whole, carried), strict=True)]
            self.rows += 1


def with_totals_marked(rows: Sequence[Row]) -> list[Row]:
    marked, section = [], 0
    everything, since_total, in_section = _Sum(), _Sum(), _Sum()
    last_item = next((row for row in reversed(rows) if not _is_plainly_no_item(row)), None)
    for row in rows:
        if row.section != section:
            section, in_section = row.section, _Sum()
        if not (row.left_out or row.is_surely_an_item):
            sums = (everything, since_total, in_section)
            row = _judged(row, _rows_summed_by(row, sums), is_last=row is last_item)
        if row.left_out:
            since_total = _Sum()
        else:
            for each in (everything, since_total, in_section):
                each.add(row)
        marked.append(row)
    return marked


def _is_plainly_no_item(row: Row) -> bool:
    return row.left_out or bool(TOTAL.fullmatch(row.name))


def _judged(row: Row, summed: int, *, is_last: bool) -> Row:
    if TOTAL.fullmatch(row.name) or (summed and not row.name):
        return replace(row, left_out=True, fault=None, remarks=())
    is_suspect = is_last and summed >= FEWEST_FOR_ARITHMETIC
    if MAYBE_TOTAL.match(row.name):
        # Max's lantern can easily weigh as much as the one thing above it.
        is_owned = bool(_OWNER.match(row.name))
        if summed > is_owned:
            is_sum = Reason("list.is_sum", name=row.name)
            return replace(row, left_out=True, fault=None, remarks=(is_sum,))
        is_suspect = not is_owned
    if is_suspect:
        return replace(row, remarks=(*row.remarks, Reason("list.maybe_total", name=row.name)))
    return row


def _rows_summed_by(row: Row, sums: Sequence[_Sum]) -> int:
    """How many rows above it add up to its figure, if any do."""
    try:
        figure = read_load(row.total or row.load)
    except Refused:
        return 0
    return max((each.rows for each in sums if figure and figure in each.ways), default=0)
