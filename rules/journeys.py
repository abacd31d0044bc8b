"""Splitting a route into days.

A place on a route is its distance from the start in km, where a river counts as 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Annotated, Literal

from rules.reasons import Reason, Refused
from rules.schema import Amount, Schema
from rules.steps import March
from rules.travel import DAY_LIMIT, Day, pace, road_km_left, travel

MAX_LEGS = 100
MAX_DAYS = 30


class River(Schema):
    """A major river with no bridge, ferry or ford. It takes a whole day, and tires no one."""

    do: Literal["river"] = "river"

    @property
    def km(self) -> Fraction:
        return Fraction(1)


Leg = March | River


class Effort(Schema):
    road_km: Annotated[Fraction, Amount(DAY_LIMIT, zero_allowed=False)] = Fraction(40)


@dataclass(frozen=True)
class Stage:
    """One day of a journey. The first has no legs if today's travel is over."""

    legs: tuple[Leg, ...]
    stops_at_river: bool = False

    @property
    def marches(self) -> list[March]:
        return [leg for leg in self.legs if isinstance(leg, March)]

    @cached_property
    def in_brief(self) -> list[March]:
        """At most a walk and a ride by road, which tire exactly as its marches do."""
        brief = []
        for mounted in (False, True):
            if alike := [travel(Day(), each) for each in self.marches if each.mounted == mounted]:
                km = sum((leg.after.road_km for leg in alike), Fraction())
                hours = sum((leg.hours for leg in alike), Fraction())
                # Not validated, since the legs' own hours may add up to more than a day.
                brief.append(March.model_construct(km=km, hours=hours, mounted=mounted))
        return brief

    @property
    def is_crossing(self) -> bool:
        return len(self.marches) < len(self.legs)

    @property
    def km(self) -> Fraction:
        return sum((march.km for march in self.marches), Fraction())

    @property
    def road_km(self) -> Fraction:
        return sum((march.km / pace(march)[0] for march in self.marches), Fraction())

    @property
    def ends_at(self) -> str:
        """The name of the place, if its last leg has one."""
        return (self.marches[-1].to or "") if self.marches else ""


def read_leg(stored: dict[str, object]) -> Leg:
    return River() if stored.get("do") == "river" else March.read(stored)


def describe(leg: Leg) -> Reason:
    if isinstance(leg, River):
        return Reason("journey.river")
    terrain = [f"ground.{leg.ground}"]
    terrain += [f"vegetation.{leg.vegetation}"] * (leg.vegetation != "none")
    terrain += [f"relief.{leg.relief}"] * (leg.relief != "flat") + ["field.mounted"] * leg.mounted
    if leg.to:
        return Reason("journey.leg_to", km=leg.km, to=leg.to, terrain=tuple(map(Reason, terrain)))
    return Reason("journey.leg", km=leg.km, terrain=tuple(map(Reason, terrain)))


def start_of(leg: March, km: Fraction) -> March:
    """Its first km. They reach the place where it ends only if they are all of it."""
    return leg if km == leg.km else leg.model_copy(update={"km": km, "to": None})


def cut(legs: Sequence[Leg], place: Fraction) -> tuple[list[Leg], list[Leg]]:
    """The route up to a place, and the route from it."""
    behind: list[Leg] = []
    ahead: list[Leg] = []
    for leg in legs:
        if place >= leg.km:
            behind.append(leg)
        elif place <= 0 or isinstance(leg, River):
            ahead.append(leg)
        else:
            behind.append(start_of(leg, place))
            ahead.append(leg.model_copy(update={"km": leg.km - place}))
        place -= leg.km
    return behind, ahead


def stages(legs: Sequence[Leg], effort: Effort, today: Day) -> Iterator[Stage]:
    day, so_far = today, list[Leg]()
    for leg in legs:
        if isinstance(leg, River):
            if day.road_km:
                yield Stage(tuple(so_far), stops_at_river=True)
            yield Stage((leg,))
            day, so_far = Day(), []
            continue
        km = leg.km
        while km:
            room = min(effort.road_km - day.road_km, road_km_left(day, mounted=leg.mounted))
            if room <= 0:
                yield Stage(tuple(so_far))
                day, so_far = Day(), []
                continue
            part = start_of(leg.model_copy(update={"km": km}), min(km, room * pace(leg)[0]))
            so_far.append(part)
            day, km = travel(day, part).after, km - part.km
    if so_far:
        yield Stage(tuple(so_far))


def check(legs: Sequence[Leg], effort: Effort) -> None:
    if len(legs) > MAX_LEGS:
        raise Refused(Reason("journey.too_many_legs", most=MAX_LEGS))
    if next(islice(stages(legs, effort, Day()), MAX_DAYS, None), None):
        raise Refused(Reason("journey.too_many_days", most=MAX_DAYS))


def check_stored(count: int, walks: int) -> None:
    """A route keeps the legs that have been walked, and each walk makes room for as many more."""
    most = MAX_LEGS + walks * (MAX_LEGS + 1)  # a walk may also cut one leg in two
    if count > most:
        raise Refused(Reason("journey.too_many_legs", most=MAX_LEGS))
