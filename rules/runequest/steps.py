from typing import Literal

from rules.conditions import AddCondition, RemoveCondition
from rules.reasons import Reason
from rules.rolls import RollSkill
from rules.runequest.character import Stance
from rules.steps import COMMON_STEPS, EndRound, Hours, March, Sleep, Step, Toil
from rules.wounds import Heal, Hurt


class TakeStance(Step):
    do: Literal["stance"] = "stance"
    stance: Stance

    @property
    def title(self) -> Reason:
        return Reason("step.stance", stance=Reason(f"stance.{self.stance}"))


class Rest(Step):
    do: Literal["rest"] = "rest"
    hours: Hours


class SlowWalk(Step):
    do: Literal["slow_walk"] = "slow_walk"
    hours: Hours


class Meal(Step):
    do: Literal["meal"] = "meal"


STEPS = (
    *COMMON_STEPS,
    *(TakeStance, Rest, SlowWalk, Meal),
    *(Hurt, Heal, RollSkill, AddCondition, RemoveCondition),
)
ROLLED_STEPS = (EndRound, March, Toil, Sleep, Rest, SlowWalk, Meal, RollSkill)
