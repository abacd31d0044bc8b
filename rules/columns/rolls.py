"""1d20 against a skill."""

from rules import rolls
from rules.columns.character import DEEDS, ColumnsAdventurer, Deed
from rules.columns.steps import Roll
from rules.dice import Dice
from rules.reasons import Reason, Refused
from rules.rolls import Outcome

SIDES = 20


def roll(who: ColumnsAdventurer, step: Roll, dice: Dice) -> tuple[Deed | None, list[Reason]]:
    """The action that the roll takes, if any, and how it went."""
    chance, deed = rolls.chance_of(who, step), _deed(who, step)
    face = dice.roll(SIDES)
    outcome: Outcome = "success" if face <= _succeeds_up_to(chance.value) else "failure"
    why = [*chance.why]
    if face in (1, SIDES):
        skill = who.find_skill(step.skill)
        second, value = dice.roll(SIDES), who.price("value", skill.value if skill else 0)
        if face == 1 and second <= value:
            outcome = "perfect"
        elif face == SIDES and (second == SIDES or second > value):
            outcome = "fumble"
        why.append(Reason("roll.second_die", face=face, second=second, value=value))
    return deed, [*rolls.results(step, face, chance.value, outcome, dice), *why]


def faces_needed(chance: int, value: int) -> list[Reason]:
    last = _succeeds_up_to(chance)
    return [
        rolls.faces_for("success", 1, last),
        rolls.faces_for("failure", last + 1, SIDES),
        *([Reason("roll.perfect_faces", most=min(value, SIDES))] if value else []),
        Reason("roll.fumble_faces", least=min(value + 1, SIDES)),
    ]


def _succeeds_up_to(chance: int) -> int:
    return min(max(1, chance), SIDES - 1)


def _deed(who: ColumnsAdventurer, step: Roll) -> Deed | None:
    """It is kept among the step's prices, by its place in `DEEDS`, since the skill may change."""
    choices = (None, *DEEDS)
    today = getattr(who.find_skill(step.skill), "action", None)
    deed = dict(enumerate(choices)).get(who.price("deed", choices.index(today)))
    if (deed == "spell") != (step.power is not None):
        code = "roll.needs_power" if deed == "spell" else "roll.has_no_power"
        raise Refused(Reason(code, skill=step.skill), "power")
    return deed
