"""The part of a character's state that every game system has."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from rules import ceiling
from rules.ceiling import MOST_STORED, STORED
from rules.conditions import Cause, Conditions, after_rounds
from rules.conditions import check as check_conditions
from rules.nights import HARDSHIPS, NightSoFar, Waking
from rules.reasons import Reason, Refused
from rules.schema import Amount, Whole
from rules.steps import Adjust, Sleep
from rules.travel import DAY_LIMIT, MOUNTED_LIMIT, Day


@dataclass(frozen=True)
class Counters:
    short: int = 0
    long: int = 0
    round: int = 1  # counted from the latest breather
    breathers: int = 0  # how many there have been
    day: Day = field(default_factory=Day)
    night: NightSoFar = field(default_factory=NightSoFar)
    down: bool | None = field(default=None, kw_only=True)  # None until they first go down
    cause: Cause | None = field(default=None, kw_only=True)  # why they are down
    damage: int = field(default=0, kw_only=True)
    conditions: Conditions = field(default=(), kw_only=True)
    # Whether they have slept the party's present night on their own sheet.
    has_slept: bool = field(default=False, kw_only=True)

    @property
    def has_begun_day(self) -> bool:
        """Whether there is anything for the end of a day to clear."""
        return bool(self.day.road_km) or self.night.begun or self.has_slept

    @property
    def counts(self) -> tuple[int, ...]:
        """The whole numbers that steps add to."""
        return self.short, self.long, self.round, self.breathers, self.damage

    @property
    def measures(self) -> tuple[Fraction, ...]:
        """The km and hours that steps add to."""
        return self.day.road_km, self.day.mounted_km, self.night.hours

    def check(self) -> None:
        """Refuse a state that no steps could have given, as in an edited export file."""
        for count in self.counts:
            STORED.check(count)
        for measure in self.measures:
            ceiling.check_fineness(Amount(MOST_STORED).check(measure))
        Whole(1, MOST_STORED).check(self.round)
        Amount(DAY_LIMIT).check(self.day.road_km)
        Amount(MOUNTED_LIMIT).check(self.day.mounted_km)
        if self.night.hardships != tuple(n for n in HARDSHIPS if n in self.night.hardships):
            raise Refused(Reason("input.choice", choices=", ".join(HARDSHIPS)), "night")
        check_conditions(self.conditions)

    def check_growth_from(self, before: Self) -> None:
        """Refuse a change that passes the ceiling, so that all that is stored passes `check`."""
        ceiling.check_growth(before._largest, self._largest)
        for measure in self.measures:
            ceiling.check_fineness(measure)

    @property
    def _largest(self) -> int:
        return max(*self.counts, *map(math.ceil, self.measures))

    def usual(self, do: str, hours_needed: int = 8) -> dict[str, object]:
        """What a step's form starts with, where that depends on the state."""
        left = hours_needed - self.night.hours
        return {"hours": max(left, Fraction())} if do == "sleep" else {}

    def by_kind(self, total: int) -> dict[str, int]:
        """A sheet's total fatigue split up. What the counters do not hold comes from the load."""
        return {"load": total - self.long - self.short, "long": self.long, "short": self.short}

    def adjusted(self, step: Adjust) -> tuple[Self, list[Reason]]:
        after = replace(
            self, short=max(0, self.short + step.short), long=max(0, self.long + step.long)
        )
        why = []
        if step.short:
            why.append(Reason("adjust.short", by=step.short, before=self.short, after=after.short))
        if step.long:
            why.append(Reason("adjust.long", by=step.long, before=self.long, after=after.long))
        return after, why

    def with_breath_back(self) -> tuple[Self, list[Reason]]:
        """After a breather."""
        why = [Reason("breather.cleared", short=self.short)] if self.short else []
        left, ended = after_rounds(self.conditions, None)
        after = replace(self, short=0, round=1, breathers=self.breathers + 1, conditions=left)
        return after, why + ended

    def rounds_later(self, rounds: int) -> tuple[Self, list[Reason]]:
        left, ended = after_rounds(self.conditions, rounds)
        return replace(self, round=self.round + rounds, conditions=left), ended

    def woken(self, sleep: Sleep, waking: Waking) -> Self:
        """After a sleep. Unless it was interrupted, a new day begins."""
        if sleep.interrupted:
            return replace(self, night=waking.night)
        return replace(self, night=NightSoFar(), day=Day(), has_slept=bool(sleep.ahead_of_party))
