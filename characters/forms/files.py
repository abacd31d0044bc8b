from django import forms
from django.utils.translation import gettext_lazy as _


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("A .json file of up to 64 MB."),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
