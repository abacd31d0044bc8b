"""What the checks of an export file share: naming the place of a fault, and bounding numbers."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from pydantic_core import to_json

from characters.models import gm_line
from characters.services.integrity import UNREADABLE
from characters.transfer.file_format import SIGNED, Json
from rules.ceiling import MOST_STORED, STORED
from rules.effect import Effect
from rules.numbers import parse_number
from rules.reasons import Reason, Refused, read_ratio
from rules.replaying import Terms
from rules.schema import Text, Whole
from rules.wording import say

EFFECT_BYTES = 256 * 2**10
SIDES = Whole(1, 1000)
TEXTS = ("text", "location")  # of a condition, and of a party


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Report any parsing error in the block as a fault at this path in the file."""
    try:
        yield
    except Refused as refusal:
        raise _damaged((*path, *refusal.path), refusal.reason) from refusal
    except UNREADABLE as error:
        raise _damaged(path, Reason("input.malformed")) from error


def _damaged(path: tuple[str | int, ...], why: Reason) -> Refused:
    if why.code == "import.damaged" and isinstance(cause := why.values["why"], Reason):
        why = cause
    place = ".".join(str(part + 1) if isinstance(part, int) else part[:50] for part in path)
    return Refused(Reason("import.damaged", place=place, why=why), *path)


def check_effect(data: Json) -> Effect:
    """A reason that cannot be put into words would break every page that shows the log."""
    check_size(data, EFFECT_BYTES)
    effect = Effect.parse(data)
    if gm_line.is_line(effect.title):
        Text(gm_line.MAX_LINE).check(effect.title.values["text"])
    for reason in (effect.title, *effect.why):
        say(reason)
    for change in (effect.short, effect.long, effect.total, effect.penalty):
        SIGNED.check(change)
    check_terms(Terms(effect.rolls, effect.prices))
    return effect


def check_size(data: Json, most: int) -> None:
    """For what taps and pages read again and again."""
    if len(to_json(data)) > most:
        raise Refused(Reason("import.too_much"))


def check_terms(terms: Terms) -> None:
    for roll in terms.rolls:
        Whole(1, SIDES.check(roll.sides)).check(roll.face)
    for price in terms.prices.values():
        STORED.check(price)


def check_numbers(value: Any) -> None:
    """Before a state or a table is parsed, which for a number like `1e999999999` never ends."""
    if isinstance(value, dict):
        check_numbers([inner for name, inner in value.items() if name not in TEXTS])
    elif isinstance(value, list):
        for inner in value:
            check_numbers(inner)
    elif isinstance(value, str) and not value.isidentifier():
        if not 0 <= _measure(value) <= MOST_STORED:
            raise ValueError(value)
    elif isinstance(value, int) and not 0 <= value <= MOST_STORED:
        raise ValueError(value)


def _measure(text: str) -> Fraction:
    return parse_number(text) if " " in text or "." in text else read_ratio(text)
