from dataclasses import dataclass

from rules.dice import Roll
from rules.reasons import Reason


@dataclass(frozen=True)
class Effect:
    """What a step did and why. The numbers are changes, not totals."""

    title: Reason
    why: tuple[Reason, ...] = ()
    short: int = 0
    long: int = 0
    total: int = 0
    penalty: int = 0
    rolls: tuple[Roll, ...] = ()
    typed: bool = False
