"""Sharing the watches of a night."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import StrictBool

from rules.reasons import Reason, Refused
from rules.schema import Duration, Schema
from rules.steps import Sleep

LONGEST = 24
CampHours = Annotated[Fraction | None, Duration(LONGEST, zero_allowed=False)]


class CampNight(Schema):
    """A night in camp, as the GM sets it for everyone. With no `hours`, all get enough sleep."""

    hours: CampHours = None
    woken_after: CampHours = None
    extreme_temperature: StrictBool = False


class Sleeper(Schema):
    """One character's part in a camp. With no `hours`, they sleep when they are not on watch."""

    watch: StrictBool = True
    hours: Annotated[Fraction | None, Duration(LONGEST)] = None
    in_armour: StrictBool = False
    hungry: StrictBool = False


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


def share_out(night: CampNight, sleepers: Sequence[Sleeper], needed: int) -> list[Share]:
    """The watches are equally long, and are taken in the order of `sleepers`."""
    watchers = sum(sleeper.watch for sleeper in sleepers)
    length = night.hours or restful_length(watchers, needed) or Fraction(needed)
    woken = night.woken_after
    if woken and woken >= length:
        raise Refused(Reason("camp.woken_late", length=duration(length)), "woken_after")
    shares, turn_starts = [], Fraction()
    for sleeper in sleepers:
        turn = length / watchers if sleeper.watch else Fraction()
        whole = Sleep(
            hours=length - turn if sleeper.hours is None else min(sleeper.hours, length),
            in_armour=sleeper.in_armour,
            hungry=sleeper.hungry,
            extreme_temperature=night.extreme_temperature,
        )
        if woken:
            watched = min(max(woken - turn_starts, Fraction()), turn)
            slept = min(woken - watched, whole.hours)
            first = whole.model_copy(update={"hours": slept, "interrupted": True})
            shares.append(Share(first, whole.model_copy(update={"hours": whole.hours - slept})))
        else:
            shares.append(Share(whole, None))
        turn_starts += turn
    return shares


def duration(hours: Fraction) -> Reason:
    whole, minutes = divmod(math.floor(hours * 60), 60)
    return Reason("time.hours_minutes" if minutes else "time.hours", hours=whole, minutes=minutes)


# An alias for a name in earlier releases.
Night = CampNight
