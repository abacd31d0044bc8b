"""The form for a march or a camp of the whole party."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.fields import DiceField
from characters.forms.leaving import ask_about_pile, ask_to_pick_up
from characters.forms.schema import CompoundForm, SchemaForm
from characters.forms.sleepers import SleeperForm, Sleeping, in_turn
from characters.models import Character
from rules.camps import Sleeper
from rules.gear import Gear
from rules.reasons import Reason, Refused
from rules.schema import Schema
from rules.wording import words


@dataclass(frozen=True)
class Kind:
    """One of the things that the party can do."""

    name: str
    schema: type[Schema]
    scope: str = ""  # names its words, where its own name does not
    initial: Mapping[str, object] = field(default_factory=dict)
    without: Collection[str] = ()
    has_sleepers: bool = False
    moves_the_night: bool = False

    @property
    def label(self) -> str:
        return words(f"form.{self.scope or self.name}")

    @property
    def help(self) -> str:
        return words(f"form.{self.scope or self.name}.help")


@dataclass(frozen=True)
class Candidate:
    """Someone who could take part."""

    character: Character
    is_ticked: bool
    note: str = ""
    sleeping: Sleeping | None = None


@dataclass(frozen=True)
class Outing:
    kinds: Sequence[Kind]
    candidates: Sequence[Candidate]
    chosen: str = ""  # the kind that the form starts with, if not the first
    pile: Gear | None = None  # the party's, if it is setting off


@dataclass(frozen=True)
class Member:
    character: Character
    goes: forms.BoundField
    dice: forms.BoundField
    sleeper: SleeperForm | None


class DiceForm(forms.Form):
    """Faces that the GM types for each character. For one with none, the site rolls."""

    def __init__(self, data: QueryDict | None, characters: Sequence[Character], **options: Any):
        super().__init__(data, **options)
        self.characters = characters
        for character in characters:
            self.fields[f"dice_{character.pk}"] = DiceField(label=character.name)

    def dice_of(self, character: Character) -> forms.BoundField:
        return self[f"dice_{character.pk}"]

    @property
    def faces(self) -> dict[int, list[int]]:
        """By character. What cannot be read is left out."""
        self.is_valid()
        return {each.pk: self.cleaned_data.get(f"dice_{each.pk}", []) for each in self.characters}

    def checked_faces(self) -> dict[int, list[int]]:
        """For a button that has no form to show an error in."""
        for character in (each for each in self.characters if self.dice_of(each).errors):
            raise Refused(Reason("dice.unreadable", name=character.name))
        return self.faces


class OutingForm(DiceForm, CompoundForm):
    """A choice among kinds, each with a form of its own, and who takes part."""

    def __init__(self, data: QueryDict | None, outing: Outing) -> None:
        kinds = {kind.name: kind for kind in outing.kinds}
        first = outing.chosen if outing.chosen in kinds else outing.kinds[0].name
        characters = [each.character for each in outing.candidates]
        super().__init__(data, characters, initial={"kind": first})
        self.outing, self._kinds = outing, kinds
        self.fields["kind"] = forms.ChoiceField(
            label=_("What the party does"), choices=[(name, kinds[name].label) for name in kinds]
        )
        self.parts = {
            name: SchemaForm(
                kind.schema,
                data if name == self["kind"].value() else None,
                scope=kind.scope or name,
                without=kind.without,
                prefix=name,
                initial=dict(kind.initial),
            )
            for name, kind in kinds.items()
        }
        self.members = [self._member(candidate) for candidate in outing.candidates]
        if outing.pile is None:
            ask_to_pick_up(self, characters, _("Pick up packs and armour when the night ends"))
        else:
            ask_to_pick_up(self, characters)
            ask_about_pile(self, outing.pile)

    @property
    def chosen(self) -> Kind:
        return self._kinds[self.cleaned_data["kind"]]

    @property
    def part(self) -> SchemaForm[Any]:
        return self.parts[self.chosen.name]

    @property
    def subforms(self) -> list[SchemaForm[Any]]:
        return [*self.parts.values(), *(each.sleeper for each in self.members if each.sleeper)]

    @property
    def company(self) -> list[Member]:
        return [member for member in self.members if not member.character.is_foe]

    @property
    def foes(self) -> list[Member]:
        """They seldom come along, and a GM may have prepared many."""
        return [member for member in self.members if member.character.is_foe]

    @property
    def takes_a_foe(self) -> bool:
        return any(member.goes.value() or member.dice.errors for member in self.foes)

    @property
    def going(self) -> list[Member]:
        return [member for member in self.members if member.goes.value()]

    @property
    def sleeper_forms(self) -> dict[int, SleeperForm]:
        """Of those who are ticked, by id, if the chosen kind has any."""
        going = self.going if self.chosen.has_sleepers else []
        return {each.character.pk: each.sleeper for each in going if each.sleeper}

    @property
    def sleepers(self) -> dict[int, Sleeper]:
        return in_turn(self.sleeper_forms)

    @property
    def those_left_out(self) -> dict[int, Sleeper]:
        """The usual settings of those whom the GM has not ticked, marked so."""
        return {
            each.character.pk: each.sleeper.usual.model_copy(update={"left_out": True})
            for each in self.members
            if each.sleeper and each not in self.going and not each.character.is_foe
        }

    def can_be_foreseen(self) -> bool:
        """Whether it is valid enough for a preview, for which the dice may be half typed."""
        if "kind" in self.errors or not self.is_bound or not self.part.is_valid():
            return False
        return all(each.is_valid() for each in self.sleeper_forms.values())

    def is_valid(self) -> bool:
        return self.can_be_foreseen() and super().is_valid()

    def _member(self, candidate: Candidate) -> Member:
        character = candidate.character
        goes, dice = f"goes_{character.pk}", self.dice_of(character)
        self.fields[goes] = forms.BooleanField(
            label=character.name,
            required=False,
            initial=candidate.is_ticked,
            help_text=candidate.note,
        )
        dice.label = _("Own dice")
        data = self.data if isinstance(self.data, QueryDict) else None
        sleeper = SleeperForm(data, character, candidate.sleeping) if candidate.sleeping else None
        return Member(character, self[goes], dice, sleeper)
