"""Pace, road km and the day's milestones."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.dice import Dice
from rules.numbers import round_down
from rules.reasons import Figure, Reason, Refused
from rules.steps import Ground, March, Relief, Toil, Vegetation

GROUND_PERCENT: dict[Ground, int] = {
    "road": 100,
    "good_path": 100,
    "easy_open": 100,
    "poor_road": 75,
    "path": 75,
    "open": 75,
    "rough": 50,
}
VEGETATION_PERCENT: dict[Vegetation, int] = {"none": 100, "light": 85, "medium": 70, "dense": 50}
RELIEF_PERCENT: dict[Relief, int] = {"flat": 100, "hills": 70, "mountains": 30}
CLEARED_GROUND: frozenset[Ground] = frozenset({"road", "poor_road", "good_path", "path"})

DAY_LIMIT = 80
MOUNTED_LIMIT = 60
WALKED_PER_HOUR = 8
RIDDEN_PER_HOUR = 6
TOIL_PER_HOUR = 8
MARCH_DIE = 10
# Road km, and the points for reaching them. None is a roll of the die.
MILESTONES: dict[int, int | None] = {20: None, 40: None, 60: 10, 80: 10}


@dataclass(frozen=True)
class Day:
    road_km: Fraction = Fraction()
    mounted_km: Fraction = Fraction()

    @property
    def progress(self) -> Reason:
        return Reason("travel.today", road_km=self.road_km, limit=DAY_LIMIT)


@dataclass(frozen=True)
class Leg:
    """A march or a spell of toil, and the day before and after it."""

    before: Day
    after: Day
    hours: Fraction
    why: tuple[Reason, ...]

    def fatigue(self, dice: Dice) -> Figure:
        total, why = 0, []
        for km, points in MILESTONES.items():
            if self.before.road_km < km <= self.after.road_km:
                if points is None:
                    gained = dice.roll(MARCH_DIE)
                    why.append(Reason("travel.rolled", km=km, sides=MARCH_DIE, points=gained))
                else:
                    gained = points
                    why.append(Reason("travel.reached", km=km, points=gained))
                total += gained
        return Figure(total, tuple(why))


def pace(march: March) -> tuple[Fraction, Reason]:
    """The share of road speed that the terrain allows, and its factors."""
    return _pace(march.ground, march.vegetation, march.relief)


@cache
def _pace(ground: Ground, vegetation: Vegetation, relief: Relief) -> tuple[Fraction, Reason]:
    factors = {f"ground.{ground}": GROUND_PERCENT[ground]}
    if ground not in CLEARED_GROUND:
        factors[f"vegetation.{vegetation}"] = VEGETATION_PERCENT[vegetation]
    factors[f"relief.{relief}"] = RELIEF_PERCENT[relief]
    share = Fraction(1)
    for percent in factors.values():
        share *= Fraction(percent, 100)
    named = tuple(
        Reason("travel.factor", terrain=Reason(code), percent=percent)
        for code, percent in factors.items()
    )
    return share, Reason("travel.pace", factors=named, percent=share * 100)


def travel(day: Day, step: March | Toil) -> Leg:
    return _march(day, step) if isinstance(step, March) else _toil(day, step)


def road_km_left(day: Day, *, mounted: bool) -> Fraction:
    on_foot = DAY_LIMIT - day.road_km
    return min(on_foot, MOUNTED_LIMIT - day.mounted_km) if mounted else on_foot


def km_left(day: Day, march: March) -> Fraction:
    """On this terrain. Rounded down, so that it is a distance that will be accepted."""
    return round_down(road_km_left(day, mounted=march.mounted) * pace(march)[0], 2)


def _march(day: Day, march: March) -> Leg:
    share, factors = pace(march)
    road_km = march.km / share
    if road_km > (room := road_km_left(day, mounted=march.mounted)):
        if room < road_km_left(day, mounted=False):
            code, limit = "travel.too_far_mounted", MOUNTED_LIMIT
        else:
            code, limit = "travel.too_far", DAY_LIMIT
        raise Refused(Reason(code, limit=limit, km=km_left(day, march)), "km")
    after = Day(day.road_km + road_km, day.mounted_km + (road_km if march.mounted else 0))
    hours = march.hours or road_km / (RIDDEN_PER_HOUR if march.mounted else WALKED_PER_HOUR)
    distance = Reason("travel.leg", km=march.km, percent=share * 100, road_km=road_km, hours=hours)
    return Leg(day, after, hours, (factors, distance, after.progress))


def _toil(day: Day, toil: Toil) -> Leg:
    road_km = toil.hours * TOIL_PER_HOUR
    after = Day(min(day.road_km + road_km, Fraction(DAY_LIMIT)), day.mounted_km)
    effort = Reason("travel.toil", hours=toil.hours, rate=TOIL_PER_HOUR, road_km=road_km)
    return Leg(day, after, toil.hours, (effort, after.progress))
