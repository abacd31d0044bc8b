"""Gear lists as people keep them: in spreadsheets, or typed a line at a time."""

import re
import unicodedata

from bs4 import UnicodeDammit

from rules.gear import MAX_ITEMS
from rules.gear_lists.lines import read_lines
from rules.gear_lists.rows import Row
from rules.gear_lists.tables import read_table
from rules.reasons import Reason, Refused

MAX_BYTES = 2**20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(content: bytes) -> str:
    if content.startswith(_WORKBOOKS):
        raise Refused(Reason("list.workbook"))
    if len(content) > MAX_BYTES:
        raise Refused(Reason("file.too_large", most=MAX_BYTES // 2**20))
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read(text: str) -> list[Row]:
    """A row for each item. Its cells are still text, for the player to correct."""
    if _NOT_TEXT.search(text) or text.startswith(("%PDF", "{\\rtf")):
        raise Refused(Reason("list.not_text"))
    rows, text = [], unicodedata.normalize("NFC", text)
    for row in read_table(text) or read_lines(text):
        rows.append(row)
        if len(rows) > MAX_ITEMS:
            raise Refused(Reason("gear.too_many", most=MAX_ITEMS))
    if not rows:
        raise Refused(Reason("list.empty"))
    return rows
