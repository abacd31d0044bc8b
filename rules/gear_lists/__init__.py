"""Gear lists as people keep them: in spreadsheets, or typed a line at a time.

`tables` or `lines` makes rows, `totals` marks those that are no items, and `rows.check` makes gear
of the rest. Each passes over its input once, so the time grows no faster than the text.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bs4 import UnicodeDammit

from rules.gear_lists.layout import Column, find_table
from rules.gear_lists.lines import rows_of_lines
from rules.gear_lists.rows import Row, items_among
from rules.gear_lists.tables import rows_of_table
from rules.pasted.text import composed
from rules.reasons import Reason, Refused

MAX_BYTES = 2**20
ENCODINGS = ("utf-8", "windows-1252", "mac-roman", "cp850", "utf-16")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile("[\x1a\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Reading:
    rows: list[Row]  # those that are left out too
    columns: list[Column]  # none, unless the text can be taken for a table
    question: Reason | None = None  # why there are no rows until the columns are assigned
    has_header: bool = False

    @property
    def unknown_columns(self) -> list[Column]:
        """Those that were passed over, although they might matter."""
        return [column for column in self.columns if self.has_header and column.is_unknown]


def decode(content: bytes, encoding: str = "") -> str:
    """`encoding` is one of `ENCODINGS`. Without it, a file is Unicode or else Windows-1252."""
    if content.startswith(_WORKBOOKS):
        raise Refused(Reason("list.workbook"))
    if len(content) > MAX_BYTES:
        raise Refused(Reason("file.too_large", most=MAX_BYTES // 2**20))
    if encoding:
        return content.decode(encoding, errors="replace")
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read(text: str) -> list[Row]:
    """A row for each item. Its cells are still text, for the player to correct."""
    reading = read_all(text)
    if reading.question:
        raise Refused(reading.question)
    if rows := items_among(reading.rows):
        return rows
    raise Refused(Reason("list.empty"))


def read_all(text: str, meanings: Sequence[str] = ()) -> Reading:
    """`meanings` says what each column holds, from the left, in place of any header."""
    if _NOT_TEXT.search(text) or text.startswith(("%PDF", "{\\rtf")):
        raise Refused(Reason("list.not_text"))
    text = composed(_INVISIBLE.sub("", text))
    table = find_table(text, meanings)
    if table and (table.is_headed or meanings):
        question = table.header.fault
        rows = [] if question else rows_of_table(table)
        return Reading(rows, table.columns, question, has_header=not meanings)
    return Reading(rows_of_lines(text), table.columns if table else [])
