from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.forms.schema import SchemaForm
from characters.site_names import in_readers_language
from rules.gear import Gear, ItemDetails
from rules.schema import MAX_NOTES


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
        else:
            self.fields["name"].widget.attrs |= {"list": "familiar-items", "autocomplete": "off"}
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
