"""What any game system can say about a character as they stand."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal

from rules.effect import Effect
from rules.gear import Packed
from rules.reasons import Figure, Reason

Severity = Literal["fresh", "winded", "tired", "spent", "exhausted"]


@dataclass(frozen=True)
class Band:
    """A range of load that has one effect. The heaviest band has no `limit`."""

    limit: Fraction | None
    effect: Reason
    why: Reason


@dataclass(frozen=True)
class Stretch:
    """One kind of fatigue on the meter, in percent of the way to exhaustion."""

    kind: str
    start: Fraction
    width: Fraction


class Sheet(ABC):
    """Every figure is worked out when it is first asked for."""

    # The penalties at which a character is shown as tired, and as spent.
    TIRED_AT: ClassVar[int]
    SPENT_AT: ClassVar[int]

    def __init__(self, carried: Fraction) -> None:
        self.carried = carried

    @property
    @abstractmethod
    def fatigue(self) -> dict[str, int]:
        """The kinds of fatigue that make up the total, in the order that they are drawn."""

    @abstractmethod
    def penalty_at(self, total: int) -> int: ...

    @property
    @abstractmethod
    def build(self) -> Reason:
        """The figure that house rules change most: the columns, or the load points."""

    @property
    @abstractmethod
    def recovery(self) -> list[Reason]:
        """How long it would take to rest the fatigue off, by other means than nights."""

    @property
    @abstractmethod
    def capacity(self) -> int:
        """The total that fills the meter."""

    @property
    @abstractmethod
    def exhausted(self) -> bool: ...

    @property
    @abstractmethod
    def amount(self) -> Reason:
        """The total, in the game's own unit."""

    @property
    @abstractmethod
    def outlook(self) -> Reason:
        """What it would take for things to get worse, in a few words."""

    @property
    @abstractmethod
    def why(self) -> tuple[Reason, ...]:
        """The arithmetic behind the penalty and the prices."""

    @property
    @abstractmethod
    def bands(self) -> tuple[Band, ...]:
        """The load thresholds, lightest first."""

    @property
    @abstractmethod
    def round_end(self) -> Reason:
        """What ending the round would do, in a few words."""

    @property
    @abstractmethod
    def round_change(self) -> int:
        """What ending the round would add to the total, with the best dice."""

    @property
    @abstractmethod
    def this_round(self) -> Reason:
        """What the character has done, or is doing, in this round."""

    @abstractmethod
    def load_effect(self, carried: Fraction) -> Reason:
        """What carrying this much would do, in a few words."""

    @abstractmethod
    def skill(self, skill: Any) -> Figure:
        """The effective value of one of the system's own skills."""

    @abstractmethod
    def gauge(self, latest: Effect | None) -> object:
        """What the system's own template draws beside the penalty."""

    @abstractmethod
    def summary(self) -> dict[str, int | bool]:
        """The figures that `replay` prints."""

    @cached_property
    def total(self) -> int:
        return sum(self.fatigue.values())

    @cached_property
    def penalty(self) -> int:
        return self.penalty_at(self.total)

    @property
    def waiting(self) -> int:
        """The long-term fatigue that is too new for the next recovery to reach."""
        return 0

    @property
    def held(self) -> str | None:
        """The choice that the buttons show as pressed until another is made, such as a stance."""
        return None

    @property
    def severity(self) -> Severity:
        if self.exhausted:
            return "exhausted"
        if self.penalty <= self.SPENT_AT:
            return "spent"
        if self.penalty <= self.TIRED_AT:
            return "tired"
        return "winded" if self.penalty else "fresh"

    @property
    def strain(self) -> tuple[bool, int, Fraction]:
        """Sorts the characters of a party from best off to worst off."""
        return self.exhausted, -self.penalty, Fraction(self.total, self.capacity)

    @cached_property
    def meter(self) -> tuple[Stretch, ...]:
        stretches, filled = [], 0
        for kind, points in self.fatigue.items():
            if shown := min(points, self.capacity - filled):
                stretches.append(Stretch(kind, self.percent(filled), self.percent(shown)))
                filled += shown
        return tuple(stretches)

    @property
    def band_edges(self) -> list[Fraction]:
        """Where on the meter the penalty worsens, if it does so in steps."""
        return []

    @property
    def scale(self) -> list[tuple[Fraction, int]]:
        """The middle of each of those steps on the meter, and its penalty."""
        return []

    def percent(self, points: int) -> Fraction:
        return Fraction(100 * points, self.capacity)

    def without(self, packed: Packed) -> Reason | None:
        """What dropping this would change, if anything."""
        effect = self.load_effect(self.carried - packed.load) if packed.carried else self.burden
        return None if effect == self.burden else effect

    @cached_property
    def burden(self) -> Reason:
        return self.load_effect(self.carried)

    @cached_property
    def band(self) -> Band | None:
        return next((b for b in self.bands if b.limit is None or self.carried <= b.limit), None)

    @property
    def shed(self) -> Reason | None:
        """How much to put down to reach the band below."""
        passed = [b.limit for b in self.bands if b.limit is not None and b.limit < self.carried]
        if not passed:
            return None
        return Reason(
            "load.shed",
            load=self.carried - passed[-1],
            limit=passed[-1],
            effect=self.load_effect(passed[-1]),
        )
