"""What the damage dialog says that a blow will do."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.forms.faults import what_is_wrong
from characters.forms.wounds import DamageForm
from characters.models import Character
from characters.services import steps, wounds
from rules.preview import preview
from rules.reasons import Reason, Refused
from rules.wording import say
from rules.wounds import through_armour


@dataclass(frozen=True)
class Blow:
    """Has neither while the form is still incomplete."""

    reasons: Sequence[Reason] = ()
    faults: Sequence[str] = ()


def damage_preview(character: Character, form: DamageForm) -> Blow:
    """The armour's part first, as the arithmetic runs."""
    if not form.is_valid():
        return Blow(faults=what_is_wrong(form))
    damage = form.cleaned_data["damage"]
    step = wounds.blow(character, damage, ignore_armour=form.ignore_armour)
    if step is None:
        return Blow([stopped(character, damage)])
    try:
        why = preview(character.adventurer, steps.as_taken_by(character, step)).why
    except Refused as refusal:
        return Blow(faults=[say(refusal.reason)])
    who = character.adventurer
    is_off = (
        [Reason("packs.armour_is_off")] if who.written_armour_points > who.armour_points else []
    )
    return Blow([*is_off, *sorted(why, key=lambda reason: reason.code != "wounds.armour")])


def stopped(character: Character, damage: int) -> Reason:
    return Reason("wounds.stopped", sum=through_armour(damage, character.adventurer.armour_points))
