"""A stack's count, as a new number or as a difference."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.fields import NumberField
from rules.gear import MAX_COUNT, Item
from rules.schema import Whole

SIGNS = ("+", "-", "−", "–")


class CountForm(forms.Form):
    """`was` is the count that the form showed, from which a plain number's difference is taken."""

    def __init__(self, item: Item, data: QueryDict | None) -> None:
        super().__init__(data, initial={"was": item.count})
        self._item = item
        self.fields["count"] = NumberField(
            Whole(-MAX_COUNT, MAX_COUNT),
            label=_("Count, now %(count)s") % {"count": item.count},
            help_text=_("Write 85 for the new count, +85 to add, or −12 to take away."),
        )
        self.fields["count"].widget.attrs["autofocus"] = True
        self.fields["was"] = forms.IntegerField(
            min_value=0, max_value=MAX_COUNT, required=False, widget=forms.HiddenInput
        )

    @property
    def difference(self) -> int:
        typed, was = int(self.cleaned_data["count"]), self.cleaned_data["was"]
        if self.data["count"].strip().startswith(SIGNS):
            return typed
        return typed - (self._item.count if was is None else int(was))
