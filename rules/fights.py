"""What a game system does with a character in a fight that the GM runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.counters import Counters
from rules.effect import Effect
from rules.reasons import Reason
from rules.steps import MAX_CORRECTION, Adjust, Step


@dataclass(frozen=True)
class FightRules:
    """Each function takes the character's state, and gives only steps that change something."""

    round_seconds: int
    joining: Callable[[Any, bool], Sequence[Step]]  # also takes whether this is an NPC
    going_down: Callable[[Any], Sequence[Step]]
    # For forecasts: the steps that keep the character fighting as now, and a description of that.
    carrying_on: Callable[[Any], tuple[Sequence[Step], Reason]]
    strikable: frozenset[str] = frozenset()  # steps whose price can be given back later

    def can_refund(self, do: str, effect: Effect, then: Counters, now: Counters) -> bool:
        """Whether the fatigue that step `do` cost is still there. `then` is the state it left."""
        cleared_since = then.breathers != now.breathers or not now.short
        return do in self.strikable and bool(effect.short) and not cleared_since

    def refund(
        self, effect: Effect, then: Counters, fight_round: int | None
    ) -> tuple[Step, Reason]:
        """The step that gives a price back, and its title in the log."""
        price, when = effect.short, fight_round or then.round
        title = Reason("log.strike", step=effect.title, price=price, round=when)
        # A correction's limit is below the dearest action that house rules allow.
        return Adjust(short=-min(price, MAX_CORRECTION)), title
