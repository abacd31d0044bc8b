"""Numbers, times and distances, as exact as a reader has use for.

Rounding must not mislead. A figure never seems to reach a limit that it is short of, what is left
is never overstated, and what is needed is never understated.
"""

import math
from collections.abc import Callable
from fractions import Fraction

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from rules.numbers import is_shown_exactly, round_down, round_half_up, show_number, write_number
from rules.travel import MILESTONES

Number = Fraction | int


def say_number(number: Number, *, signed: bool = False) -> str:
    mark = "." if number.denominator == 1 else get_format("DECIMAL_SEPARATOR")
    return show_number(number, signed=signed, decimal_mark=mark)


def write_local(number: Fraction) -> str:
    """For a field or a cell, from which it will be read again."""
    return write_number(number, get_format("DECIMAL_SEPARATOR"))


def say_hours(hours: Number) -> str:
    """Like "1 h 34 min". It never rounds up to a full hour, since a good night is full hours."""
    whole, part = divmod(Fraction(hours), 1)
    minutes = whole * 60 + min(round_half_up(part * 60), 59)
    return _say_minutes(max(minutes, 1) if hours else 0)


def say_km(km: Number) -> str:
    """A distance on the map, like "19.2 km". It never rounds up to a milestone.

    Halves go to the even digit, so that the two parts of a leg add up to it.
    """
    nearest = round(Fraction(km), _places(km))
    return _say_km_left(km) if km < nearest and nearest in MILESTONES else _say_km_left(nearest)


def say_road_km(road_km: Number) -> str:
    """The length of road that is as tiring, like "39 km". It never rounds up to a milestone."""
    nearest = round_half_up(Fraction(road_km))
    is_in_tenths = (road_km * 10).denominator == 1
    if is_in_tenths or road_km < 10 or (road_km < nearest and nearest in MILESTONES):
        return _say_km_left(road_km)
    return say_km(nearest)


def _say_km_left(km: Number) -> str:
    """Rounded down, so that it will be accepted if it is typed."""
    return f"{write_local(round_down(Fraction(km), _places(km)))} km"


def _places(km: Number) -> int:
    return 1 if km >= 1 else 2


def _say_hours_needed(hours: Number) -> str:
    return _say_minutes(math.ceil(hours * 60))


def _say_minutes(total: int) -> str:
    hours, minutes = divmod(total, 60)
    if not minutes:
        return _("{hours} h").format(hours=hours)
    if not hours:
        return _("{minutes} min").format(minutes=minutes)
    return _("{hours} h {minutes} min").format(hours=hours, minutes=minutes)


def _say_load_left(load: Number) -> str:
    return say_number(load if is_shown_exactly(load) else round_down(Fraction(load), 2))


def _say_load_needed(load: Number) -> str:
    return say_number(load if is_shown_exactly(load) else -round_down(-Fraction(load), 2))


# The format specs that a message can give a number, as in `{slept:hours}`.
FORMATS: dict[str, Callable[[Number], str]] = {
    "": say_number,
    "+": lambda number: say_number(number, signed=True),
    "whole": lambda number: say_number(round_half_up(Fraction(number))),
    "tenths": lambda number: write_local(Fraction(round_half_up(Fraction(number) * 10), 10)),
    "hours": say_hours,
    "hours_needed": _say_hours_needed,
    "km": say_km,
    "km_left": _say_km_left,
    "road_km": say_road_km,
    "load_left": _say_load_left,
    "load_needed": _say_load_needed,
}
