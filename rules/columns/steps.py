from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from rules.columns.character import MAX_ROUTINE as MAX_ROUTINE
from rules.columns.character import Action
from rules.conditions import AddCondition, RemoveCondition
from rules.reasons import Reason
from rules.rolls import RollSkill
from rules.schema import MAX_NAME, ListOf, Text
from rules.steps import COMMON_STEPS, COUNT, Count, Step
from rules.wounds import Heal as Heal
from rules.wounds import Hurt

# The skill whose button paid for a step, where the player rolls their own dice.
PressedSkill = Annotated[str | None, Text(MAX_NAME)]


def name_actions(actions: Iterable[str]) -> tuple[Reason, ...]:
    return tuple(Reason(f"action.{action}") for action in actions)


class Act(Step):
    do: Literal["act"] = "act"
    action: Action
    skill: PressedSkill = None

    site_fields = ("skill",)

    @property
    def title(self) -> Reason:
        if self.skill:
            return Reason("step.skill", skill=self.skill)
        return Reason(f"action.{self.action}")


class Routine(Step):
    do: Literal["routine"] = "routine"
    actions: Annotated[tuple[Action, ...], ListOf("action")] = Field(max_length=MAX_ROUTINE)

    @property
    def title(self) -> Reason:
        if not self.actions:
            return Reason("step.no_routine")
        return Reason("step.routine", actions=name_actions(self.actions))


class Idle(Step):
    do: Literal["idle"] = "idle"


class Cast(Step):
    do: Literal["cast"] = "cast"
    power: Count
    skill: PressedSkill = None

    site_fields = ("skill",)

    @property
    def title(self) -> Reason:
        if self.skill:
            return Reason("step.spell", skill=self.skill, power=self.power)
        return super().title


class MagicDefence(Step):
    do: Literal["magic_defence"] = "magic_defence"
    up: StrictBool

    @property
    def title(self) -> Reason:
        return Reason("step.defence_up" if self.up else "step.defence_down")


class Roll(RollSkill):
    power: Annotated[int | None, COUNT] = None
    towards_routine: StrictBool | None = None

    site_fields = (*RollSkill.site_fields, "towards_routine")

    @property
    def title(self) -> Reason:
        if self.power:
            return Reason("step.spell", skill=self.skill, power=self.power)
        return super().title


STEPS = (
    *COMMON_STEPS,
    *(Act, Routine, Idle, Cast, MagicDefence),
    *(Hurt, Heal, Roll, AddCondition, RemoveCondition),
)
