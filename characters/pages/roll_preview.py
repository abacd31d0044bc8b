"""What the roll dialog says before the roll."""

from dataclasses import dataclass

from characters.forms.rolls import RollForm
from characters.models import Character
from rules.preview import preview
from rules.reasons import Figure, Reason
from rules.sheet import price_hint


@dataclass(frozen=True)
class Odds:
    chance: Figure
    faces: list[Reason]  # for each outcome
    price: Reason | None = None
    price_why: tuple[Reason, ...] = ()


def odds_of(character: Character, form: RollForm) -> Odds | None:
    """None while the form is incomplete."""
    del form.fields["dice"]  # a half-typed die must not hide the faces that are needed
    if not form.is_valid():
        return None
    skill, sheet = form.skill, character.sheet
    chance, faces = sheet.chance(skill, form.modifier), sheet.faces_needed(skill, form.modifier)
    if (paid := skill.paid(form.power)) is None:
        return Odds(chance, faces)
    foreseen = preview(character.adventurer, paid)
    return Odds(chance, faces, price_hint(foreseen.best.sheet.total - sheet.total), foreseen.why)
