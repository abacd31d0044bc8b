"""A gear list as it is first given, and as its preview posts it again.

The preview posts the list's own bytes with the corrections, so the server keeps nothing in between.
"""

from __future__ import annotations

import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.schema import show_refusal
from rules import gear_lists
from rules.gear import Role
from rules.gear_lists.headers import MEANINGS
from rules.gear_lists.rows import MOST_ROWS, Row
from rules.reasons import Reason, Refused

UNDECIDED = "undecided"
# The values of a row's `state`, each with whether it is dropped and whether it is at home.
STATES = {
    "carried": (False, False),
    "dropped": (True, False),
    "at_home": (False, True),
    "both": (True, True),
}
_ROLES: dict[str, Role] = {"pack": "pack", "armour": "armour"}
_CELLS = ("line", "name", "load", "count", "inside", "state", "role")


@dataclass(frozen=True)
class Source:
    """The list as it was given, and how the player has chosen to read it."""

    content: bytes
    is_file: bool
    encoding: str = ""
    meanings: tuple[str, ...] = ()

    @classmethod
    def posted(cls, data: QueryDict) -> Source | None:
        """As it was when the preview was shown."""
        try:
            content = urlsafe_b64decode(data.get("source", "").encode())
        except binascii.Error:
            return None
        meanings = [each if each in MEANINGS else "" for each in data.get("read_as", "").split(",")]
        assigned = tuple(meanings) if data.get("read_as") else ()
        encoding = _encoding(data.get("decoded_as", ""))
        return cls(content, "is_file" in data, encoding, assigned) if content else None

    @property
    def packed(self) -> str:
        return urlsafe_b64encode(self.content).decode()

    @property
    def text(self) -> str:
        return gear_lists.decode(self.content, self.encoding if self.is_file else "utf-8")

    @cached_property
    def reading(self) -> gear_lists.Reading:
        """A choice that makes the list unreadable must leave the way open to another."""
        try:
            return gear_lists.read_all(self.text, self.meanings)
        except Refused as refusal:
            columns = replace(self, meanings=()).reading.columns if self.meanings else []
            return gear_lists.Reading([], columns, refusal.reason)

    def as_chosen_in(self, data: QueryDict) -> Source:
        """Itself, unless the player has chosen another encoding or assigned a column."""
        encoding = _encoding(data.get("encoding", self.encoding))
        if encoding != self.encoding:
            return replace(self, encoding=encoding)
        shown = {column.place: column.meaning for column in self.reading.columns}
        chosen = {place: data.get(f"column-{place}", meaning) for place, meaning in shown.items()}
        if chosen == shown or not set(chosen.values()) <= {*MEANINGS, ""}:
            return self
        # One more than there are columns, so that assigning none is a choice too.
        return replace(self, meanings=tuple(chosen.get(n, "") for n in range(max(chosen) + 2)))


@dataclass(frozen=True, kw_only=True)
class DraftList:
    """The rows as they stand, and what is to be done with them."""

    source: Source | None  # a program may post only rows
    rows: list[Row]
    is_newly_read: bool  # so the player has not seen these rows
    replacing: bool = False
    replacing_unlisted: bool | None = None  # None until the player has had the choice

    @classmethod
    def of(cls, source: Source) -> DraftList:
        return cls(source=source, rows=source.reading.rows, is_newly_read=True)

    @classmethod
    def posted(cls, data: QueryDict) -> DraftList | None:
        """None while there has been no preview."""
        shown = Source.posted(data)
        source = shown and shown.as_chosen_in(data)
        rows = corrected_rows(data, shown.reading.rows if shown else [])
        if not (source or rows):
            return None
        draft = cls(source=source, rows=rows, is_newly_read=False)
        if source and source is not shown:
            draft = cls.of(source)
        return replace(
            draft,
            replacing=data.get("mode") == "replace",
            replacing_unlisted="replace_unlisted" in data if rows else None,
        )

    @property
    def can_be_imported(self) -> bool:
        return not self.is_newly_read and not all(row.left_out for row in self.rows)


def list_field(*, required: bool) -> forms.CharField:
    return forms.CharField(
        label=_("Paste or type your list"),
        help_text=_("Cells from a spreadsheet with their header, or lines like “3 x Torch 1/4”."),
        required=required,
        strip=False,
        max_length=gear_lists.MAX_BYTES,
        widget=forms.Textarea({"rows": 8, "autofocus": True}),
    )


class GearListForm(forms.Form):
    """Once it is valid, `source` holds the list."""

    source: Source
    text = list_field(required=False)
    file = forms.FileField(label=_("Or choose a CSV file"), required=False, allow_empty_file=True)

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        content = file.read(gear_lists.MAX_BYTES + 1) if file else text.encode()
        self.source = Source(content, is_file=bool(file))
        reading = self.source.reading
        if file and text.strip():
            show_refusal(self, Refused(Reason("list.both"), "file"))
        elif not (reading.rows or (reading.question and reading.columns)):
            cause = reading.question or Reason("list.empty")
            show_refusal(self, Refused(cause, "file" if file else "text"))


def state_of(row: Row) -> str:
    [state] = (state for state, flags in STATES.items() if flags == (row.dropped, row.at_home))
    return UNDECIDED if row.is_undecided else state


def corrected_rows(data: QueryDict, as_read: list[Row]) -> list[Row]:
    """The rows of the preview, as the player has left them."""
    read = {row.line: row for row in as_read}
    dropped, left_out = set(data.getlist("dropped")), set(data.getlist("leave_out"))
    rows = []
    for line, *cells in zip_longest(*(data.getlist(n)[:MOST_ROWS] for n in _CELLS), fillvalue=""):
        if not line.isdecimal():
            continue
        name, load, count, inside, state, role = (
            " ".join(cell.replace("\0", "").split()) for cell in cells
        )
        number = int(line[:9])
        before = read.get(number, Row(number))
        is_dropped, at_home = STATES.get(state, (False, False))
        row = replace(before, name=name, load=load, count=count, inside=inside)
        row = replace(row, dropped=is_dropped or line in dropped, at_home=at_home)
        # What the reader found holds until the player changes the row.
        if _cells(row) != _cells(before) or (before.is_undecided and state != UNDECIDED):
            row = replace(row, fault=None, remarks=())
        rows.append(
            replace(
                row,
                role=_ROLES.get(role),
                left_out=line in left_out,
                may_be_loose="loose" in data,
                is_undecided=state == UNDECIDED,
            )
        )
    return rows


def _cells(row: Row) -> tuple[str, ...]:
    return row.name, row.load, row.count, row.inside


def _encoding(name: str) -> str:
    return name if name in gear_lists.ENCODINGS else ""
