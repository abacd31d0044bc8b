"""What any game system can say about a character as they stand."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal

from rules.effect import Effect
from rules.gear import Gear, Packed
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


def price_hint(points: int) -> Reason:
    return Reason("hint.costs", points=points) if points else Reason("hint.no_cost")


class Sheet(ABC):
    """Every figure is worked out when it is first asked for."""

    # The penalties at which a character is shown as tired, and as spent.
    TIRED_AT: ClassVar[int]
    SPENT_AT: ClassVar[int]

    def __init__(self, carried: Fraction) -> None:
        self.carried = carried

    @property
    @abstractmethod
    def gear(self) -> Gear: ...

    @property
    @abstractmethod
    def fatigue(self) -> dict[str, int]:
        """The kinds of fatigue that make up the total, in the order that they are shown."""

    @abstractmethod
    def penalty_at(self, total: int) -> int: ...

    @abstractmethod
    def penalty_reason(self, penalty: int) -> Reason:
        """A penalty with the game's own unit, if it has one."""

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

    @property
    @abstractmethod
    def this_round_detail(self) -> Reason:
        """A second line to `this_round`: what it has cost, or will."""

    @property
    @abstractmethod
    def in_force(self) -> Reason | None:
        """What goes on round after round with no tap, as one short sentence."""

    @property
    @abstractmethod
    def breather_hint(self) -> Reason:
        """All that a breather does."""

    @property
    @abstractmethod
    def burden_brief(self) -> Reason:
        """The `burden`, in about 24 characters."""

    @property
    @abstractmethod
    def room(self) -> Reason | None:
        """How much more can be carried before the load gives a worse modifier or a penalty."""

    @property
    @abstractmethod
    def shed(self) -> Reason | None:
        """How much to put down for the load to matter less, and what that would save."""

    @abstractmethod
    def change_on_carrying(self, carried: Fraction) -> Reason:
        """What would change with this load in place of the present one, as a hint on a button."""

    @abstractmethod
    def load_effect(self, carried: Fraction) -> Reason:
        """What carrying this much would do, in a few words."""

    @abstractmethod
    def skill(self, skill: Any) -> Figure:
        """The effective value of one of the system's own skills."""

    def chance(self, skill: Any, modifier: int) -> Figure:
        """What a roll of the skill is made against."""
        figure = self.skill(skill)
        if not modifier:
            return figure
        chance = max(0, figure.value + modifier)
        why = Reason("roll.modified", modifier=modifier, chance=chance)
        return Figure(chance, (*figure.why, why))

    def faces_needed(self, skill: Any, modifier: int) -> list[Reason]:
        """For each outcome of a roll."""
        return []

    def skill_hint(self, skill: Any) -> Reason:
        """The second line of a skill's button."""
        return price_hint(0)

    @abstractmethod
    def gauge(self, latest: Effect | None) -> object:
        """What the system's own template shows beside the penalty."""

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
    def heeds_pack(self) -> bool:
        """Whether carrying a marked pack matters in itself, whatever it weighs."""
        return False

    @property
    def is_awaited(self) -> bool:
        """Whether the round waits for a tap: nothing is done yet, and nothing would be."""
        return False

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

    def change_on_having(self, gear: Gear) -> Reason:
        """What would change with this gear in place of the present, as a hint on a button."""
        return self.change_on_carrying(gear.carried_load)

    def change_on_moving(self, packed: Packed) -> Reason:
        """What dropping this would do or, if it is dropped, what picking it up would."""
        container = packed.item.inside
        if packed.item.at_home or (container and not self.gear.packed[container].carried):
            return Reason("hint.no_change")
        if self.heeds_pack and any(each.item.role == "pack" for each in packed.unpack()):
            item = packed.item
            return self.change_on_having(self.gear.with_dropped(item.key, not item.dropped))
        moved = packed.load if packed.item.dropped else -packed.load
        return self.change_on_carrying(self.carried + moved)

    @cached_property
    def burden(self) -> Reason:
        """What the present load does."""
        return self.load_effect(self.carried)

    @cached_property
    def band(self) -> Band | None:
        return next((b for b in self.bands if b.limit is None or self.carried <= b.limit), None)

    def _room_in(self, band: Band | None) -> Reason | None:
        if band is None or band.limit is None or self.carried > band.limit:
            return None
        left = band.limit - self.carried
        return Reason("load.room", load=left) if left else Reason("load.no_room")
