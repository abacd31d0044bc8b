"""Reasons put into the reader's language. This is where the rules meet Django.

A log stores a reason's code and values, and is never rewritten. So a message can be reworded, but
it cannot be removed, or ask for a value that older entries lack. Where plain words need another
value, or another sentence for some values, the code has a *rephrasing*: a function from the stored
values to the reason that is said in their place.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.columns import wording as columns
from rules.reasons import Reason, Value
from rules.runequest import wording as runequest
from rules.wording import common, fighting, gear_lists, reading, refusals
from rules.wording.quantities import FORMATS, say_number, write_local

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

__all__ = ["MESSAGES", "paragraph", "register", "say", "say_number", "words", "write_local"]

MESSAGES: dict[str, "StrOrPromise"] = {
    **common.MESSAGES,
    **fighting.MESSAGES,
    **gear_lists.MESSAGES,
    **reading.MESSAGES,
    **refusals.MESSAGES,
    **columns.MESSAGES,
    **runequest.MESSAGES,
}
_REPHRASINGS = common.REPHRASINGS | columns.REPHRASINGS | runequest.REPHRASINGS
_PARAGRAPHS = common.PARAGRAPHS | fighting.PARAGRAPHS | columns.PARAGRAPHS | runequest.PARAGRAPHS


def register(
    messages: Mapping[str, "StrOrPromise"], rephrasings: Mapping[str, Callable[..., Reason]]
) -> None:
    """Add the words of an app that has reasons of its own."""
    MESSAGES.update(messages)
    _REPHRASINGS.update(rephrasings)


def say(reason: Reason) -> str:
    """Plain text, which may hold a user's own words and must be escaped like any other."""
    if rephrase := _REPHRASINGS.get(reason.code):
        reason = rephrase(**reason.values)
    values = {name: _fill(value) for name, value in reason.values.items()}
    return str(MESSAGES[reason.code].format(**values))


def words(*codes: str) -> str:
    """The first of these messages that exists, or nothing."""
    return next((say(Reason(code)) for code in codes if code in MESSAGES), "")


def paragraph(reason: Reason) -> str:
    """The id of the paragraph, on its system's rules page, that lies behind a reason."""
    code = reason.code
    while code and code not in _PARAGRAPHS:
        code = code.rpartition(".")[0]
    return _PARAGRAPHS.get(code, "")


class _Whole(int):
    """Still an int, since it may choose the plural. Its format spec is one of `FORMATS`."""

    def __format__(self, spec: str) -> str:
        return FORMATS[spec](int(self))


class _Fractional:
    """Its format spec is one of `FORMATS`."""

    def __init__(self, number: Fraction) -> None:
        self.number = number

    def __format__(self, spec: str) -> str:
        return FORMATS[spec](self.number)


class _List(tuple[str, ...]):
    """`{actions: + }` joins with the text after the colon, and `{actions}` with commas."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return (spec or ", ").join(self)


def _fill(value: Value) -> object:
    match value:
        case int():
            return _Whole(value)
        case Reason():
            return say(value)
        case tuple():
            return _List(say(reason) for reason in value)
        case Fraction():
            return _Fractional(value)
    return value
