"""The number that a written figure stands for."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.dice_formulas import Formula
from rules.numbers import parse_number, round_half_up
from rules.pasted.tokens import Token
from rules.reasons import Reason, Refused

_TWO_NUMBERS = re.compile(r"(?i)([-+]?[^-+/t]++)([-+/]|to|till?)(.+)")


@dataclass(frozen=True)
class Value:
    number: int
    how: str = ""  # the code of the message that says how it was worked out, if it was


def value_of(figure: Token) -> Value:
    """Dice and ranges give their average, halves up. Of a pair such as 45/30, the first counts."""
    if figure.kind == "dice":
        formula = Formula.read(figure.text)
        if formula is None:
            raise Refused(Reason("input.malformed"))
        return Value(round_half_up(formula.average), "reading.average")
    first, sign, second = parts_of(figure)
    if not sign:
        return Value(round_half_up(first), "" if first.denominator == 1 else "reading.worked_out")
    if sign == "/":
        return Value(round_half_up(first), "reading.several")
    # RuneQuest's books write a skill as a base and a modifier: 25+5, or 25-5.
    if sign == "+" or (sign == "-" and second < first):
        total = first + second if sign == "+" else first - second
        return Value(round_half_up(total), "reading.worked_out")
    return Value(round_half_up((first + second) / 2), "reading.average")


def parts_of(figure: Token) -> tuple[Fraction, str, Fraction]:
    """A number, and the sign and the number that follow it, if any do."""
    text = figure.text.replace("%", "")
    if found := _TWO_NUMBERS.fullmatch(text):
        return parse_number(found[1]), found[2], parse_number(found[3])
    return parse_number(text), "", Fraction()
