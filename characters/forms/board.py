"""The forms of a fight."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.leaving import ask_to_pick_up
from characters.forms.schema import SchemaForm
from characters.models import Character
from rules.steps import EndRound


class CharactersField(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {
        "required": _("Choose at least one character."),
        "invalid_choice": _("The party has changed. Look the list over, and try again."),
    }

    def __init__(
        self, offered: Iterable[Character], ticked: Iterable[Character], **options: Any
    ) -> None:
        choices = [(character.pk, character.name) for character in offered]
        initial = [character.pk for character in ticked]
        super().__init__(choices=choices, initial=initial, coerce=int, **options)


class SeveralToABox(forms.CheckboxSelectMultiple):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        # A checkbox has one value, so a group's gives its members' ids with spaces between.
        return list(dict.fromkeys(" ".join(data.getlist(name)).split()))


class TickForm(forms.Form):
    def __init__(self, data: QueryDict | None, characters: CharactersField) -> None:
        super().__init__(data)
        self.fields["characters"] = characters


class FightersForm(TickForm):
    """Ticks those in the fight or, for a new one, all who are not down, hidden or beasts."""

    def __init__(self, data: QueryDict | None, present: Sequence[Character], *, new: bool) -> None:
        ready = [each for each in present if not (each.is_down or each.hidden or each.is_beast)]
        ticked = ready if new else [each for each in present if each.fight]
        field = CharactersField(present, ticked, label=_("Who fights"), widget=SeveralToABox)
        super().__init__(data, field)
        if any(each.hidden for each in present):
            self.fields["show"] = forms.BooleanField(
                label=_("Show the hidden NPCs who fight to the players"), required=False
            )


class EndRoundsForm(SchemaForm[EndRound]):
    round = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(EndRound, None if data is None else data.copy(), scope="end_round")

    def show_round(self, number: int) -> None:
        """Render it for this round, whichever it was posted for."""
        self.initial["round"] = number
        if isinstance(self.data, QueryDict):
            self.data["round"] = str(number)


class EndFightForm(forms.Form):
    breather = forms.BooleanField(
        label=_("Give all the fighters a breather"),
        help_text=_(
            "A few minutes' rest. It clears short-term fatigue, and ends whatever a fighter keeps "
            "up from round to round."
        ),
        required=False,
        initial=True,
    )

    def __init__(self, data: QueryDict | None, on_the_spot: Iterable[Character] = ()) -> None:
        super().__init__(data)
        ask_to_pick_up(self, on_the_spot)
