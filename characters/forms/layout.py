"""How much of a line a field takes. A field with no width takes the whole line."""

from collections.abc import Iterable

from django import forms

from characters.forms.fields import NumberField


class _Narrow(forms.BoundField):
    width: str

    def css_classes(self, extra_classes: str | Iterable[str] | None = None) -> str:
        return f"{super().css_classes(extra_classes)} {self.width}".strip()


class Third(_Narrow):
    width = "third"


class Half(_Narrow):
    width = "half"


class TwoThirds(_Narrow):
    width = "two-thirds"


def pair_short_fields(fields: Iterable[forms.Field]) -> None:
    """Numbers and selects go two to a line. A checkbox shares its line with one that follows."""
    next_is_short = False
    for field in reversed(list(fields)):
        is_short = isinstance(field, NumberField) or type(field.widget) is forms.Select
        if is_short or (next_is_short and isinstance(field, forms.BooleanField)):
            field.bound_field_class = Half
        next_is_short = is_short
