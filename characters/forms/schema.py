"""Forms made from the rules' own schemas, so that a limit is stated once."""

from collections.abc import Collection, Sequence
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

from django import forms
from django.http import QueryDict
from pydantic.fields import FieldInfo

from characters.forms.fields import HoursField, NumberField, RowOfSelects
from characters.forms.layout import pair_short_fields
from rules.reasons import Reason, Refused
from rules.schema import Amount, Duration, ListOf, OneOf, Schema, Text, Whole
from rules.units import unit_of
from rules.wording import say, say_number, words

S = TypeVar("S", bound=Schema)

# A program that was written before these fields existed must not clear them by leaving them out.
KEPT_IF_OMITTED = frozenset({"hp", "armour_points", "note", "action", "bm_without_pack"})


def show_refusal(form: forms.BaseForm, refusal: Refused) -> None:
    """Put a refusal beside the field at fault, or above the form if it has no such field."""
    name = refusal.path[0] if refusal.path else None
    form.add_error(str(name) if name in form.fields else None, say(refusal.reason))


def as_shown(*unbound: forms.BaseForm) -> QueryDict:
    """What would be sent if these forms were submitted untouched."""
    shown = QueryDict(mutable=True)
    for field in (field for form in unbound for field in form):
        value = field.value()
        values = value if isinstance(value, tuple | list) else [value]
        shown.setlist(field.html_name, [str(each) for each in values if each is not None])
    return shown


class CompoundForm(forms.Form):
    """A form that holds other forms, which are posted with it."""

    @property
    def subforms(self) -> Sequence[forms.Form]:
        raise NotImplementedError


class SchemaForm(forms.Form, Generic[S]):
    """Once it is valid, `parsed` holds the schema's value."""

    parsed: S
    # A page may hold the fields of a system that is not chosen, and those must not block it.
    use_required_attribute = False
    pairs_short_fields = True

    def __init__(
        self,
        schema: type[S],
        data: QueryDict | None = None,
        *,
        scope: str = "",
        without: Collection[str] = (),
        **options: Any,
    ) -> None:
        super().__init__(data, **options)
        self.schema, self.without = schema, without
        self._schema_fields = {
            info.alias or name: self.make_field(info.alias or name, info, scope)
            for name, info in schema.model_fields.items()
            if name not in ("do", *without)
        }
        if self.pairs_short_fields:
            pair_short_fields(self._schema_fields.values())
        self.fields = self._schema_fields | self.fields

    def make_field(self, name: str, info: FieldInfo, scope: str) -> forms.Field:
        return _field(name, info, scope)

    @property
    def omitted(self) -> set[str]:
        return {name for name in KEPT_IF_OMITTED if self.add_prefix(name) not in self.data}

    def clean(self) -> None:
        if self.errors:
            return
        given = {name: self.cleaned_data[name] for name in self._schema_fields}
        typed = {name for name, value in given.items() if value not in (None, "")}
        kept = (*self.without, *self.omitted)
        given |= {name: self.initial[name] for name in kept if name in self.initial}
        try:
            self.schema.check_pairs(typed)
            self.parsed = self.schema.parse({k: v for k, v in given.items() if v not in (None, "")})
        except Refused as refusal:
            show_refusal(self, refusal)


def field_options(name: str, info: FieldInfo, scope: str) -> dict[str, Any]:
    kind = info.annotation
    return {
        "label": words(f"field.{scope}.{name}", f"field.{name}"),
        "help_text": words(f"field.{scope}.{name}.help", f"field.{name}.help"),
        # Django would refuse an unchecked box or an empty list as missing.
        "required": info.is_required() and kind is not bool and get_origin(kind) is not tuple,
        "initial": None if info.is_required() else info.default,
    }


def _field(name: str, info: FieldInfo, scope: str) -> forms.Field:
    kind, options = info.annotation, field_options(name, info, scope)
    if kind is bool:
        return forms.BooleanField(**options)
    if get_origin(kind) is Literal:
        return forms.ChoiceField(choices=_choices(name, kind), **options)
    match info.metadata:
        case [length, ListOf(choice_name)]:
            choices = _choices(choice_name, get_args(kind)[0])
            row = RowOfSelects(length.max_length)
            return forms.MultipleChoiceField(choices=choices, widget=row, **options)
        case [OneOf(values)]:
            choices = [(value, say(Reason(f"{name}.{value}"))) for value in values]
            blank_choice = ("", words(f"field.{name}.blank"))
            return forms.ChoiceField(choices=[blank_choice, *choices], **options)
        case [Whole(least, most) as limit] if blank := words(f"field.{name}.blank"):
            numbers = [(number, say_number(number)) for number in range(most, least - 1, -1)]
            widget = forms.Select(choices=[("", blank), *numbers])
            return NumberField(limit, widget=widget, **options)
        case [Duration() as limit]:
            return HoursField(limit, **options)
        case [Whole() | Amount() as limit]:
            return NumberField(limit, unit=unit_of(name, scope), **options)
        case [Text(most)]:
            return forms.CharField(max_length=most, **options)
    raise NotImplementedError(f"no form field for {name}")


def _choices(name: str, literal: Any) -> list[tuple[str, str]]:
    return [(value, say(Reason(f"{name}.{value}"))) for value in get_args(literal)]
