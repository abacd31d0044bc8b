"""A list in columns. A later header begins a section, or a table with other columns."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.gear import Role
from rules.gear_lists.cells import DASHES, Record, is_figure, records, without_emphasis
from rules.gear_lists.containers import is_home, with_namesakes_numbered
from rules.gear_lists.headers import Header, header_in, meaning_of
from rules.gear_lists.layout import HEADER_WITHIN, SAMPLES, Table, find_table
from rules.gear_lists.lines import name_and_count
from rules.gear_lists.rows import (
    MOST_ROWS,
    TOTAL,
    Row,
    gathered,
    items_among,
    quoted,
    read_count,
    read_load,
)
from rules.gear_lists.totals import with_totals_marked
from rules.numbers import DECIMAL_PLACES, MAX_DENOMINATOR, can_be_typed, write_number
from rules.pasted.vocabulary import listed
from rules.reasons import Reason, Refused
from rules.spreadsheets import unguard

__all__ = ["HEADER_WITHIN", "Cells", "read_table", "rows_of_table"]

Cells = list[str]

_YES = listed("yes y ja j x 1 true sant sann sand sandt ✓ ✔ ☑ ☒")
_NO = listed("no n nej 0 false falskt falsk ☐") | DASHES | {""}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(listed("pack packning oppakning"), "pack"),
    **dict.fromkeys(listed("armour armor rustning"), "armour"),
}


def read_table(text: str) -> Iterator[Row] | None:
    """None if there is no header."""
    table = find_table(text)
    if table is None or not table.is_headed:
        return None
    if fault := table.header.fault:
        raise Refused(fault)
    return iter(items_among(rows_of_table(table)))


def rows_of_table(table: Table) -> list[Row]:
    rows = with_totals_marked([_from_total(row) for row in gathered(_rows(table))])
    return with_namesakes_numbered(rows) if table.header.is_our_own else rows


def _rows(table: Table) -> Iterator[Row]:
    header, section = table.header, 0
    everything = list(records(table.text, table.separator))
    body = [record for record in everything if record.line > header.line]
    for record in everything:
        if record.line < header.line and record.has_figure:
            row = _row(record, header, table.separator)
            yield replace(row, left_out=True, remarks=(Reason("list.above_header"),))
    # Some programs end every row, but not the header, with a separator.
    all_padded = all(len(r.cells) > len(header.heads) and not r.cells[-1] for r in body)
    for place, record in enumerate(body, start=1):
        if later := _later_header(record, body[place : place + SAMPLES], header):
            is_like_first = later.under(table.written).places == table.written.places
            meanings = table.header.meanings if is_like_first else later.under(header).meanings
            header, section = replace(later, meanings=meanings), section + 1
            if section > MOST_ROWS:
                raise Refused(Reason("list.too_many_lines", most=MOST_ROWS))
        elif not _is_filled_down(record, header):
            row = replace(_row(record, header, table.separator), section=section)
            if _is_heading(record, row):
                section += 1
                row = replace(row, left_out=True, fault=None, remarks=(Reason("list.heading"),))
            elif _has_spare_cells(record, header, table.separator, all_padded):
                row = _without_load(row, "list.spare_cells")
            yield row


def _later_header(record: Record, below: list[Record], header: Header) -> Header | None:
    load, name = record.cell(header.load_place), record.cell(header.places.get("name"))
    if is_figure(load) or load in DASHES or TOTAL.fullmatch(name):
        return None
    later = header_in(record, below)
    if later is None or (not load and later.load_place is None):
        return None  # `Shield;;Armour` is an item that lacks its load
    # Two columns of one meaning would leave a guess, so the row stays, with its fault.
    return later if len(later.places) == sum(map(bool, later.meanings)) else None


def _is_filled_down(record: Record, header: Header) -> bool:
    """An unused row, with only what its formulas and tick boxes show."""
    count = record.cell(header.places.get("count"))
    return not record.cell(header.places.get("name")) and all(
        cell == count == "1" or cell.casefold() in _NO or not cell.strip("0.,")
        for cell in record.filled
    )


def _is_heading(record: Record, row: Row) -> bool:
    """A name alone may also be an item whose load is missing, so it takes a further sign."""
    first, *others = record.filled
    if others or not row.name or TOTAL.fullmatch(row.name):
        return False
    is_marked = first != without_emphasis(first) or first.startswith("#") or first.endswith(":")
    return is_marked or (first.isupper() and len(first) > 3) or meaning_of(first) == "kind"


def _has_spare_cells(record: Record, header: Header, separator: str, all_padded: bool) -> bool:
    spare = record.cells[len(header.heads) :] if header.heads else []
    if separator == ",":
        return any(spare) or (bool(spare) and not all_padded)
    return any(map(is_figure, filter(None, spare)))


def _row(record: Record, header: Header, separator: str) -> Row:
    plain = without_emphasis if separator == "|" else unguard
    cell = {meaning: quoted(plain(record.cell(n))) for meaning, n in header.places.items()}
    name, inside = cell.get("name", ""), cell.get("inside") or cell.get("place", "")
    if not name and TOTAL.fullmatch(label := plain(record.filled[0])):
        name = label
    row = Row(
        record.line,
        name,
        cell.get("load", ""),
        cell.get("count", ""),
        inside,
        unread=header.unread,
        total=cell.get("total", ""),
        source=quoted(record.text),
        may_be_loose="place" in cell,
        # Our own export has this cell in every row, and no totals.
        is_surely_an_item=header.is_our_own and bool(cell.get("dropped")),
    )
    if header.shares_load_column and "/" in row.load:
        row = _without_load(row, "list.two_numbers")
    if not row.is_surely_an_item and is_home(inside):
        row = replace(row, inside="", at_home=True)
    row = _with_role(_with_count_from_name(row), cell.get("role", ""))
    if "load" in cell and not row.load and not row.total.strip("0.,"):
        row = replace(row, total="")  # a formula's answer for a load that is missing
    return _with_flags(row, cell, header)


def _without_load(row: Row, code: str) -> Row:
    """So that the row cannot be imported until the player has given one."""
    return replace(row, load="", total="", fault=Reason(code, text=row.source))


def _with_count_from_name(row: Row) -> Row:
    name, count = name_and_count(row.name)
    if row.count or not count:
        return row
    remarks = (Reason("list.count_in_name", count=count),) if row.load else ()
    return replace(row, name=name, count=count, remarks=remarks)


def _with_role(row: Row, word: str) -> Row:
    if word.casefold() in _ROLES or word.casefold() in _NO:
        return replace(row, role=_ROLES.get(word.casefold()))
    return replace(row, remarks=(*row.remarks, Reason("list.no_role", text=word)))


def _with_flags(row: Row, cell: dict[str, str], header: Header) -> Row:
    for flag in ("dropped", "at_home"):
        word = cell.get(flag, "")
        if word.casefold() in _YES or meaning_of(word) == flag:
            row = replace(row, dropped=True) if flag == "dropped" else replace(row, at_home=True)
        elif word.casefold() not in _NO:
            head = header.head(header.places[flag]) or str(header.places[flag] + 1)
            fault = Reason("list.yes_or_no", text=word, head=quoted(head))
            row = replace(row, fault=row.fault or fault, is_undecided=True)
    return row


def _from_total(row: Row) -> Row:
    if row.load or not row.total:
        return row
    try:
        total, count = read_load(row.total), read_count(row.count) or 1
    except Refused as refusal:
        return replace(row, fault=row.fault or refusal.reason)
    each = total / count
    if can_be_typed(each):
        return replace(row, load=write_number(each))
    nearest: Fraction = min(
        round(each, DECIMAL_PLACES),
        each.limit_denominator(MAX_DENOMINATOR),
        key=lambda load: abs(load - each),
    )
    rounded = Reason("list.rounded", total=total, count=count, result=nearest * count)
    return replace(row, load=write_number(nearest), remarks=(*row.remarks, rounded))
