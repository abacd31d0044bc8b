from django import forms
from django.utils.translation import gettext_lazy as _

from characters.forms.fields import NumberField
from characters.models.table import LAST_DAY
from rules.schema import MAX_NAME, Whole


class DayForm(forms.Form):
    day = NumberField(Whole(1, LAST_DAY), label=_("The day's number"))
    location = forms.CharField(label=_("Where the party is"), max_length=MAX_NAME, required=False)
