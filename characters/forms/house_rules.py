"""Every house rule as a field, with the tables as tables."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic.fields import FieldInfo

from characters.forms.fields import NumberField
from characters.forms.schema import SchemaForm, field_options
from rules.house_rules import TableShape, describe, table_shape
from rules.reasons import Reason
from rules.schema import Schema
from rules.units import Unit, unit_of
from rules.wording import words, write_local

SPARE_ROWS = 4


class TableWidget(forms.Widget):
    """Its value is the cells' texts, row after row."""

    template_name = "forms/table.html"
    use_fieldset = True

    def __init__(self, heads: Sequence[str], rows: Sequence[str], *, fixed: bool) -> None:
        super().__init__()
        self.heads, self.rows, self.fixed = heads, rows, fixed

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return list(data.getlist(name))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        width = len(self.heads)
        filled = max((place // width + 1 for place, text in enumerate(value) if text), default=0)
        cells = iter([*value, *[""] * (width * len(self.rows))])
        labels = self.rows if self.fixed else self.rows[: filled + SPARE_ROWS]
        rows = [(label, [(head, next(cells)) for head in self.heads]) for label in labels]
        return {"name": name, "heads": self.heads, "rows": rows}


class TableField(forms.Field):
    def __init__(self, shape: TableShape, unit: Unit | None, **options: Any) -> None:
        self.shape = shape
        self.columns = [NumberField(limit, unit=unit) for limit in shape.columns.values()]
        labels = [words(code) for code in shape.named_rows.values()] or [
            _("Row %(number)s") % {"number": index + 1} for index in range(shape.most_rows)
        ]
        heads = [words(code) for code in shape.columns]
        super().__init__(widget=TableWidget(heads, labels, fixed=bool(shape.named_rows)), **options)

    def prepare_value(self, value: Any) -> list[str]:
        if isinstance(value, list):  # as it was posted
            return value
        return [write_local(Fraction(cell)) for cell in self.shape.cells(value)]

    def rows_in(self, value: Sequence[str]) -> list[list[str]]:
        """The rows that count: all of a fixed table, and otherwise those that are filled in."""
        return [row for row in self._all_rows(value) if self.widget.fixed or "".join(row).strip()]

    def _all_rows(self, value: Sequence[str]) -> list[list[str]]:
        width = len(self.columns)
        return [
            [*value[number * width : (number + 1) * width], *[""] * width][:width]
            for number in range(len(self.widget.rows))
        ]

    def clean(self, value: Any) -> Any:
        rows = {}
        for number, texts in enumerate(self._all_rows(value)):
            if not any(text.strip() for text in texts):
                continue
            try:
                row = [column.clean(text) for column, text in zip(self.columns, texts, strict=True)]
            except ValidationError as error:
                label = self.widget.rows[number]
                raise ValidationError(f"{label}: {error.messages[0]}") from error
            rows[number] = row
        return self.shape.value(rows)


class HouseRulesForm(SchemaForm[Schema]):
    pairs_short_fields = False

    def __init__(self, present: Schema, data: QueryDict | None) -> None:
        super().__init__(type(present), data, initial=dict(present))
        if data and (name := data.get("reset", "")) in self.fields:
            self.data = data = data.copy()
            default = self.fields[name].prepare_value(getattr(self.schema(), name))
            data.setlist(name, default if isinstance(default, list) else [str(default)])

    def make_field(self, name: str, info: FieldInfo, scope: str) -> forms.Field:
        if shape := table_shape(name, info):
            return TableField(shape, unit_of(name), **field_options(name, info, scope))
        return super().make_field(name, info, scope)

    @property
    def rules(self) -> list[tuple[forms.BoundField, Reason]]:
        """Each field, and its default in words."""
        return [(self[name], describe(name, default)) for name, default in self.schema()]
