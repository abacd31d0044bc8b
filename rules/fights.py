"""What a game system does with a character in a fight that the GM runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.reasons import Reason
from rules.steps import Step


@dataclass(frozen=True)
class FightRules:
    """Each function takes the character's state, and gives only steps that change something."""

    round_seconds: int
    joining: Callable[[Any, bool], Sequence[Step]]  # also takes whether this is an NPC
    going_down: Callable[[Any], Sequence[Step]]
    # The steps after which ending rounds is "fighting as now", and the words for that.
    carrying_on: Callable[[Any], tuple[Sequence[Step], Reason]]
    strikable: frozenset[str] = frozenset()  # steps whose price can be given back later
