"""How long until things get worse or better, found by playing the real steps."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.dice import Dice
from rules.nights import NightSoFar
from rules.reasons import Reason
from rules.steps import EndRound, Sleep, Step
from rules.system import AnyAdventurer

MOST_ROUNDS = 200
MOST_NIGHTS = 30


def after(who: AnyAdventurer, *steps: Step) -> AnyAdventurer:
    """With the best dice for recovery."""
    for step in steps:
        who = replace(who, state=who.system.play(who, step, Dice.highest())[0])
    return who


def rounds_until(who: AnyAdventurer, reached: Callable[[AnyAdventurer], bool]) -> int | None:
    """None if it takes more than the most. What is once reached must stay so."""
    counts = range(1, MOST_ROUNDS + 1)
    place = bisect_left(counts, True, key=lambda n: reached(after(who, EndRound(count=n))))
    return counts[place] if place < MOST_ROUNDS else None


def penalties_ahead(who: AnyAdventurer) -> Iterator[tuple[int, int]]:
    """Each worse penalty that ending rounds will bring, and the round that brings it."""
    sheet = who.sheet
    others, penalty = sheet.total - who.state.short, sheet.penalty

    def penalty_of(later: AnyAdventurer) -> int:
        return sheet.penalty_at(others + later.state.short)

    def is_worse(later: AnyAdventurer) -> bool:
        return penalty_of(later) < penalty

    while rounds := rounds_until(who, is_worse):
        penalty = penalty_of(after(who, EndRound(count=rounds)))
        yield penalty, rounds


def steady_fight(who: AnyAdventurer) -> list[tuple[int, int]]:
    """The penalties that come to a rested character in a plain fight."""
    rested = replace(who, state=who.system.state())
    return list(penalties_ahead(after(rested, *who.system.fights.joining(rested.state, True))))


def outlook(who: AnyAdventurer) -> Sequence[Reason]:
    """The forecasts of a sheet."""
    steps, manner = who.system.fights.carrying_on(who.state)
    if coming := next(penalties_ahead(after(who, *steps)), None):
        penalty, rounds = coming
        with_unit = who.sheet.penalty_reason(penalty)
        has_begun = who.system.fights.has_begun_round(who.state)
        code = "forecast.penalty_from_this_round" if has_begun else "forecast.penalty"
        worse = Reason(code, manner=manner, penalty=penalty, with_unit=with_unit, count=rounds)
    else:
        worse = Reason("forecast.no_penalty", manner=manner, most=MOST_ROUNDS)
    return [worse, *who.sheet.recovery, *_nights(who)]


def rested_after(who: AnyAdventurer) -> Reason:
    """What it takes to be rid of all the fatigue that rest can remove, in a few words."""
    if not who.state.long:
        return Reason("rested.breather" if who.state.short else "rested.now")
    if count := _good_nights_needed(who):
        return Reason("rested.nights", count=count)
    return Reason("rested.many_nights", most=MOST_NIGHTS)


def _nights(who: AnyAdventurer) -> list[Reason]:
    if not who.state.long:
        return []
    if count := _good_nights_needed(who):
        return [Reason("forecast.nights", count=count)]
    return [Reason("forecast.many_nights", most=MOST_NIGHTS)]


def _good_nights_needed(who: AnyAdventurer) -> int | None:
    """Until no long-term fatigue is left. None if it takes more than the most."""
    night = Sleep(hours=Fraction(who.house_rules.good_night_hours))
    if who.state.night.hardships:  # the night under way can no longer be one of the good ones
        who = replace(who, state=replace(who.state, night=NightSoFar()))
    for count in range(1, MOST_NIGHTS + 1):
        who = after(who, night)
        if not who.state.long:
            return count
    return None
