"""One character's part in the party's night."""

from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.schema import SchemaForm
from characters.models import Character
from rules.camps import Sleeper


@dataclass(frozen=True)
class Sleeping:
    usual: Sleeper
    turns: int = 0  # how many there are to choose among
    has_watches: bool = True  # false in a broken night, whose watches are settled


class SleeperForm(SchemaForm[Sleeper]):
    def __init__(self, data: QueryDict | None, character: Character, sleeping: Sleeping) -> None:
        without = ["left_out"]
        if character.is_beast or not sleeping.has_watches:
            without.append("watch")
        if sleeping.turns < 2 or sleeping.usual.turn is None:
            without.append("turn")
        self.usual = sleeping.usual
        initial = dict(self.usual) | {"left_out": None}
        prefix = f"sleeper_{character.pk}"
        super().__init__(
            Sleeper, data, scope="sleeper", without=without, prefix=prefix, initial=initial
        )
        if "turn" in self.fields:
            turns = [(turn, turn) for turn in range(1, sleeping.turns + 1)]
            self.fields["turn"].widget = forms.Select(choices=turns)
        if not sleeping.has_watches:
            self.fields["hours"].label = _("Hours slept from now")
        if character.is_down and "watch" in self.fields:
            self.fields["watch"].disabled = True
            self.fields["watch"].label = _("Down: stands no watch")

    @property
    def omitted(self) -> set[str]:
        """A request that says nothing of the order keeps it."""
        return super().omitted | (set() if self.add_prefix("turn") in self.data else {"turn"})


def in_turn(valid: Mapping[int, SleeperForm]) -> dict[int, Sleeper]:
    """With the turns numbered from 1. Whoever is moved to another's turn takes it."""

    def rank(pk: int) -> tuple[int, int]:
        turn = valid[pk].parsed.turn or 0
        return turn, turn - (valid[pk].usual.turn or turn)

    order = sorted((pk for pk in valid if valid[pk].parsed.turn), key=rank)
    turns = {pk: turn for turn, pk in enumerate(order, start=1)}
    return {
        pk: form.parsed.model_copy(update={"turn": turns.get(pk)}) for pk, form in valid.items()
    }
