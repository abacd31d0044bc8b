"""A stack's count, as a new number or as a difference."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.counts import CountField, Difference
from rules.gear import MAX_COUNT, Item


class CountForm(forms.Form):
    """`was` is the count that the form showed, from which a plain number's difference is taken."""

    def __init__(self, item: Item, data: QueryDict | None) -> None:
        super().__init__(data, initial={"was": item.count})
        self._item = item
        self.fields["count"] = CountField(
            label=_("Count, now %(count)s") % {"count": item.count},
            help_text=_("Write 85 for the new count, +85 to add, or −12 to take away."),
        )
        self.fields["count"].widget.attrs["autofocus"] = True
        self.fields["was"] = forms.IntegerField(
            min_value=0, max_value=MAX_COUNT, required=False, widget=forms.HiddenInput
        )

    @property
    def difference(self) -> int:
        typed, was = self.cleaned_data["count"], self.cleaned_data["was"]
        if isinstance(typed, Difference):
            return typed.by
        return int(typed) - (self._item.count if was is None else int(was))
