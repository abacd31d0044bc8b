"""Every house rule as a field, with the tables as tables."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, get_args, get_origin

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic.fields import FieldInfo

from characters.forms.fields import NumberField
from characters.forms.schema import SchemaForm, field_options
from rules.house_rules import describe
from rules.reasons import Reason
from rules.schema import Amount, Schema, Whole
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
    """A list of numbers, a list of pairs, or a number for each of a schema's `keys`."""

    def __init__(self, name: str, info: FieldInfo) -> None:
        kind: Any = info.annotation
        self.keys = [] if get_origin(kind) is tuple else list(kind.model_fields)
        if self.keys:
            limits = [kind.model_fields[self.keys[0]].metadata[0]]
            rows = [words(f"{name}.{key}") for key in self.keys]
        else:
            row = get_args(kind)[0]
            cells = get_args(row) if get_origin(row) is tuple else [row]
            limits = [cell.__metadata__[0] for cell in cells]
            most = max(getattr(each, "max_length", 0) for each in info.metadata)
            rows = [_("Row %(number)s") % {"number": number + 1} for number in range(most)]
        self.limits: list[Whole | Amount] = limits
        heads = [words(f"{name}.{column}") for column in ("first", "second")[: len(limits)]]
        widget = TableWidget(heads, rows, fixed=bool(self.keys))
        super().__init__(widget=widget, **field_options(name, info, ""))

    def prepare_value(self, value: Any) -> list[str]:
        if isinstance(value, list):
            return value
        rows = [cell for _, cell in value] if self.keys else value
        cells = [cell for row in rows for cell in (row if isinstance(row, tuple) else [row])]
        return [write_local(Fraction(cell)) for cell in cells]

    def clean(self, value: Any) -> Any:
        width, rows = len(self.limits), {}
        for number, label in enumerate(self.widget.rows):
            texts = [*value[number * width : (number + 1) * width], *[""] * width][:width]
            if not any(text.strip() for text in texts):
                continue
            try:
                row = [NumberField(n).clean(t) for n, t in zip(self.limits, texts, strict=True)]
            except ValidationError as error:
                raise ValidationError(f"{label}: {error.messages[0]}") from error
            rows[self.keys[number] if self.keys else number] = row[0] if width == 1 else row
        return rows if self.keys else list(rows.values())


class HouseRulesForm(SchemaForm[Schema]):
    def __init__(self, present: Schema, data: QueryDict | None) -> None:
        super().__init__(type(present), data, initial=dict(present))
        if data and (name := data.get("reset", "")) in self.fields:
            self.data = data = data.copy()
            default = self.fields[name].prepare_value(getattr(self.schema(), name))
            data.setlist(name, default if isinstance(default, list) else [str(default)])

    def make_field(self, name: str, info: FieldInfo, scope: str) -> forms.Field:
        is_table = isinstance(info.default, tuple | Schema)
        return TableField(name, info) if is_table else super().make_field(name, info, scope)

    @property
    def rules(self) -> list[tuple[forms.BoundField, Reason]]:
        """Each field, and its default in words."""
        return [(self[name], describe(name, default)) for name, default in self.schema()]
