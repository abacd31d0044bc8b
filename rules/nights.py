"""A night, which may be slept in several parts."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.effect import Effect
from rules.reasons import Reason
from rules.steps import Sleep

HARDSHIPS = ("in_armour", "hungry", "extreme_temperature")


@dataclass(frozen=True)
class NightSoFar:
    """The parts of this night that a character has slept, added up."""

    hours: Fraction = Fraction()
    hardships: tuple[str, ...] = ()
    begun: bool = False

    def after(self, sleep: Sleep) -> NightSoFar:
        hardships = (name for name in HARDSHIPS if name in self.hardships or getattr(sleep, name))
        return NightSoFar(self.hours + sleep.hours, tuple(hardships), begun=True)

    def faults(self, hours_needed: int) -> tuple[Reason, ...]:
        """Why this is not a good night. Empty if it is."""
        faults = [Reason(f"night.{name}") for name in self.hardships]
        if self.hours < hours_needed:
            faults.insert(0, Reason("night.too_short", hours=self.hours, needed=hours_needed))
        return tuple(faults)


@dataclass(frozen=True)
class Waking:
    """How one sleep ended."""

    night: NightSoFar
    good: bool
    why: Reason


def wake(so_far: NightSoFar, sleep: Sleep, hours_needed: int) -> Waking:
    night = so_far.after(sleep)
    if sleep.interrupted:
        return Waking(night, False, Reason("night.interrupted", hours=night.hours))
    if faults := night.faults(hours_needed):
        return Waking(night, False, Reason("night.poor", faults=faults))
    return Waking(night, True, Reason("night.good", hours=night.hours))


def hours_needed_in(effect: Effect) -> dict[str, int]:
    """For a sleep that stored no prices: a `good_night_hours` that gives the night that it had."""
    said: dict[str, Any] = {reason.code: reason.values for reason in effect.why}
    if good := said.get("night.good"):
        return {"good_night_hours": int(good["hours"])}
    if poor := said.get("night.poor"):
        return {"good_night_hours": poor["faults"][0].values.get("needed", 0)}
    return {}


# An alias for a name in earlier releases.
Night = NightSoFar
