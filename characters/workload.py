"""How much work a request has taken on, so that a large one can be told from an everyday one.

Code that is about to do much says so with `expect`. The unit is about the time of playing one step.
Outside a request, as when a program calls a service, nothing is counted.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.db import connection

LARGE = 1500  # about a third of a second
PER_MEMBER = 6  # of a party: reading the row, and showing it
BELONGINGS_PER_STEP = 10  # items and skills
FEW_MEMBERS = 16  # so many are not worth a query to count their belongings


class TooLarge(BaseException):
    """The request is to start again as a large job. Django would answer an `Exception` with 500."""


@dataclass
class Workload:
    may_start_again: Callable[[], bool]
    depth: int  # of the atomic blocks around the request, which no new start would roll back
    steps: int = 0
    has_saved: bool = False


_current: ContextVar[Workload | None] = ContextVar("workload", default=None)


@contextmanager
def counting(may_start_again: Callable[[], bool]) -> Iterator[None]:
    token = _current.set(Workload(may_start_again, len(connection.atomic_blocks)))
    try:
        yield
    finally:
        _current.reset(token)


def expect(steps: int) -> None:
    """Call it before the work. It may raise `TooLarge`."""
    if workload := _current.get():
        workload.steps += steps
        if workload.steps > LARGE and not workload.has_saved and workload.may_start_again():
            raise TooLarge


def expect_members(count: int, belongings: Callable[[int], int]) -> None:
    """`belongings` counts their items and skills, and may stop at the number that it is given."""
    expect(count * PER_MEMBER)
    if count > FEW_MEMBERS and _current.get():
        expect(belongings(LARGE * BELONGINGS_PER_STEP) // BELONGINGS_PER_STEP)


def note_written() -> None:
    """After an atomic block. If it was the request's outermost, starting again would repeat it."""
    workload = _current.get()
    if workload and len(connection.atomic_blocks) == workload.depth:
        workload.has_saved = True
