from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.edits import edit_form
from characters.forms.fields import NumberField
from characters.forms.leaving import ask_about_pile, ask_to_pick_up
from characters.forms.outings import DiceForm
from characters.forms.schema import SchemaForm
from characters.models import Character
from rules.gear import Gear
from rules.journeys import Effort
from rules.numbers import DECIMAL_PLACES
from rules.schema import Amount
from rules.steps import March
from rules.units import Unit

NEW_LEG = "leg"  # the prefix of the form that adds one


class LegForm(SchemaForm[March]):
    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(March, data, without={"hours"}, **options)


def as_new_leg(edited: QueryDict) -> LegForm:
    """The form that adds a leg, with what was typed into one that edits a leg."""
    data = QueryDict(mutable=True)
    for name, values in edited.lists():
        data.setlist(f"{NEW_LEG}-{name}", values)
    return LegForm(data, prefix=NEW_LEG)


class EditLegForm(LegForm):
    def __init__(self, leg: March, data: QueryDict | None) -> None:
        # What is left of a leg that is partly walked can be a number that no one could type.
        super().__init__(data, initial=dict(leg) | {"km": round(leg.km, DECIMAL_PLACES)})
        self._exact_km = leg.km

    @property
    def omitted(self) -> set[str]:
        """A request that says nothing of where the leg ends keeps that."""
        return super().omitted | (set() if "to" in self.data else {"to"})

    @property
    def edited(self) -> March:
        is_as_long = self.parsed.km == self.initial["km"]
        return self.parsed.model_copy(update={"km": self._exact_km} if is_as_long else {})


class WalkForm(DiceForm):
    km = NumberField(
        Amount(1000, zero_allowed=False),
        unit=Unit.KM,
        label=_("Or stop after (km)"),
        required=False,
    )


@dataclass(frozen=True)
class JourneyForms:
    """The journey page's forms, which all post to its address."""

    leg: LegForm
    effort: SchemaForm[Effort]
    walk: WalkForm
    sleep: DiceForm

    @classmethod
    def of(cls, data: QueryDict, effort: Effort, present: Sequence[Character], pile: Gear) -> Self:
        """Only the form whose button was pressed is bound."""
        pressed = data.get("press")
        effort_form = partial(SchemaForm[Effort], Effort, initial=dict(effort))
        company = [each for each in present if not each.is_foe]
        walk = WalkForm(data if pressed == "walk" else None, present)
        ask_to_pick_up(walk, (each for each in company if not each.is_down))
        ask_about_pile(walk, pile)
        sleep = DiceForm(data if pressed == "sleep" else None, present)
        ask_to_pick_up(sleep, company)
        return cls(
            LegForm(data if pressed == "add" else None, prefix=NEW_LEG),
            edit_form(effort_form, data if pressed == "effort" else None),
            walk,
            sleep,
        )
