"""Exact numbers, read as people type them and shown as people read them."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from rules.reasons import Reason, Refused

MAX_LENGTH = 30
MAX_DENOMINATOR = 1000
DECIMAL_PLACES = 4

_GLYPH = re.compile("[¼-¾⅐-⅞]")
_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/"})
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?:"
    r"(?P<decimal>[0-9]+[.,]?[0-9]*|[.,][0-9]+)"
    r"|(?:(?P<whole>[0-9]+) )?(?P<numerator>[0-9]+) ?/ ?(?P<denominator>[0-9]+))"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_SHOWN_AS_GLYPH = {
    Fraction(unicodedata.numeric(glyph)).limit_denominator(8): glyph for glyph in "¼½¾⅓⅔⅛⅜⅝⅞"
}


def parse_number(text: str) -> Fraction:
    """Read `3`, `0.25`, `0,25`, `1/4`, `1 1/2` or `1½`."""
    text = text.strip()
    # Checked first, because turning a long text into a Fraction can take seconds.
    if len(text) > MAX_LENGTH:
        raise Refused(Reason("number.too_long", most=MAX_LENGTH))
    # The space keeps `1½` from turning into `11/2`.
    spelled = _GLYPH.sub(lambda glyph: " " + unicodedata.normalize("NFKC", glyph[0]), text)
    found = _NUMBER.fullmatch(" ".join(spelled.translate(_SIGNS).split()))
    if not found:
        raise Refused(Reason("number.unreadable", text=text))
    if found["decimal"]:
        size = _parse_decimal(found["decimal"])
    elif 1 <= int(found["denominator"]) <= MAX_DENOMINATOR:
        size = int(found["whole"] or 0) + Fraction(f"{found['numerator']}/{found['denominator']}")
    else:
        raise Refused(Reason("number.denominator", most=MAX_DENOMINATOR))
    return -size if found["sign"] == "-" else size


def _parse_decimal(text: str) -> Fraction:
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise Refused(
            Reason(
                "number.ambiguous",
                text=text,
                large=text.replace(",", ""),
                small=text.replace(",", ".").rstrip("0").rstrip("."),
            )
        )
    scale = 10**DECIMAL_PLACES
    return Fraction(round_half_up(Fraction(text.replace(",", ".")) * scale), scale)


def round_half_up(number: Fraction) -> int:
    return math.floor(number + Fraction(1, 2))


def round_down(number: Fraction, places: int) -> Fraction:
    return Fraction(math.floor(number * 10**places), 10**places)


def can_be_typed(number: Fraction) -> bool:
    return number.denominator <= MAX_DENOMINATOR or has_exact_decimals(number)


def write_number(number: Fraction, decimal_mark: str = ".") -> str:
    """The text that `parse_number` reads back as this very number, if it `can_be_typed`."""
    if has_exact_decimals(number):
        text = _decimals(number).replace(".", decimal_mark)
        return f"{text}0" if _THOUSANDS_OR_DECIMALS.fullmatch(text) else text
    whole, rest = divmod(number, 1)
    return f"{whole} {rest}" if whole else str(rest)


def write_json_number(number: Fraction) -> int | float | str:
    """As a scenario file takes it: a JSON number if that is exact, and otherwise a text."""
    if not has_exact_decimals(number):
        return str(number)
    return int(number) if number.denominator == 1 else float(number)


def show_number(number: Fraction | int, *, signed: bool = False, decimal_mark: str = ".") -> str:
    sign = "−" if number < 0 else "+" if signed and number > 0 else ""
    if number.denominator == 1:
        return f"{sign}{abs(number.numerator)}"
    size = abs(Fraction(number))
    whole, rest = divmod(size, 1)
    if glyph := _SHOWN_AS_GLYPH.get(rest):
        return f"{sign}{whole or ''}{glyph}"
    if _is_tiny_fraction(size):
        return f"{sign}{size}"
    if not has_exact_decimals(size):
        # Cut, not rounded, so that 19.999 road km never looks like the milestone at 20.
        sign, size = "≈" + sign, round_down(size, 2)
    return sign + _decimals(size).replace(".", decimal_mark)


def is_shown_exactly(number: Fraction | int) -> bool:
    """Whether `show_number` can do without its "≈"."""
    size = abs(Fraction(number))
    return size % 1 in _SHOWN_AS_GLYPH or has_exact_decimals(size) or _is_tiny_fraction(size)


def has_exact_decimals(number: Fraction) -> bool:
    return number == round_down(number, DECIMAL_PLACES)


def _is_tiny_fraction(size: Fraction) -> bool:
    """Such as a coin of 1/300, which two decimals would show as nothing."""
    return size < Fraction(1, 100) and can_be_typed(size) and not has_exact_decimals(size)


def _decimals(number: Fraction) -> str:
    return f"{Decimal(number.numerator) / number.denominator:f}"
