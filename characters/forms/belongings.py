from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.forms.schema import SchemaForm
from rules.gear import Gear, ItemDetails
from rules.schema import MAX_NOTES
from rules.skills import Skill


class ItemForm(SchemaForm[ItemDetails]):
    def __init__(self, gear: Gear, key: str | None, data: QueryDict | None, **options: Any) -> None:
        """`key` is that of the item to edit, if this is not a new one."""
        itself = gear.packed[key].unpack() if key else ()
        barred = {packed.item.key for packed in itself}
        super().__init__(ItemDetails, data, **options)
        if key:
            self.initial = vars(gear.items[key])
        else:
            self.fields["name"].widget.attrs |= {"list": "familiar-items", "autocomplete": "off"}
        self.fields["inside"] = forms.TypedChoiceField(
            label=_("Inside"),
            required=False,
            coerce=int,
            empty_value=None,
            choices=[
                ("", _("Nothing")),
                *((key, each.item.name) for key, each in gear.packed.items() if key not in barred),
            ],
            error_messages={"invalid_choice": _("The item cannot go there. Choose again.")},
        )


class SkillForm(SchemaForm[Skill]):
    """A choice that is left open follows the name, so that "Swimming" is hampered as Swim is."""

    def __init__(self, schema: type[Skill], data: QueryDict | None, **options: Any) -> None:
        super().__init__(schema, data, **options)
        self._choices = {}
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                self._choices[name] = list(field.widget.choices)
                field.choices = [("", _("From the name")), *self._choices[name]]
                field.initial = ""

    def clean(self) -> None:
        typed = self.cleaned_data.get("name", "").casefold()
        for name, choices in self._choices.items():
            # Without its last letter, a word also starts "dodging" and "klatring".
            stems = [(word.casefold()[:-1], key) for key, label in choices for word in (key, label)]
            named = next((key for stem, key in stems if typed.startswith(stem)), "")
            self.cleaned_data[name] = self.cleaned_data.get(name) or named
        super().clean()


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
