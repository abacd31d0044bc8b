from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.fields import NumberField
from characters.forms.schema import SchemaForm
from rules.schema import Amount
from rules.steps import March


class LegForm(SchemaForm[March]):
    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(March, data, without={"hours"}, **options)


class WalkForm(forms.Form):
    km = NumberField(
        Amount(1000, zero_allowed=False), label=_("Or stop after (km)"), required=False
    )
