from fractions import Fraction
from typing import Any

from django.db import models

from rules.numbers import MAX_LENGTH

# The layout of the JSON in a row. A release that changes the layout raises it, and migrates.
FORMAT = 1


class FractionField(models.Field):  # type: ignore[type-arg]
    """Stored as text such as `1/3`, which no decimal column can hold."""

    def __init__(self, **options: Any) -> None:
        options["max_length"] = MAX_LENGTH
        super().__init__(**options)

    def get_internal_type(self) -> str:
        return "CharField"

    def from_db_value(self, value: str, *context: object) -> Fraction:
        return Fraction(value)

    def to_python(self, value: str | Fraction) -> Fraction:
        return Fraction(value)

    def get_prep_value(self, value: Fraction) -> str:
        return str(value)
