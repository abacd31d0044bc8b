"""What the damage dialog says that a blow will do."""

from characters.forms.wounds import DamageForm
from characters.models import Character
from characters.services import steps, wounds
from rules.preview import preview
from rules.reasons import Reason, Refused
from rules.wounds import through_armour


def damage_preview(character: Character, form: DamageForm) -> list[Reason]:
    """The armour's part first, as the arithmetic runs. Empty while the form is incomplete."""
    if not form.is_valid():
        return []
    damage = form.cleaned_data["damage"]
    step = wounds.blow(character, damage, ignore_armour=form.ignore_armour)
    if step is None:
        return [stopped(character, damage)]
    try:
        why = preview(character.adventurer, steps.as_taken_by(character, step)).why
    except Refused as refusal:
        return [refusal.reason]
    return sorted(why, key=lambda reason: reason.code != "wounds.armour")


def stopped(character: Character, damage: int) -> Reason:
    return Reason("wounds.stopped", sum=through_armour(damage, character.adventurer.armour_points))
