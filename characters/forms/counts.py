"""A count as players type it: "85" is how many there are, and "+85" and "−12" change that."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.forms.fields import NumberField
from rules.gear import MAX_COUNT
from rules.schema import Whole
from rules.wording import say_number

_SIGN = re.compile(r"\s*([-+−–]?)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Difference:
    """More or fewer, of however many there are by the time that it is saved."""

    by: int


class CountField(NumberField):
    """Cleans to an `int` or, if a sign was typed, to a `Difference`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Whole(0, MAX_COUNT), **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        return {"autocomplete": "off"}  # a phone's number pad has no signs

    def to_python(self, value: Any) -> Any:
        sign, number = _split(value)
        if sign and (not number.strip() or _split(number)[0]):
            raise ValidationError(_("Type a count like 85, or a change like +85 or −12."))
        size = super().to_python(number)
        return Difference(int(size or 0) * (1 if sign == "+" else -1)) if sign else size


def is_difference(text: str) -> bool:
    return bool(_split(text)[0])


def count_after(typed: int | Difference, present: int) -> int:
    """What a cleaned value leaves of a stack of `present`."""
    count = present + typed.by if isinstance(typed, Difference) else typed
    if count < 0:
        raise ValidationError(_("There are only %(count)s.") % {"count": present})
    if count > MAX_COUNT:
        raise ValidationError(
            _("A stack holds at most %(most)s.") % {"most": say_number(MAX_COUNT)}
        )
    return count


def _split(value: object) -> tuple[str, str]:
    found = _SIGN.fullmatch(str("" if value is None else value))
    assert found
    return found[1], found[2]
