"""What a game system does with a character in a fight that the GM runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rules.conditions import Cause
from rules.counters import Counters
from rules.reasons import Reason
from rules.steps import Step


class FreshRound(Step):
    """What was done before joining a fight does not count in its round."""

    do: Literal["fresh_round"] = "fresh_round"


class GoDown(Step):
    """Sets aside whatever the character keeps up from round to round."""

    do: Literal["go_down"] = "go_down"
    cause: Cause | None = None

    @property
    def title(self) -> Reason:
        if self.cause is None:
            return super().title
        return Reason("step.go_down_for", cause=Reason(f"cause.{self.cause}"))


class GetUp(Step):
    do: Literal["get_up"] = "get_up"


GETS_UP = Reason("fight.gets_up")  # among the reasons of a step that ends being down
GOES_DOWN = Reason("fight.goes_down")  # and of damage that starts it

# Besides a system's actions, these can be cancelled.
WOUND_STEPS = frozenset({"hurt", "heal"})

# Every system plays these, but only the GM's actions take them. No form or scenario file can.
FIGHT_STEPS: dict[str, type[Step]] = {step.name(): step for step in (FreshRound, GoDown, GetUp)}


@dataclass(frozen=True)
class FightRules:
    """Each function takes the character's state, and gives only steps that change something."""

    round_seconds: int
    joining: Callable[[Any, bool], Sequence[Step]]  # also takes whether this is an NPC
    going_down: Callable[[Any], Sequence[Step]]  # to stop tiring, with nothing set aside
    # For forecasts: the steps that keep the character fighting as now, and a description of that.
    carrying_on: Callable[[Any], tuple[Sequence[Step], Reason]]
    strikable: frozenset[str] = frozenset()  # actions: paid each time, and can be cancelled later
    of_one_round: frozenset[str] = frozenset()  # steps that mean nothing in any other round
    has_begun_round: Callable[[Any], bool] = lambda state: False
    has_set_aside: Callable[[Any], bool] = lambda state: False  # what getting up will restore

    def can_cancel(self, do: str, then: Counters, now: Counters) -> bool:
        """Until the next breather. `then` is the state that step `do` left."""
        return (do in self.strikable or do in WOUND_STEPS) and then.breathers >= now.breathers
