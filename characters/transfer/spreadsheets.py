"""Gear and logs as CSV, in the form that a spreadsheet in the reader's language expects."""

import csv
import heapq
import io
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from operator import itemgetter
from typing import Any

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from characters.models import Character, Party
from characters.models.entry import EntryQuerySet
from characters.models.table import Table
from characters.transfer.export_logs import ROWS_AT_ONCE
from rules.gear_lists.containers import Names
from rules.gear_lists.headers import OWN_HEADS
from rules.numbers import has_exact_decimals
from rules.spreadsheets import guard
from rules.wording import say, write_local

Cell = str | int | Fraction


def of_gear(character: Character) -> bytes:
    gear = character.adventurer.gear
    items = [packed.item for packed in gear.packed.values()]
    names = Names({item.key: item.name for item in items})
    rows: list[list[Cell]] = [[*OWN_HEADS]]
    for item in items:
        inside = names.label(item.inside) if item.inside else ""
        state: list[Cell] = [int(item.dropped), item.role or "", int(item.at_home)]
        rows.append([guard(item.name), item.load, item.count, guard(inside), *state])
    return _csv(rows)


def of_character_log(character: Character) -> bytes:
    """One row for each entry."""
    entries = _marked(character.entries.order_by("sequence"))
    rows = ([*_entry_cells(entry), int(entry.struck)] for entry in entries)
    return _csv(chain([[*_log_heads(), _("Cancelled")]], rows))


def of_party_log(party: Party) -> bytes:
    """Each party-wide action has a row with no character, above the rows of what it did to each."""
    entry_rows = (
        (entry.party_version, [*_entry_cells(entry), entry.fight_round or "", int(entry.struck)])
        for entry in _marked(party.entries.order_by("party_version", "pk"))
    )
    by_version = heapq.merge(_batch_rows(party), entry_rows, key=itemgetter(0))
    heads: list[Cell] = [*_log_heads(), _("Round"), _("Cancelled")]
    return _csv(chain([heads], map(itemgetter(1), by_version)))


def _log_heads() -> list[Cell]:
    what = [_("Time (UTC)"), _("Character"), _("By"), _("Step"), _("Why"), _("Dice")]
    return [*what, _("Change"), _("Fatigue"), _("Penalty"), _("Undone")]


def _marked(entries: EntryQuerySet) -> Iterator[Any]:
    return entries.with_undone().with_struck().with_names().iterator(ROWS_AT_ONCE)


def _batch_rows(party: Party) -> Iterator[tuple[int, list[Cell]]]:
    batches: Any = party.batches.with_undone().order_by("sequence")
    before = Table()
    for batch in batches.iterator(ROWS_AT_ONCE):
        after = Table.parse(batch.table_json)
        # A batch stores the round that follows it, and belongs to the one that it ends.
        fight = before.fight or after.fight
        no_figures = ["", "", ""]
        cells = [*_what(batch), *no_figures, int(batch.undone), fight.round if fight else "", 0]
        yield batch.party_version, cells
        before = after


def _entry_cells(entry: Any) -> list[Cell]:
    return [*_what(entry), entry.effect.total, entry.total, entry.penalty, int(entry.undone)]


def _what(logged: Any) -> list[Cell]:
    """`logged` is a batch, or an entry from a queryset with `with_names()`."""
    effect = logged.effect
    return [
        f"{logged.created:%Y-%m-%d %H:%M:%S}",
        guard(logged.character_name),
        guard(logged.author_name),
        guard(say(effect.title)),
        guard(" ".join(map(say, effect.why))),
        " + ".join(str(roll.face) for roll in effect.rolls),
    ]


def _csv(rows: Iterable[list[Cell]]) -> bytes:
    file = io.BytesIO()
    # Without a byte order mark, Excel assumes Windows-1252.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="", write_through=True)
    # Where the decimal mark is a comma, Excel splits at semicolons.
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows(map(_cell, row) for row in rows)
    return file.getvalue()


def _cell(value: Cell) -> str | int:
    if isinstance(value, Fraction):
        # A spreadsheet takes "1/3" for a date, and "0 1/3" for a number.
        return ("0 " if value < 1 and not has_exact_decimals(value) else "") + write_local(value)
    return value
