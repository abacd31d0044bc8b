from typing import Literal

from rules.reasons import Reason
from rules.runequest.character import Stance
from rules.steps import COMMON_STEPS, EndRound, Hours, March, Sleep, Step, Toil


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


STEPS = (*COMMON_STEPS, TakeStance, Rest, SlowWalk, Meal)
ROLLED_STEPS = (EndRound, March, Toil, Sleep, Rest, SlowWalk, Meal)
