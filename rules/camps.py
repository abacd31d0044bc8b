"""Sharing the watches of a night."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import StrictBool

from rules.reasons import Reason, Refused
from rules.schema import Duration, Schema, Whole
from rules.steps import Sleep

LONGEST = 24
CampHours = Annotated[Fraction | None, Duration(LONGEST, zero_allowed=False)]


class CampNight(Schema):
    """A night in camp, as the GM sets it for everyone. With no `hours`, all get enough sleep."""

    hours: CampHours = None
    woken_after: CampHours = None
    extreme_temperature: StrictBool = False

    @property
    def standing(self) -> "CampNight":
        """Without what holds for one night only."""
        return self.model_copy(update={"woken_after": None, "extreme_temperature": False})


class SleepOn(Schema):
    """The choice to sleep a broken night to its end."""


class BreakCamp(Schema):
    """The choice to end a broken night with the hours slept so far."""


class Sleeper(Schema):
    """One character's part in a camp. With no `hours`, they sleep when they are not on watch."""

    watch: StrictBool = True
    turn: Annotated[int | None, Whole(1, 1000)] = None  # their place in the order of the watches
    hours: Annotated[Fraction | None, Duration(LONGEST)] = None
    in_armour: StrictBool = False
    hungry: StrictBool = False
    left_out: StrictBool | None = None  # of the nights that a forecast assumes

    @property
    def standing(self) -> "Sleeper":
        """Without what holds for one night only."""
        return self.model_copy(update={"hours": None, "hungry": False, "left_out": None})


@dataclass(frozen=True)
class Watches:
    """A night, in equally long turns. Turns count from 0, and times are hours from its start."""

    length: Fraction
    count: int

    @staticmethod
    def of(night: CampNight, sleepers: Sequence[Sleeper], needed: int) -> "Watches":
        count = sum(sleeper.watch for sleeper in sleepers)
        return Watches(night.hours or restful_length(count, needed) or Fraction(needed), count)

    def span(self, turn: int) -> tuple[Fraction, Fraction]:
        return self.length * turn / self.count, self.length * (turn + 1) / self.count

    def turn_at(self, time: Fraction) -> int | None:
        """At a change of watch it is the turn that is ending, whose watcher is still awake."""
        return math.ceil(time * self.count / self.length) - 1 if self.count and time else None

    def hours_off(self, turn: int | None, start: Fraction, end: Fraction) -> Fraction:
        """How long someone with this turn, or with none, can sleep between two times."""
        if turn is None:
            return end - start
        first, last = self.span(turn)
        return end - start - max(min(end, last) - max(start, first), Fraction())


@dataclass(frozen=True)
class Share:
    sleep: Sleep
    rest: Sleep | None  # what is left of a night that was interrupted


def restful_length(watchers: int, needed: int) -> Fraction | None:
    """The shortest camp, in whole minutes, in which everyone gets the hours needed."""
    if watchers == 1:
        return None
    hours = Fraction(needed * watchers, watchers - 1) if watchers else Fraction(needed)
    return Fraction(math.ceil(hours * 60), 60) if hours <= LONGEST else None


def advice(sleepers: Sequence[Sleeper], needed: int) -> Reason:
    watchers = sum(sleeper.watch for sleeper in sleepers)
    if hours := restful_length(watchers, needed):
        return Reason("camp.restful", length=duration(hours), count=watchers, needed=needed)
    return Reason("camp.too_few", needed=needed)


def watch_order(sleepers: Sequence[Sleeper]) -> list[int]:
    """The places in `sleepers` of those who watch. Those with no `turn` come last, as listed."""
    places = [place for place, sleeper in enumerate(sleepers) if sleeper.watch]
    return sorted(places, key=lambda place: sleepers[place].turn or math.inf)


def share_out(night: CampNight, sleepers: Sequence[Sleeper], needed: int) -> list[Share]:
    """What each one sleeps from the start of a night."""
    watches = Watches.of(night, sleepers, needed)
    turns = {place: turn for turn, place in enumerate(watch_order(sleepers))}
    check_waking(night, watches.length)
    return [
        share_from(Fraction(), watches, turns.get(place), night, sleeper)
        for place, sleeper in enumerate(sleepers)
    ]


def share_from(
    start: Fraction, watches: Watches, turn: int | None, night: CampNight, sleeper: Sleeper
) -> Share:
    """What one sleeps from the time `start` until morning, or `night.woken_after` hours later."""
    most = watches.hours_off(turn, start, watches.length)
    whole = Sleep(
        hours=most if sleeper.hours is None else min(sleeper.hours, most),
        in_armour=sleeper.in_armour,
        hungry=sleeper.hungry,
        extreme_temperature=night.extreme_temperature,
    )
    if not night.woken_after:
        return Share(whole, None)
    slept = min(watches.hours_off(turn, start, start + night.woken_after), whole.hours)
    first = whole.model_copy(update={"hours": slept, "interrupted": True})
    return Share(first, whole.model_copy(update={"hours": whole.hours - slept}))


def check_waking(night: CampNight, left: Fraction, *, again: bool = False) -> None:
    """`left` is how much of the night there is to be woken in."""
    if night.woken_after and night.woken_after >= left:
        code = "camp.woken_late_again" if again else "camp.woken_late"
        raise Refused(Reason(code, length=duration(left)), "woken_after")


def duration(hours: Fraction) -> Reason:
    whole, minutes = divmod(math.floor(hours * 60), 60)
    return Reason("time.hours_minutes" if minutes else "time.hours", hours=whole, minutes=minutes)


# An alias for a name in earlier releases.
Night = CampNight
