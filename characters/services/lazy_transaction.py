"""A transaction around a whole view, which locks nothing until the view starts to write.

On SQLite, `atomic()` takes the database's one write lock at once, so every table would wait while
a password is hashed or a file is read. An execute wrapper therefore holds its BEGIN back. Reads
before the first write see each new commit, as they do on PostgreSQL.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connection, transaction

from characters.services.locking import sqlite_writer

Execute = Callable[[str, Any, bool, dict[str, Any]], Any]


class Writes:
    """An execute wrapper that counts writes, and sends a postponed BEGIN before the first."""

    def __init__(self, locks: ExitStack) -> None:
        self.count = 0  # leaves out those that were rolled back to a savepoint
        self._count_at: dict[str, int] = {}
        self._locks = locks
        self._begin = ""

    def postpone_begin(self, execute: Execute, sql: str, *rest: Any) -> Any:
        if not sql.startswith("BEGIN"):
            return execute(sql, *rest)
        self._begin = sql
        return None

    def __call__(self, execute: Execute, sql: str, params: Any, many: bool, context: Any) -> Any:
        verb = sql.partition(" ")[0]
        # A service's `writing()` shows as a savepoint, and what it reads must be read locked.
        if self._begin and verb != "SELECT":
            self._locks.enter_context(sqlite_writer)
            execute(self._begin, None, False, context)
            self._begin = ""
        result = execute(sql, params, many, context)
        if verb in ("INSERT", "UPDATE", "DELETE"):
            self.count += 1
        elif verb == "SAVEPOINT":
            self._count_at[sql.split()[-1]] = self.count
        elif verb == "ROLLBACK":
            self.count = self._count_at[sql.split()[-1]]
        return result


@contextmanager
def lazy_transaction() -> Iterator[Writes]:
    with ExitStack() as locks, ExitStack() as block:  # the locks are held until after the commit
        writes = Writes(locks)
        with connection.execute_wrapper(writes.postpone_begin):
            block.enter_context(transaction.atomic())
        with connection.execute_wrapper(writes):
            yield writes
