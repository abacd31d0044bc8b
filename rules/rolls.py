"""Rolling a skill: what the game systems have in common."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import StrictBool

from rules.dice import Dice
from rules.dice_formulas import Formula
from rules.effect import Effect
from rules.reasons import Figure, Reason, Refused
from rules.schema import Name, Text, Whole
from rules.steps import Step

if TYPE_CHECKING:
    from rules.system import AnyAdventurer

MODIFIER = Whole(-200, 200)
MAX_NOTE = 40
SkillNote = Annotated[str | None, Text(MAX_NOTE)]

Outcome = Literal["critical", "special", "perfect", "success", "failure", "fumble"]
FAILURES: tuple[Outcome, ...] = ("failure", "fumble")


class RollSkill(Step):
    do: Literal["roll"] = "roll"
    skill: Name
    modifier: Annotated[int, MODIFIER] = 0
    note: SkillNote = None  # the skill's, as it was then
    rolls_note: StrictBool | None = None  # with a success, if it is a dice formula

    site_fields: ClassVar[tuple[str, ...]] = ("note", "rolls_note")

    @property
    def title(self) -> Reason:
        return Reason("step.skill", skill=self.skill)


def chance_of(who: "AnyAdventurer", step: RollSkill) -> Figure:
    """A roll that is played again has its old chance, even if the skill is gone."""
    skill = who.find_skill(step.skill)
    if skill is None and not (who.prices and who.prices.knows("chance")):
        raise Refused(Reason("roll.no_such_skill", skill=step.skill), "skill")
    today = who.sheet.chance(skill, step.modifier) if skill else Figure(0, ())
    chance = who.price("chance", today.value)
    return today if chance == today.value else Figure(chance, ())


def results(step: RollSkill, face: int, chance: int, outcome: Outcome, dice: Dice) -> list[Reason]:
    found = [Reason("result.roll", face=face, chance=chance, outcome=Reason(f"outcome.{outcome}"))]
    if step.note and outcome not in FAILURES:
        if step.rolls_note and (formula := Formula.read(step.note)):
            found.append(Reason("result.note_rolled", note=step.note, total=formula.roll(dice)))
        else:
            found.append(Reason("result.note", note=step.note))
    return found


def outcome_of(effect: Effect) -> str | None:
    for reason in effect.why:
        if reason.code == "result.roll" and isinstance(outcome := reason.values["outcome"], Reason):
            return outcome.code.removeprefix("outcome.")
    return None


def faces_for(outcome: Outcome, first: int, last: int) -> Reason:
    faces = first if first == last else Reason("preview.span", first=first, last=last)
    return Reason("roll.faces", outcome=Reason(f"outcome.{outcome}"), faces=faces)
