from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from rules.columns.character import Action
from rules.reasons import Reason
from rules.schema import ListOf
from rules.steps import COMMON_STEPS, Count, Step

MAX_ROUTINE = 6


def name_actions(actions: Iterable[str]) -> tuple[Reason, ...]:
    return tuple(Reason(f"action.{action}") for action in actions)


class Act(Step):
    do: Literal["act"] = "act"
    action: Action

    @property
    def title(self) -> Reason:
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


class MagicDefence(Step):
    do: Literal["magic_defence"] = "magic_defence"
    up: StrictBool

    @property
    def title(self) -> Reason:
        return Reason("step.defence_up" if self.up else "step.defence_down")


class Heal(Step):
    do: Literal["heal"] = "heal"
    points: Count


STEPS = (*COMMON_STEPS, Act, Routine, Idle, Cast, MagicDefence, Heal)
