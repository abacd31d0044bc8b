"""The unit that people type after a number, in English, Swedish or Danish."""

import re
from enum import Enum

from rules.reasons import Reason, Refused

_POINTS = "p, pt, pts, point, points, poäng"
_NUMBER_AND_WORDS = re.compile(
    r"([^a-z]*[0-9¼-¾⅐-⅞][.,]?) ?([^\W\d_¼-¾⅐-⅞]\D{0,30})", re.IGNORECASE
)


class Unit(Enum):
    """Each value lists the ways to write it. A reader's language does not limit them."""

    KM = (
        "km, kms, kilometer, kilometers, kilometre, kilometres, "
        "km of road, road km, km väg, km landsväg, km vej, km landevej"
    )
    HOURS = "h, hr, hrs, hour, hours, t, tim, timme, timmar, time, timer"
    DAYS = "d, day, days, dag, dagar, dage, dygn, døgn"
    ROUNDS = "r, sr, round, rounds, runda, rundor, stridsrunda, stridsrundor, runde, runder"
    HIT_POINTS = (
        f"hp, kp, hit point, hit points, kroppspoäng, kropspoint, damage, skada, skade, {_POINTS}"
    )
    ARMOUR_POINTS = (
        "ap, rp, abs, armour, armor, armour points, armor points, "
        f"rustning, rustningspoäng, rustningspoint, {_POINTS}"
    )
    LOAD = "enc, bep, bp, bärpoäng, belastning, belastningspoäng, belastningspoint"
    FATIGUE = f"lu, mark, marks, kryss, kryds, fatigue, utmattning, udmattelse, {_POINTS}"
    POWER = "e, power, effektgrad, effektgrader"

    @property
    def spellings(self) -> list[str]:
        return self.value.split(", ")

    def taken_off(self, text: str) -> str:
        """The "20" of "20 km". Any other unit is refused, since guessing at one could mislead."""
        found = _NUMBER_AND_WORDS.fullmatch(" ".join(text.split()))
        if not found:
            return text
        number, words = found.groups()
        if words.casefold().removesuffix(".") not in self.spellings:
            wanted = Reason(f"unit.{self.name.lower()}")
            raise Refused(Reason("number.other_unit", wanted=wanted, typed=words))
        return number


_FIELDS = {
    Unit.KM: ("km", "road_km"),
    Unit.HOURS: ("good_night_hours",),
    Unit.DAYS: ("days",),
    Unit.ROUNDS: ("rounds", "end_round.count"),
    Unit.HIT_POINTS: ("hp", "points", "healed_a_day"),
    Unit.ARMOUR_POINTS: ("armour_points",),
    Unit.LOAD: ("load",),
    Unit.FATIGUE: (
        *("short", "long", "exhausted_at"),
        *("minimum_tick", "recovery_per_fys", "lost_sleep_per_hour", "prices"),
    ),
    Unit.POWER: ("power",),
}


def unit_of(field: str, scope: str = "") -> Unit | None:
    """For a schema's field. `scope` names its step, where a name alone does not tell."""
    names = {field, f"{scope}.{field}"}
    return next((unit for unit, fields in _FIELDS.items() if names.intersection(fields)), None)
