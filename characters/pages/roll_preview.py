"""What the roll dialog says before the roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from characters.forms.faults import take_dice, what_is_wrong
from characters.forms.rolls import RollForm
from characters.models import Character
from rules.dice import Dice
from rules.preview import preview
from rules.reasons import Figure, Reason, Refused
from rules.sheet import price_hint
from rules.wording import say


@dataclass(frozen=True)
class Odds:
    """Has no chance while the form is incomplete."""

    chance: Figure | None = None
    faces: Sequence[Reason] = ()  # for each outcome
    price: Reason | None = None
    price_why: tuple[Reason, ...] = ()
    outcome: Reason | None = None  # of the dice that have been typed
    faults: Sequence[str] = ()


def odds_of(character: Character, form: RollForm) -> Odds:
    typed, faults = take_dice(form)
    if not form.is_valid():
        return Odds(faults=what_is_wrong(form))
    skill, sheet = form.skill, character.sheet
    chance, faces = sheet.chance(skill, form.modifier), sheet.faces_needed(skill, form.modifier)
    odds = Odds(chance, faces, faults=faults)
    if paid := skill.paid(form.power):
        try:
            foreseen = preview(character.adventurer, paid)
        except Refused as refusal:
            return replace(odds, faults=[say(refusal.reason)])
        price = price_hint(foreseen.best.sheet.total - sheet.total)
        odds = replace(odds, price=price, price_why=foreseen.why)
    return _with_outcome(odds, character, form, typed) if typed else odds


def _with_outcome(odds: Odds, character: Character, form: RollForm, typed: list[int]) -> Odds:
    # Two skills may share a name, and this one is meant.
    who, dice = replace(character.adventurer, find_skill=lambda _: form.skill), Dice.showing(typed)
    try:
        _, effect = who.play(form.skill.rolled(form.modifier, form.power), dice)
    except Refused as refusal:
        return replace(odds, faults=[say(refusal.reason)])
    spare = [say(Reason("dice.spare", count=len(dice.unused)))] if dice.unused else []
    return replace(odds, outcome=effect.results[0], faults=spare)
