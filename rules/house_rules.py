"""House rules in words."""

from fractions import Fraction
from typing import Any

from rules.reasons import Reason
from rules.schema import Schema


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
