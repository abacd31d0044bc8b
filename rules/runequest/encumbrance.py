"""What ENC does: load points, the tick, and the steps that hamper some skills."""

import threading
from collections.abc import Callable
from fractions import Fraction

from cachetools import LRUCache, cached

from rules.reasons import Figure, Reason
from rules.runequest.character import RuneQuester
from rules.sheet import Band

OfLoad = Callable[[RuneQuester, Fraction], Figure]

ENC_PER_LOAD_POINT = 3
ENC_PER_TICK_POINT = 6
# Up to this multiple of STR + CON, a tick has this rate.
RATES = ((1, Fraction(1)), (2, Fraction(3, 2)))
TOP_RATE = Fraction(2)


def _cached(figure: OfLoad) -> OfLoad:
    """Cache a figure that depends on characteristics, house rules and ENC, but not on fatigue."""

    def cache_key(who: RuneQuester, enc: Fraction) -> tuple[object, ...]:
        scores, house = vars(who.characteristics), vars(who.house_rules)
        return *scores.values(), *house.values(), enc.as_integer_ratio()

    return cached(LRUCache(2048), cache_key, threading.Lock())(figure)


def threshold(who: RuneQuester) -> tuple[Fraction, Reason]:
    strength, con = who.characteristics.strength, who.characteristics.con
    reading = who.house_rules.load_threshold
    limit = Fraction(strength + con, 2) if reading == "average" else strength + Fraction(con, 2)
    return limit, Reason(f"runequest.threshold.{reading}", str=strength, con=con, limit=limit)


@_cached
def load_points(who: RuneQuester, enc: Fraction) -> Figure:
    limit, formula = threshold(who)
    if enc <= limit:
        return Figure(0, (Reason("runequest.load.none", enc=enc, threshold=formula),))
    reading = who.house_rules.load_points
    points = (enc if reading == "all" else enc - limit) // ENC_PER_LOAD_POINT
    why = Reason(
        f"runequest.load.{reading}",
        enc=enc,
        threshold=formula,
        limit=limit,
        divisor=ENC_PER_LOAD_POINT,
        points=points,
    )
    return Figure(points, (why,))


@_cached
def tick(who: RuneQuester, enc: Fraction) -> Figure:
    rate, band = _rate(who, enc)
    rounding = who.house_rules.tick_rounding
    if rounding == "last":
        points = enc * rate // ENC_PER_TICK_POINT
    else:
        points = int(enc // ENC_PER_TICK_POINT * rate)
    why = [
        band,
        Reason(
            f"runequest.tick.{rounding}",
            enc=enc,
            rate=rate,
            divisor=ENC_PER_TICK_POINT,
            points=points,
        ),
    ]
    if points < who.house_rules.minimum_tick:
        points = who.house_rules.minimum_tick
        why.append(Reason("runequest.tick.minimum", points=points))
    return Figure(points, tuple(why))


def enc_steps(who: RuneQuester) -> Figure:
    siz, enc = who.characteristics.siz, who.gear.carried_load
    size = max(1, (siz - 1) // 10)
    steps = enc // size
    return Figure(steps, (Reason("runequest.enc_steps", siz=siz, size=size, enc=enc, steps=steps),))


def bands(who: RuneQuester) -> tuple[Band, ...]:
    limit, formula = threshold(who)
    found = [Band(limit, Reason("runequest.band.free"), formula)]
    for multiple, rate in RATES:
        limit, formula = _rate_limit(who, multiple)
        found.append(Band(limit, Reason("runequest.band.rate", rate=rate), formula))
    return (*found, Band(None, Reason("runequest.band.rate", rate=TOP_RATE), formula))


def _rate(who: RuneQuester, enc: Fraction) -> tuple[Fraction, Reason]:
    for multiple, rate in RATES:
        limit, formula = _rate_limit(who, multiple)
        if enc <= limit:
            return rate, Reason("runequest.rate.within", enc=enc, limit=formula, rate=rate)
    return TOP_RATE, Reason("runequest.rate.above", enc=enc, limit=formula, rate=TOP_RATE)


def _rate_limit(who: RuneQuester, multiple: int) -> tuple[Fraction, Reason]:
    strength, con = who.characteristics.strength, who.characteristics.con
    limit = multiple * (strength + con)
    code = "runequest.rate.sum" if multiple == 1 else "runequest.rate.multiple"
    return Fraction(limit), Reason(code, multiple=multiple, str=strength, con=con, limit=limit)
