from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.fields import NumberField
from characters.forms.layout import Half, Third
from characters.forms.schema import CompoundForm, SchemaForm
from characters.models import Character, Party
from rules import gear
from rules.schema import MAX_NAME, Schema
from rules.system import AnySystem
from rules.systems import SYSTEMS
from rules.units import Unit
from rules.wording import words


class SystemForm(SchemaForm[Schema]):
    """The part of a character that depends on the game system."""

    def __init__(
        self,
        system: AnySystem,
        data: QueryDict | None,
        party: Party | None,
        character: Character | None,
        *,
        in_full: bool = False,
    ) -> None:
        """Unless it is `in_full`, it leaves out the finer points, which need gear to matter."""
        without = () if in_full else system.characteristics.only_with
        initial = character.characteristics_json if character else {}
        super().__init__(
            system.characteristics, data, prefix=system.key, initial=initial, without=without
        )
        self.system = system
        self.party = party
        self.character = character
        self.title = words(f"{system.key}.name")
        for name in self.scores:
            self.fields[name].bound_field_class = Third
        if character is None:
            self.fields["load"] = NumberField(
                gear.LOAD,
                unit=Unit.LOAD,
                bound_field_class=Half,
                required=False,
                label=_("Total load (%(unit)s)") % {"unit": words(f"{system.key}.load_unit")},
                help_text=_("Or leave it empty, and list the gear later."),
            )

    @property
    def scores(self) -> list[str]:
        """The characteristics that have no default."""
        return [name for name, field in self.fields.items() if field.required]

    def valid_so_far(self) -> dict[str, Any]:
        """The values of the fields that are filled in and valid, whatever the others hold."""
        self.is_valid()  # fills in `cleaned_data`
        typed = self.cleaned_data if self.is_bound else self.initial
        return {name: value for name, value in typed.items() if value not in (None, "")}


class CharacterForm(CompoundForm):
    """A name and a game system, with a `SystemForm` for each system on offer."""

    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)

    def __init__(
        self,
        data: QueryDict | None,
        *,
        party: Party | None = None,
        character: Character | None = None,
    ) -> None:
        fixed = character or party
        offered = [fixed.system] if fixed else list(SYSTEMS.values())
        initial = {"system": offered[0].key, "name": character.name if character else ""}
        super().__init__(data, initial=initial)
        self.character = character
        self.fields["name"].widget.attrs |= {"autocomplete": "off", "autofocus": not character}
        self.fields["system"] = forms.ChoiceField(
            choices=[(system.key, system.key) for system in offered],
            disabled=bool(fixed),
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"), _("Choose a game system.")
            ),
        )
        self.parts = {
            system.key: SystemForm(
                system,
                data if system.key == self["system"].value() else None,
                party,
                character,
                in_full=character is not None,
            )
            for system in offered
        }

    @property
    def subforms(self) -> list[SystemForm]:
        return list(self.parts.values())

    @property
    def part(self) -> SystemForm:
        return self.parts[self.cleaned_data["system"]]

    @property
    def only_part(self) -> SystemForm | None:
        """None if there are several game systems to choose from."""
        first, *others = self.parts.values()
        return None if others else first

    def is_valid(self) -> bool:
        return super().is_valid() and self.part.is_valid()
