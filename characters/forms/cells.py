"""Any field's value as cells, for comparing, and in words, for showing a conflict."""

from collections.abc import Sequence
from itertools import zip_longest

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from characters.forms.house_rules import TableField
from characters.forms.merging import Cell
from rules.wording import words


def cells_in(data: QueryDict, bound: forms.BoundField) -> list[Cell]:
    field = bound.field
    value = field.widget.value_from_datadict(data, MultiValueDict(), bound.html_name)
    if isinstance(field, TableField):
        return [
            _cell(column, text)
            for row in field.rows_in(value)
            for column, text in zip(field.columns, row, strict=True)
        ]
    if isinstance(value, list):
        return [Cell.of(text, text) for text in value]
    return [_cell(field, "" if value is None else str(value))]


def in_words(field: forms.Field, cells: Sequence[Cell], *, unlike: Sequence[Cell]) -> str:
    """Of a table, only the rows that differ from those in `unlike` are given."""
    if isinstance(field, TableField):
        pairs = zip_longest(_rows(field, cells), _rows(field, unlike), fillvalue=())
        return "; ".join(
            f"{label}: {' / '.join(cell.text for cell in row) or _('empty')}"
            for label, (row, other) in zip(field.widget.rows, pairs, strict=False)
            if row != other
        )
    text = " ".join(cell.text for cell in cells)
    if isinstance(field, forms.BooleanField):
        return words("house.yes" if field.to_python(text) else "house.no")
    labels = {str(value): str(label) for value, label in getattr(field.widget, "choices", ())}
    return labels.get(text, text) or _("empty")


def _cell(field: forms.Field, text: str) -> Cell:
    try:
        return Cell.of(text, field.to_python(text))
    except ValidationError:
        return Cell.of(text, text)


def _rows(table: TableField, cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    width = len(table.columns)
    return [cells[start : start + width] for start in range(0, len(cells), width)]
