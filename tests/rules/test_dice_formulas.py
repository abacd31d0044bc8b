from fractions import Fraction

import pytest

from rules.dice import Dice
from rules.dice_formulas import Formula


@pytest.mark.parametrize(
    ("text", "sides", "least", "most"),
    [
        ("1D8+1", [8], 2, 9),
        ("d6", [6], 1, 6),
        ("2T6", [6, 6], 2, 12),
        (" 1d8 + 1 + 1D4 ", [8, 4], 3, 13),
        ("2+1d4", [4], 3, 6),
        ("+1D4", [4], 1, 4),
        ("1d10−1", [10], 0, 9),
        ("1d6 – 3", [6], 0, 3),
        ("1D8-1D4", [8, 4], 0, 4),
        ("30d100", [100] * 30, 30, 3000),
    ],
)
def test_a_formula_rolls_its_dice_and_never_gives_less_than_0(text, sides, least, most):
    formula, dice = Formula.read(text), Dice.highest()
    assert (formula.roll(Dice.lowest()), formula.roll(dice)) == (least, most)
    assert [roll.sides for roll in dice.rolls] == sides


@pytest.mark.parametrize(
    "text",
    [
        *("", "5", "3+2", "d", "1d", "1d8+", "1d8++1", "1d8 1", "1d6*2", "1,5d6", "٢d٦"),
        *("1d8+db", "1d8 fire", "1d6/1d8", "0d6", "1d0", "1d101", "31d6", "20d6+11d4", "100d6"),
    ],
)
def test_anything_else_is_only_text(text):
    assert Formula.read(text) is None


@pytest.mark.parametrize(("text", "average"), [("3d6", "21/2"), ("2d6+6", 13), ("1d8-1d4", 2)])
def test_the_average(text, average):
    assert Formula.read(text).average == Fraction(average)
