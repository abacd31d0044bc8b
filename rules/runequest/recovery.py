"""How long recovery takes, when dice decide."""

import math
from collections import deque
from fractions import Fraction

from rules.forecasts import MOST_ROUNDS
from rules.reasons import Reason
from rules.runequest.character import State
from rules.runequest.play import RECOVERY_DIE, REST_CREDIT, REST_DIE


def recovery(state: State) -> list[Reason]:
    return [*_rounds(state.short), *_hours(state)]


def _rounds(points: int) -> list[Reason]:
    if not points:
        return []
    least = math.ceil(points / (REST_DIE - 1))
    if least > MOST_ROUNDS:
        return [Reason("forecast.many_rounds", most=MOST_ROUNDS)]
    average = average_rolls(points, 0, REST_DIE - 1)
    if average > MOST_ROUNDS:
        return [Reason("runequest.forecast.many_rounds", count=least, most=MOST_ROUNDS)]
    return [Reason("runequest.forecast.rounds", count=least, average=round(average, 1))]


def _hours(state: State) -> list[Reason]:
    if not 0 < state.long <= MOST_ROUNDS * RECOVERY_DIE:
        return []  # no one would rest that long when one good night does it

    def hours(dice: Fraction | int) -> Fraction:
        return (dice * state.recovery_price - state.credit) / REST_CREDIT

    return [
        Reason(
            "runequest.forecast.hours",
            least=hours(math.ceil(state.long / RECOVERY_DIE)),
            average=round(hours(average_rolls(state.long, 1, RECOVERY_DIE)), 1),
            most=hours(state.long),
        )
    ]


def average_rolls(points: int, lowest: int, highest: int) -> Fraction:
    """The exact mean number of rolls, each from `lowest` to `highest`, that add up to `points`."""
    # The means for the last few totals, as numerators over `scale`: fractions would be reduced at
    # every addition, which is a hundred times slower. With nothing left, there are no rolls.
    scale = highest**points
    means = deque([0] * highest, maxlen=highest)
    for _ in range(points):
        # A roll of 0 leaves as much as before, so it only raises the mean.
        means.append(((highest - lowest + 1) * scale + sum(means)) // highest)
    return Fraction(means[-1], scale)
