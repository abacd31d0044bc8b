"""The sheet that a character form would give, shown while it is being filled in."""

from dataclasses import dataclass

from characters.forms.character import SystemForm
from characters.forms.faults import what_is_wrong
from rules.gear import Gear
from rules.schema import Schema
from rules.sheet import Sheet
from rules.system import Adventurer, AnySystem


@dataclass(frozen=True)
class CharacterPreview:
    system: AnySystem
    sheet: Sheet
    known: frozenset[str]  # the fields that are valid so far; the sheet takes other scores as 1
    faults: list[str]


def preview_of(form: SystemForm) -> CharacterPreview:
    known = form.valid_so_far()
    load = known.pop("load", 0)
    adventurer = Adventurer(
        form.system,
        form.schema.parse(dict.fromkeys(form.scores, 1) | known),
        _house_rules(form),
        form.character.adventurer.gear if form.character else Gear.totalling(load),
        form.system.state(),
    )
    return CharacterPreview(form.system, adventurer.sheet, frozenset(known), what_is_wrong(form))


def _house_rules(form: SystemForm) -> Schema:
    whose = form.character or form.party
    return whose.house_rules if whose else form.system.house_rules()
