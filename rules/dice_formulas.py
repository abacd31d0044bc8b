"""Dice as they are written on a sheet, such as 1D8+1, or 2T6 in Swedish and Danish."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from rules.dice import Dice

MOST_DICE, MOST_SIDES = 30, 100

_TERM = re.compile(r"([+-])(?:([0-9]{0,2})[dt]([0-9]{1,3})|([0-9]{1,3}))")
_FORMULA = re.compile(f"(?:{_TERM.pattern})+")


@dataclass(frozen=True)
class Formula:
    dice: tuple[int, ...]  # the sides of each, negative for one that is taken away
    constant: int

    @classmethod
    def read(cls, text: str) -> Self | None:
        """None unless all of the text is a formula, with at least one die."""
        text = re.sub(r"\s*([+-])\s*", r"\1", re.sub("[−–]", "-", text.strip().lower()))
        text = text if text.startswith("+") else f"+{text}"
        if not _FORMULA.fullmatch(text):
            return None
        dice, constant = list[int](), 0
        for sign, count, sides, number in _TERM.findall(text):
            if number:
                constant += int(sign + number)
            else:
                dice += [int(sign + sides)] * int(count or 1)
        if 0 < len(dice) <= MOST_DICE and all(0 < abs(sides) <= MOST_SIDES for sides in dice):
            return cls(tuple(dice), constant)
        return None

    @property
    def average(self) -> Fraction:
        return self.constant + Fraction(sum(sides + _sign(sides) for sides in self.dice), 2)

    def roll(self, dice: Dice) -> int:
        """Never below 0."""
        faces = (_sign(sides) * dice.roll(abs(sides)) for sides in self.dice)
        return max(0, self.constant + sum(faces))


def _sign(number: int) -> int:
    return 1 if number > 0 else -1
