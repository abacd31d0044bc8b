"""A transaction that works first and locks last, for a request that has much to work out.

Inside it, `locked_party` and `locked_character` only note the version that they have read. The
locks are taken at the first write, and if a version has moved by then, nothing is written. That is
later than in a `lazy_transaction`, which locks as soon as a service begins to read what it changes.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction

Execute = Callable[[str, Any, bool, dict[str, Any]], Any]

_LOCKS_ROWS = re.compile(r" FOR (NO KEY )?UPDATE")


class Overtaken(BaseException):
    """What the work was based on has changed. Django would answer an `Exception` with 500."""


class LateLocks:
    """An execute wrapper that holds back BEGIN and savepoints until there is something to write."""

    def __init__(self, lock_database: Callable[[], object]) -> None:
        self.are_taken = False
        self._lock_database = lock_database
        self._openings: list[str] = []  # the statements that began the blocks that are still open
        self._checks: list[Callable[[], bool]] = []

    def rely_on(self, lock_and_check: Callable[[], bool]) -> None:
        """It is called before the first write, and says whether what was read still holds."""
        self._checks.append(lock_and_check)

    def take(self) -> None:
        self.are_taken = True
        self._lock_database()
        with connection.cursor() as cursor:
            for opening in self._openings:
                cursor.execute(opening)
        if not all(check() for check in self._checks):
            raise Overtaken

    def __call__(self, execute: Execute, sql: str, *rest: Any) -> Any:
        verb = sql.partition(" ")[0]
        # A row that is locked before its party could deadlock with a tap.
        if self.are_taken or (verb == "SELECT" and not _LOCKS_ROWS.search(sql)):
            return execute(sql, *rest)
        if verb in ("BEGIN", "SAVEPOINT"):
            self._openings.append(sql)
        elif verb == "RELEASE":
            self._openings.pop()
        elif verb != "ROLLBACK":  # to a savepoint, and there is nothing to take back
            self.take()
            return execute(sql, *rest)
        return None


_current: ContextVar[LateLocks | None] = ContextVar("late_locks", default=None)


@contextmanager
def locking_late(database_lock: AbstractContextManager[object]) -> Iterator[None]:
    with ExitStack() as held:  # until after the commit
        locks = LateLocks(lambda: held.enter_context(database_lock))
        token = _current.set(locks)
        try:
            with connection.execute_wrapper(locks), transaction.atomic():
                yield
        finally:
            _current.reset(token)


def not_yet_taken() -> LateLocks | None:
    locks = _current.get()
    return locks if locks and not locks.are_taken else None
