"""Trials of a set of house rules on one character, each played by the real rules.

A system has the same trials whatever its house rules, so two lists of findings compare in pairs.
"""

from dataclasses import replace
from fractions import Fraction

from rules.preview import try_out
from rules.reasons import Reason
from rules.sheet import price_hint
from rules.steps import March, Step
from rules.system import AnyAdventurer

A_DAYS_MARCH = March(km=Fraction(40))


def findings(who: AnyAdventurer) -> list[Reason]:
    """The first is of the character as they are now, and the others of when they are rested."""
    rested = replace(who, state=who.system.state())
    return [
        Reason("trial.exhausted" if who.sheet.exhausted else "trial.not_exhausted"),
        *who.system.trials(rested),
        Reason("trial.march", km=A_DAYS_MARCH.km, price=price_of(rested, A_DAYS_MARCH)),
        Reason("trial.good_night", hours=who.system.good_night_hours(who.house_rules)),
    ]


def price_of(who: AnyAdventurer, step: Step) -> Reason:
    """Like "costs 2 to 20", from the best dice to the worst."""
    least, most = sorted(effect.total for effect in try_out(who, [step]).effects)
    if least == most:
        return price_hint(least)
    return Reason("hint.costs", points=Reason("preview.span", first=least, last=most))
