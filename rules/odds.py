"""Exact odds for long-term fatigue over marches and camps.

Each step is played with the worst possible rolls. That shows which dice it rolls and what fixed
amount it adds. The distribution of fatigue is then convolved with those dice.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from operator import mul, sub

from rules.dice import Dice
from rules.steps import Step
from rules.system import AnyAdventurer


@dataclass(frozen=True)
class Range:
    """From the mildest to the worst."""

    least: int
    average: Fraction
    most: int


@dataclass(frozen=True)
class Change:
    """A fixed amount plus dice. A subtracted die is written as a lower amount plus that die."""

    fixed: int
    dice: tuple[int, ...] = ()  # their sides, each die counting from 0


@dataclass(frozen=True)
class Weights:
    """A distribution: how many outcomes give each number from `first` up, as exact integers."""

    first: int
    ways: tuple[int, ...] = (1,)

    def after(self, change: Change) -> Weights:
        ways, first = self.ways, self.first + change.fixed
        for sides in change.dice:
            sums = list(accumulate((*ways, *[0] * (sides - 1))))
            ways = tuple(map(sub, sums, (*[0] * sides, *sums)))
        if first < 0:  # fatigue stops at 0
            ways, first = (sum(ways[: 1 - first]), *ways[1 - first :]), 0
        return Weights(first, ways if len(ways) > 1 else (1,))


@dataclass(frozen=True)
class Odds:
    unluckiest: AnyAdventurer
    long: Weights
    # The part that the next recovery can reach, and what has been gained on top of it.
    ready: Weights
    waiting: tuple[Change, ...]

    @staticmethod
    def of(who: AnyAdventurer) -> Odds:
        long, waiting = who.state.long, who.sheet.waiting
        return Odds(who, Weights(long), Weights(long - waiting), (Change(waiting),))

    def after(self, step: Step) -> Odds:
        """For any step whose dice, if it has some, are about long-term fatigue."""
        before = self.unluckiest
        worst, change = _worst_luck(before, step)
        if not worst.sheet.waiting:
            if not before.sheet.waiting:
                long = self.long.after(change)
                return Odds(worst, long, long, ())
            long = self.ready.after(change)
            for gain in self.waiting:
                long = long.after(gain)
            return Odds(worst, long, long, ())
        return Odds(worst, self.long.after(change), self.ready, (*self.waiting, change))

    @property
    def penalty(self) -> Range:
        sheet, ways = self.unluckiest.sheet, self.long.ways
        least = sheet.total - self.unluckiest.state.long + self.long.first
        penalties = list(map(sheet.penalty_at, range(least, least + len(ways))))
        return Range(
            penalties[0], Fraction(sum(map(mul, penalties, ways)), sum(ways)), penalties[-1]
        )


def _worst_luck(who: AnyAdventurer, step: Step) -> tuple[AnyAdventurer, Change]:
    dice = Dice.lowest()
    state, _ = who.system.play(who, step, dice)
    sides = tuple(roll.sides for roll in dice.rolls)
    fixed = state.long - who.state.long
    if sides and fixed > 0:
        state, _ = who.system.play(who, step, Dice.highest())
    elif sides:
        fixed -= sum(each - 1 for each in sides)
    return replace(who, state=state), Change(fixed, sides)
