"""Gear and logs as CSV, in the form that a spreadsheet in the reader's language expects."""

import csv
import io
from collections.abc import Iterable, Iterator
from fractions import Fraction

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from characters.models import Character
from characters.models.entry import EntryQuerySet
from rules.numbers import has_exact_decimals
from rules.spreadsheets import guard
from rules.wording import say, write_local

Cell = str | int | Fraction


def of_gear(character: Character) -> bytes:
    gear = character.adventurer.gear
    rows: list[list[Cell]] = [["name", "load", "count", "inside", "dropped"]]
    for item in (packed.item for packed in gear.packed.values()):
        inside = gear.items[item.inside].name if item.inside else ""
        rows.append([guard(item.name), item.load, item.count, guard(inside), int(item.dropped)])
    return _csv(rows)


def of_log(entries: EntryQuerySet) -> bytes:
    return _csv(_log_rows(entries))


def _log_rows(entries: EntryQuerySet) -> Iterator[list[Cell]]:
    heads = [_("Time (UTC)"), _("Character"), _("By"), _("Step"), _("Why"), _("Dice")]
    yield [*heads, _("Change"), _("Fatigue"), _("Penalty"), _("Undone")]
    for entry in entries.with_undone().with_names().iterator():
        effect = entry.effect
        yield [
            f"{entry.created:%Y-%m-%d %H:%M:%S}",
            guard(entry.character_name),  # type: ignore[attr-defined]
            guard(entry.author_name),
            guard(say(effect.title)),
            guard(" ".join(map(say, effect.why))),
            " + ".join(str(roll.face) for roll in effect.rolls),
            effect.total,
            entry.total,
            entry.penalty,
            int(entry.undone),  # type: ignore[attr-defined]
        ]


def _csv(rows: Iterable[list[Cell]]) -> bytes:
    text = io.StringIO()
    # Where the decimal mark is a comma, Excel splits at semicolons.
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without a BOM, Excel assumes Windows-1252


def _cell(value: Cell) -> str | int:
    if isinstance(value, Fraction):
        # A spreadsheet takes "1/3" for a date, and "0 1/3" for a number.
        return ("0 " if value < 1 and not has_exact_decimals(value) else "") + write_local(value)
    return value
