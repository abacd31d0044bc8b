"""Reasons put into the reader's language. This is where the rules meet Django."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from importlib import import_module

from django.utils.formats import get_format
from django.utils.translation import get_language

from rules.numbers import show_number, write_number
from rules.reasons import Reason, Value
from rules.systems import SYSTEMS
from rules.wording import common, refusals

MESSAGES = common.MESSAGES | refusals.MESSAGES
_PARAGRAPHS = dict(common.PARAGRAPHS)
for _key in SYSTEMS:
    _own = import_module(f"rules.{_key}.wording")
    MESSAGES |= _own.MESSAGES
    _PARAGRAPHS |= _own.PARAGRAPHS


def say(reason: Reason) -> str:
    """Plain text, which may hold a user's own words and must be escaped like any other."""
    if all(type(value) is int for value in reason.values.values()):
        return _said_before(get_language(), reason.code, *reason.values.items())
    return _say(reason.code, reason.values.items())


@lru_cache(maxsize=10_000)  # of whole numbers alone, since users' text has no bound
def _said_before(language: str, code: str, *values: tuple[str, Value]) -> str:
    return _say(code, values)


def _say(code: str, values: Iterable[tuple[str, Value]]) -> str:
    return str(MESSAGES[code].format(**{name: _fill(value) for name, value in values}))


def words(*codes: str) -> str:
    """The first of these messages that exists, or nothing."""
    return next((say(Reason(code)) for code in codes if code in MESSAGES), "")


def paragraph(reason: Reason) -> str:
    """The id of the paragraph, on its system's rules page, that lies behind a reason."""
    code = reason.code
    while code and code not in _PARAGRAPHS:
        code = code.rpartition(".")[0]
    return _PARAGRAPHS.get(code, "")


def say_number(number: Fraction | int, *, signed: bool = False) -> str:
    mark = "." if number.denominator == 1 else get_format("DECIMAL_SEPARATOR")
    return show_number(number, signed=signed, decimal_mark=mark)


def write_local(number: Fraction) -> str:
    """For a field or a cell, from which it will be read again."""
    return write_number(number, get_format("DECIMAL_SEPARATOR"))


class _Whole(int):
    """Still an int, since it may choose the plural. `{marks:+}` gives it a sign."""

    def __format__(self, spec: str) -> str:
        return say_number(int(self), signed=spec == "+")


class _List(tuple[str, ...]):
    """`{actions: + }` joins with the text after the colon, and `{actions}` with commas."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return (spec or ", ").join(self)


def _fill(value: Value) -> object:
    match value:
        case Reason():
            return say(value)
        case tuple():
            return _List(say(reason) for reason in value)
        case int():
            return _Whole(value)
        case Fraction():
            return say_number(value)
    return value
