"""1d100 against a skill."""

from itertools import groupby

from rules import rolls
from rules.dice import Dice
from rules.reasons import Reason
from rules.rolls import Outcome, RollSkill
from rules.runequest.character import RuneQuester

SIDES = 100
ALWAYS_SUCCEEDS, ALWAYS_FAILS = 5, 96  # up to this face, and from this one


def roll(who: RuneQuester, step: RollSkill, dice: Dice) -> list[Reason]:
    chance, face = rolls.chance_of(who, step), dice.roll(SIDES)
    results = rolls.results(step, face, chance.value, outcome(face, chance.value), dice)
    return [*results, *chance.why]


def outcome(face: int, chance: int) -> Outcome:
    if face > SIDES - max(1, _rounded(SIDES - chance, 20)):
        return "fumble"
    if face >= ALWAYS_FAILS:
        return "failure"
    if face <= critical_up_to(chance):
        return "critical"
    if face <= special_up_to(chance):
        return "special"
    return "success" if face <= max(chance, ALWAYS_SUCCEEDS) else "failure"


def critical_up_to(chance: int) -> int:
    return min(max(1, _rounded(chance, 20)), ALWAYS_FAILS - 1)


def special_up_to(chance: int) -> int:
    return min(_rounded(chance, 5), ALWAYS_FAILS - 1)


def faces_needed(chance: int) -> list[Reason]:
    runs = groupby(range(1, SIDES + 1), lambda face: outcome(face, chance))
    spans = ((name, list(faces)) for name, faces in runs)
    return [rolls.faces_for(name, faces[0], faces[-1]) for name, faces in spans]


def _rounded(number: int, divisor: int) -> int:
    """To the nearest, halves up."""
    return (2 * number + divisor) // (2 * divisor)
