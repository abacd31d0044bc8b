from django import forms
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


class CharacterChoiceForm(forms.Form):
    character = forms.IntegerField(min_value=1, max_value=2**63 - 1)
