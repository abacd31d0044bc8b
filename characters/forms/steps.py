from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic.fields import FieldInfo

from characters.forms.fields import D100, DiceField, EitherField
from characters.forms.schema import SchemaForm
from rules.rolls import RollSkill
from rules.steps import Adjust, MoveItem, Step
from rules.system import AnySystem
from rules.wording import words


class StepForm(SchemaForm[Step]):
    def __init__(self, system: AnySystem, do: str, data: QueryDict | None, **options: Any) -> None:
        step = system.step_types[do]
        # A button says what to drop or pick up in the site's own terms too.
        site_fields = () if issubclass(step, MoveItem) else step.site_fields
        without = (*site_fields, *(() if system.healing_tires else ["natural"]))
        super().__init__(step, data, scope=do, without=without, **options)
        self.title = words(f"form.{do}") or _("Play a step")
        self.help = words(f"form.{do}.help")
        if step in system.rolled_steps:
            self.fields["dice"] = DiceField(
                zero=D100 if issubclass(step, RollSkill) else 10,
                label=_("Your own dice"),
                help_text=_("The faces, with spaces between. Leave it empty and the site rolls."),
            )

    def make_field(self, name: str, info: FieldInfo, scope: str) -> forms.Field:
        if name in self.schema.site_fields:
            return forms.CharField(required=False, widget=forms.HiddenInput)
        if name != "natural":
            return super().make_field(name, info, scope)
        return EitherField(
            label=_("Healed by"),
            no=_("Magic or drugs, which tire"),
            yes=words("field.natural"),
            initial=False,
            required=False,
        )

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.parsed == Adjust():
            raise ValidationError(_("Give a number to add or, with a minus, to take away."))

    @property
    def faces(self) -> list[int]:
        faces: list[int] = self.cleaned_data.get("dice", [])
        return faces


class EntryForm(forms.Form):
    """Names the entry that a button was rendered for."""

    entry = forms.IntegerField(min_value=1, max_value=2**31 - 1)


class PageForm(forms.Form):
    before = forms.IntegerField(min_value=1, max_value=2**63 - 1)

    @property
    def position(self) -> int | None:
        """None for the newest page, which is also what an unreadable position gives."""
        return int(self.cleaned_data["before"]) if self.is_valid() else None


class VersionsForm(forms.Form):
    """A stretch of a party's log."""

    start = forms.IntegerField(min_value=0, max_value=2**63 - 1)
    end = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class PressForm(forms.Form):
    """What a request says about the moment of its press. A value that is unreadable is left out."""

    round = forms.IntegerField(min_value=1, max_value=2**31 - 1)  # the one that its screen showed
    at = forms.IntegerField(min_value=0, max_value=10**14)  # by the server's clock, in milliseconds

    @property
    def in_round(self) -> int | None:
        return None if "round" in self.errors else int(self.cleaned_data["round"])

    @property
    def pressed(self) -> datetime | None:
        if "at" in self.errors:
            return None
        return datetime.fromtimestamp(self.cleaned_data["at"] / 1000, UTC)
