"""Form fields that read numbers as people type them."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from rules.numbers import parse_number
from rules.reasons import Reason, Refused
from rules.schema import Amount, Whole
from rules.units import Unit
from rules.wording import say, write_local

D100 = 100


class NumberField(forms.Field):
    """A text box, since a browser's number box refuses `1/4`, and often `0,25`."""

    def __init__(self, limit: Whole | Amount, *, unit: Unit | None = None, **options: Any) -> None:
        """The number may be followed by its `unit`, as in "20 km"."""
        self.limit, self.unit = limit, unit
        super().__init__(**options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        # A phone's number pad has neither a minus nor a slash.
        digits_only = isinstance(self.limit, Whole) and self.limit.least >= 0
        return {"autocomplete": "off"} | ({"inputmode": "numeric"} if digits_only else {})

    def prepare_value(self, value: Any) -> Any:
        return write_local(value) if isinstance(value, Fraction) else value

    def to_python(self, value: Any) -> int | Fraction | None:
        text = str("" if value is None else value).strip()
        if not text:
            return None
        try:
            if self.unit:
                text = self.unit.taken_off(text)
            if isinstance(self.limit, Amount):
                return self.limit.check(text)
            return self.limit.check(_whole(text))
        except Refused as refusal:
            raise ValidationError(self.explain(refusal.reason)) from refusal

    def explain(self, fault: Reason) -> str:
        return say(fault)


class HoursField(NumberField):
    """Also takes `10:40` and `10 h 40 min`."""

    _HOURS = "|".join(Unit.HOURS.spellings)
    _MINUTES = "m|mins?|minutes?|minut|minutt?er"
    CLOCK = re.compile(
        rf"([0-9]{{1,2}}) ?(?::|{_HOURS}) ?([0-5]?[0-9]) ?(?:{_MINUTES}|{_HOURS})?\.?",
        re.IGNORECASE,
    )

    def __init__(self, limit: Whole | Amount, **options: Any) -> None:
        super().__init__(limit, unit=Unit.HOURS, **options)

    def to_python(self, value: Any) -> int | Fraction | None:
        text = str("" if value is None else value).strip()
        if clock := self.CLOCK.fullmatch(text):
            text = f"{clock[1]} {clock[2]}/60"
        return super().to_python(text)

    def explain(self, fault: Reason) -> str:
        if fault.code != "number.unreadable":
            return super().explain(fault)
        return (
            _("“%(text)s” is not a length of time. Write it like 8, 7.5 or 10:40.") % fault.values
        )


def _whole(text: str) -> int | None:
    with suppress(Refused):
        number = parse_number(text.removesuffix("%"))  # as in "Spear 60%"
        if number.denominator == 1:
            return int(number)
    return None


class DiceField(forms.CharField):
    def __init__(self, zero: int = 10, *, only_one: bool = False, **options: Any) -> None:
        """`zero` is the face that a 0 stands for: a real d10 shows 10 so, and a d100 shows 00."""
        super().__init__(required=False, max_length=5000, **options)
        self.zero, self.only_one = zero, only_one
        self.widget.attrs["autocomplete"] = "off"

    def clean(self, value: Any) -> list[int]:
        faces = re.findall(r"[^\s,;+]+", super().clean(value))
        are_numbers = all(re.fullmatch("[0-9]{1,4}", face) for face in faces)
        if not are_numbers or (self.only_one and len(faces) > 1):
            raise ValidationError(
                _("Type one number, like 73.")
                if self.zero == D100
                else _("Type the faces with spaces between them, like 7 3.")
            )
        return [int(face) or self.zero for face in faces]


class EitherField(forms.TypedChoiceField):
    """A yes or no, as two radio buttons that each say what they mean."""

    widget = forms.RadioSelect

    def __init__(self, *, no: object, yes: object, **options: Any) -> None:
        choices = [(False, no), (True, yes)]
        super().__init__(choices=choices, coerce=lambda text: text == "True", **options)


class VersionField(forms.CharField):
    """Hidden, and says what its form was rendered for. A form that comes back gets the present
    value, so that it is refused for being out of date only once."""

    widget = forms.HiddenInput

    def __init__(self, present: object) -> None:
        super().__init__(required=False)
        self.present = str(present)

    def prepare_value(self, value: Any) -> str:
        return self.present


class RowOfSelects(forms.SelectMultiple):
    """An ordered list of choices, in which one may come twice."""

    template_name = "forms/row_of_selects.html"
    use_fieldset = True

    def __init__(self, length: int) -> None:
        super().__init__()
        self.length = length

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        chosen = [*(value or ()), *[""] * self.length][: self.length]
        return {"name": name, "chosen": chosen, "choices": self.choices}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        # A button has one value, so it gives its whole list with spaces between.
        return " ".join(data.getlist(name)).split()
