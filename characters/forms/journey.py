from dataclasses import dataclass
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.fields import NumberField
from characters.forms.schema import SchemaForm
from rules.journeys import Effort
from rules.schema import Amount
from rules.steps import March


class LegForm(SchemaForm[March]):
    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(March, data, without={"hours"}, **options)


class WalkForm(forms.Form):
    km = NumberField(
        Amount(1000, zero_allowed=False), label=_("Or stop after (km)"), required=False
    )


@dataclass(frozen=True)
class JourneyForms:
    """The journey page's forms, which all post to its address."""

    leg: LegForm
    effort: SchemaForm[Effort]
    walk: WalkForm

    @classmethod
    def of(cls, data: QueryDict, effort: Effort) -> Self:
        """Only the form whose button was pressed is bound."""
        pressed = data.get("press")
        return cls(
            LegForm(data if pressed == "add" else None, prefix="leg"),
            SchemaForm(Effort, data if pressed == "effort" else None, initial=dict(effort)),
            WalkForm(data if pressed == "walk" else None),
        )
