from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rules.schema import MAX_NAME
from rules.systems import SYSTEMS
from rules.wording import words


def system_choices() -> list[tuple[str, str]]:
    return [(key, words(f"{key}.name")) for key in SYSTEMS]


class SystemChoiceForm(forms.Form):
    system = forms.ChoiceField(
        label=_("Game system"), choices=system_choices, widget=forms.RadioSelect
    )


class PartyNameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)


class PartyForm(PartyNameForm, SystemChoiceForm):
    field_order = ["name", "system"]


class HandOverForm(forms.Form):
    """A request without this field hands the party even to a guest, as it always has."""

    needs_password = forms.BooleanField(initial=True, widget=forms.HiddenInput)


class JoinForm(forms.Form):
    """The button names a character to bring, take or claim, or else asks for a new one."""

    name = forms.CharField(
        label=_("Your name"),
        max_length=MAX_NAME,
        help_text=_("Your own, not your character's. No password is needed."),
        widget=forms.TextInput({"autocomplete": "given-name"}),
    )
    bring = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False)
    take = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False)
    claim = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False)

    def __init__(self, data: QueryDict | None, *, signed_in: bool) -> None:
        super().__init__(data)
        if signed_in:
            del self.fields["name"]
