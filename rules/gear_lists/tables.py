"""A list with a header row."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from rules.gear_lists.rows import MAYBE_TOTAL, TOTAL, WEIGHT_UNIT, Row, read_count, read_load
from rules.numbers import can_be_typed, write_number
from rules.reasons import Reason, Refused
from rules.spreadsheets import unguard

HEADER_WITHIN = 50  # rows
_ROLES = {
    "name": "name item items gear equipment namn föremål sak utrustning navn genstand ting udstyr",
    "load": "enc bep load encumbrance bärpoäng belastning belastningspoint byrde",
    "count": "count qty quantity amount antal ant mängd mængde",
    "inside": "inside container in i location behållare förvaras placering beholder opbevares",
    "dropped": "dropped avlagd smidt",
    "weight": "weight wt vikt vægt",
    "total": "total totalt sum summa samlet alt",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
_FILLERS = {"each", "per", "of", "unit", "piece", "points", "st", "styck", "stk", "pr", "à"}
_YES = {"yes", "ja", "x", "1", "true"}

Cells = list[str]


def read_table(text: str) -> Iterator[Row] | None:
    """None if there is no header."""
    for separator in "\t;,|":
        records = _records(text, separator)
        for line, cells in islice(records, HEADER_WITHIN):
            if columns := _columns(cells, line):
                return _rows(list(records), cells, columns, separator)
    return None


def _records(text: str, separator: str) -> Iterator[tuple[int, Cells]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(tidy := [" ".join(cell.split()) for cell in cells]):
                yield line, tidy
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refused(Reason("list.too_long", line=line)) from error


def _role(head: str) -> str | None:
    if head.casefold().rstrip(".") in ("st", "stk", "pcs"):
        return "count"
    words = set(re.findall(r"\w+", head.casefold().replace("_", " "))) - _FILLERS
    in_kg = {word for word in words if re.fullmatch(WEIGHT_UNIT, word)}
    roles = {_ROLE_OF.get(word, "other") for word in words - in_kg}
    if len(roles) > 1:
        roles -= {"name"}  # "Item load"
    if "other" in roles or any(character.isdigit() for character in head):
        return None
    if in_kg or roles == {"weight"}:
        return "weight"
    if "load" in roles:
        return "total" if "total" in roles else "load"
    return roles.pop() if len(roles) == 1 and roles != {"total"} else None


def _columns(cells: Cells, line: int) -> dict[str, int] | None:
    roles = [_role(cell) for cell in cells]
    columns = {role: place for place, role in enumerate(roles) if role}
    if len(columns) < 2:
        return None
    for role in ("name", "load", "count", "inside"):
        if roles.count(role) > 1:
            first, second = cells[roles.index(role)], cells[columns[role]]
            raise Refused(Reason("list.two_columns", line=line, first=first, second=second))
    if "name" not in columns:
        raise Refused(Reason("list.no_name_column", line=line))
    if not columns.keys() & {"load", "total"}:
        if "weight" in columns:
            raise Refused(Reason("list.weight_column", line=line, head=cells[columns["weight"]]))
        raise Refused(Reason("list.no_load_column", line=line))
    return columns


def _rows(
    records: list[tuple[int, Cells]], header: Cells, columns: dict[str, int], separator: str
) -> Iterator[Row]:
    # Some programs end every row, but not the header, with a separator.
    all_padded = all(len(cells) > len(header) and not cells[-1] for _, cells in records)
    used = {place for role, place in columns.items() if role != "weight"}
    earlier: list[Row] = []
    for line, cells in records:
        cell = {role: cells[place] for role, place in columns.items() if place < len(cells)}
        name = cell.get("name", "")
        row = Row(
            line,
            unguard(name),
            cell.get("load", ""),
            cell.get("count", ""),
            unguard(cell.get("inside", "")),
            cell.get("dropped", "").casefold() in _YES,
            unread=tuple(head for place, head in enumerate(header) if head and place not in used),
        )
        if "load" not in columns:
            row = _from_total(row, cell.get("total", ""))
        # Our own export, which has a `dropped` cell in every row, has no totals.
        label = name or next(filter(None, cells))
        if cells == header or (TOTAL.fullmatch(label) and not cell.get("dropped")):
            continue
        if not name and line == records[-1][0] and _is_sum(row, earlier):
            continue
        spare = cells[len(header) :]
        if any(spare) or (spare and separator == "," and not all_padded):
            row = Row(line, row.name, fault=Reason("list.spare_cells", text=separator.join(cells)))
        elif MAYBE_TOTAL.match(name) and not cell.get("dropped"):
            row = replace(row, fault=Reason("list.maybe_total", name=name))
        earlier.append(row)
        yield row


def _from_total(row: Row, total: str) -> Row:
    try:
        each = read_load(total) / (read_count(row.count) or 1)
    except Refused as refusal:
        return replace(row, fault=refusal.reason)
    return replace(row, load=write_number(each if can_be_typed(each) else round(each, 4)))


def _is_sum(row: Row, earlier: list[Row]) -> bool:
    """Whether a last row with no name is only the sum of those above it."""
    with suppress(Refused):
        loads = [(read_load(each.load), read_count(each.count)) for each in earlier]
        sums = (sum((load * n for load, n in loads), Fraction()), sum(load for load, _ in loads))
        return not row.load or read_load(row.load) in sums
    return False
