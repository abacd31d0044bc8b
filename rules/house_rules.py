"""House rules in words, and the shapes of those that are tables."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.reasons import Reason
from rules.schema import Amount, Schema, Whole


@dataclass(frozen=True)
class TableShape:
    """A house rule that is a list of numbers, a list of pairs, or a schema of named numbers."""

    columns: dict[str, Whole | Amount]  # the limit of each, by its heading's message code
    most_rows: int
    named_rows: dict[str, str]  # a schema's field names, with their labels' message codes

    def cells(self, value: Any) -> list[int | Fraction]:
        """The rule's numbers, row after row."""
        rows = [number for _, number in value] if self.named_rows else value
        return [cell for row in rows for cell in (row if isinstance(row, tuple) else [row])]

    def value(self, rows: dict[int, list[Any]]) -> object:
        """What the schema parses, from the rows that are filled in, by their index."""
        values = {index: row[0] if len(row) == 1 else row for index, row in rows.items()}
        names = list(self.named_rows)
        return {names[i]: row for i, row in values.items()} if names else list(values.values())


@dataclass(frozen=True)
class Departure:
    """A house rule that is not at its default."""

    rule: Reason
    default: Reason


def table_shape(name: str, info: FieldInfo) -> TableShape | None:
    """None for a house rule that is a single value."""
    headings = (f"{name}.first", f"{name}.second")
    if isinstance(info.default, Schema):
        fields = type(info.default).model_fields
        limit = next(iter(fields.values())).metadata[0]
        labels = {field: f"{name}.{field}" for field in fields}
        return TableShape({headings[0]: limit}, len(fields), labels)
    if isinstance(info.default, tuple):
        row = get_args(info.annotation)[0]
        cells = get_args(row) if get_origin(row) is tuple else [row]
        columns = {headings[index]: cell.__metadata__[0] for index, cell in enumerate(cells)}
        return TableShape(columns, max(getattr(m, "max_length", 0) for m in info.metadata), {})
    return None


def describe(name: str, value: Any) -> Reason:
    match value:
        case bool():
            return Reason("house.yes" if value else "house.no")
        case int() | Fraction():
            return Reason("house.value", value=value)
        case str():
            return Reason(f"{name}.{value}")
        case Schema():
            cells = [
                Reason("house.named", name=Reason(f"{name}.{key}"), value=n) for key, n in value
            ]
        case _ if isinstance(value[0], tuple):
            cells = [Reason(f"{name}.row", first=first, second=second) for first, second in value]
        case _:
            cells = [describe(name, cell) for cell in value]
    return Reason("house.value", value=tuple(cells))


def departures(house_rules: Schema) -> dict[str, Departure | None]:
    """By the name of each rule, with None for one that is at its default."""
    return {
        name: None
        if getattr(house_rules, name) == default
        else Departure(Reason(f"field.{name}"), describe(name, default))
        for name, default in type(house_rules)()
    }


def differences(old: Schema, new: Schema) -> tuple[Reason, ...]:
    return tuple(
        Reason(
            "house.changed",
            rule=Reason(f"field.{name}"),
            before=describe(name, before),
            after=describe(name, getattr(new, name)),
        )
        for name, before in old
        if before != getattr(new, name)
    )
