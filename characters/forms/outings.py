"""The forms for a march or a camp of the whole party."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from characters.forms.fields import DiceField
from characters.forms.schema import CompoundForm, SchemaForm
from characters.models import Character, Party
from rules.camps import CampNight, Sleeper
from rules.schema import Schema
from rules.wording import words


@dataclass(frozen=True)
class Member:
    character: Character
    goes: forms.BoundField
    dice: forms.BoundField
    sleeper: SchemaForm[Sleeper] | None


class OutingForm(CompoundForm):
    """A choice among kinds, each with a form of its own, and who takes part."""

    def __init__(
        self,
        data: QueryDict | None,
        party: Party,
        present: Sequence[Character],
        kinds: dict[str, type[Schema]],
    ) -> None:
        super().__init__(data, initial={"kind": next(iter(kinds))})
        self.kinds = kinds
        self.fields["kind"] = forms.ChoiceField(choices=[(kind, kind) for kind in kinds])
        chosen = self["kind"].value()
        self.parts = {
            kind: SchemaForm(
                schema,
                data if kind == chosen else None,
                scope=kind,
                prefix=kind,
                initial=party.camp_json if schema is CampNight else {},
            )
            for kind, schema in kinds.items()
        }
        self.has_night = CampNight in kinds.values()
        self._watchers = sum(not (each.npc or each.is_down) for each in present)
        self.members = [self._member(character) for character in present]

    @property
    def choices(self) -> list[tuple[str, str, SchemaForm[Any]]]:
        return [(kind, words(f"form.{kind}"), part) for kind, part in self.parts.items()]

    @property
    def part(self) -> SchemaForm[Any]:
        return self.parts[self.cleaned_data["kind"]]

    @property
    def subforms(self) -> list[SchemaForm[Any]]:
        return [*self.parts.values(), *(each.sleeper for each in self.members if each.sleeper)]

    @property
    def going(self) -> list[Member]:
        return [member for member in self.members if member.goes.value()]

    @property
    def faces(self) -> dict[int, list[int]]:
        return {each.character.pk: self.cleaned_data.get(each.dice.name, []) for each in self.going}

    @property
    def sleepers(self) -> dict[int, Sleeper]:
        if not isinstance(self.part.parsed, CampNight):
            return {}
        return {each.character.pk: each.sleeper.parsed for each in self.going if each.sleeper}

    @property
    def sleepers_to_remember(self) -> dict[int, Sleeper]:
        """Someone who is down keeps their usual watch, for when they are up again."""
        sleepers = self.sleepers
        for character in (each.character for each in self.going if each.character.is_down):
            usual = character.sleeper(self._watchers + 1).watch
            sleepers[character.pk] = sleepers[character.pk].model_copy(update={"watch": usual})
        return sleepers

    def can_be_foreseen(self) -> bool:
        """Whether it is valid enough for a preview, for which the dice may be half typed."""
        if "kind" in self.errors or not self.is_bound or not self.part.is_valid():
            return False
        is_night = isinstance(self.part.parsed, CampNight)
        return not is_night or all(each.sleeper and each.sleeper.is_valid() for each in self.going)

    def is_valid(self) -> bool:
        return self.can_be_foreseen() and super().is_valid()

    def _member(self, character: Character) -> Member:
        goes, dice = f"goes_{character.pk}", f"dice_{character.pk}"
        why_not = self._why_not_ticked(character)
        self.fields[goes] = forms.BooleanField(
            label=character.name,
            required=False,
            initial=not (character.npc or why_not),
            help_text=why_not,
        )
        self.fields[dice] = DiceField(label=_("Own dice"))
        sleeper = self._sleeper(character) if self.has_night else None
        return Member(character, self[goes], self[dice], sleeper)

    def _why_not_ticked(self, character: Character) -> str:
        if self.has_night and character.has_just_slept:
            return _("Has just slept a night on their own sheet.")
        if not self.has_night and character.is_down:
            return _("Is down, and stays behind unless ticked.")
        return ""

    def _sleeper(self, character: Character) -> SchemaForm[Sleeper]:
        form = SchemaForm(
            Sleeper,
            self.data if isinstance(self.data, QueryDict) else None,
            scope="sleeper",
            prefix=f"sleeper_{character.pk}",
            initial=dict(character.sleeper(self._watchers)),
        )
        if character.is_down:
            form.initial["watch"] = False
            form.fields["watch"].disabled = True
            form.fields["watch"].label = _("Down: stands no watch")
        return form
