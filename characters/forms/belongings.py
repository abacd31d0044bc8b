from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic.fields import FieldInfo

from characters.forms.counts import CountField, count_after
from characters.forms.layout import Half
from characters.forms.schema import SchemaForm, field_options
from characters.site_names import UNLISTED_GEAR, in_readers_language
from rules.gear import ROLES, Gear, ItemDetails, Packed, total_load
from rules.schema import MAX_NOTES
from rules.wording import say_number, words


class ItemForm(SchemaForm[ItemDetails]):
    def __init__(
        self, gear: Gear, item_key: str | None, data: QueryDict | None, **options: Any
    ) -> None:
        """`item_key` names the item to edit, and is None for a new one."""
        itself = gear.packed[item_key].unpack() if item_key else ()
        barred = {packed.item.key for packed in itself}
        super().__init__(ItemDetails, data, **options)
        if item_key:
            self.initial = vars(gear.items[item_key])
            self.fields["count"].help_text = _("Or a change: +85, −12")
        else:
            self.fields["name"].widget.attrs |= {"list": "familiar-items", "autocomplete": "off"}
            self.fields["count"].widget.attrs["inputmode"] = "numeric"
        self.fields["inside"] = forms.TypedChoiceField(
            label=_("Inside"),
            required=False,
            coerce=int,
            empty_value=None,
            choices=[
                ("", _("Not in a container")),
                *(
                    (key, in_readers_language(each.item.name))
                    for key, each in gear.packed.items()
                    if key not in barred
                ),
            ],
            error_messages={"invalid_choice": _("The item cannot go there. Choose again.")},
        )
        self.fields["role"] = forms.ChoiceField(
            label=words("field.role"),
            required=False,
            choices=[("", _("Other gear")), *((r, capfirst(words(f"role.{r}"))) for r in ROLES)],
        )
        self.fields["at_home"] = forms.BooleanField(label=words("field.at_home"), required=False)
        for name in ("role", "at_home"):
            self.fields[name].bound_field_class = Half

    def make_field(self, name: str, info: FieldInfo, scope: str) -> forms.Field:
        if name == "count":
            return CountField(**field_options(name, info, scope))
        return super().make_field(name, info, scope)

    def offer_to_replace(self, lumps: Sequence[Packed], unit: str) -> None:
        if lumps:
            load = say_number(total_load((each.item.load, each.item.count) for each in lumps))
            self.fields["replace_lump"] = forms.BooleanField(
                label=_("Replace “%(name)s” (%(load)s %(unit)s)")
                % {"name": UNLISTED_GEAR, "load": load, "unit": unit},
                help_text=_("Otherwise both count."),
                required=False,
            )

    def clean_count(self) -> int | None:
        typed = self.cleaned_data["count"]
        return None if typed is None else count_after(typed, self.initial.get("count", 0))

    @property
    def marks(self) -> Any:
        """Those that the request speaks of. A cleared box sends nothing, so the role tells."""
        marks = {"role": self.cleaned_data["role"] or None} if "role" in self.data else {}
        if marks or "at_home" in self.data:
            marks["at_home"] = self.cleaned_data["at_home"]
        return marks


class SuggestionForm(forms.Form):
    """The answer to a suggested role: that role, or "none"."""

    role = forms.TypedChoiceField(
        choices=[(each, each) for each in (*ROLES, "none")],
        coerce=lambda answer: answer if answer in ROLES else None,
    )


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, but sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NotesForm(forms.Form):
    notes = NotesField(
        label=gettext_lazy("Notes"),
        required=False,
        max_length=MAX_NOTES,
        widget=forms.Textarea({"rows": 8}),
    )
