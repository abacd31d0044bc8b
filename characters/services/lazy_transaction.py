"""A transaction around a whole view, which locks nothing until the view starts to write.

On SQLite, `atomic()` takes the database's one write lock at once, so every table would wait while
a password is hashed or a file is read. An execute wrapper therefore holds its BEGIN back. Reads
before the first write see each new commit, as they do on PostgreSQL.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from django.db import connection, transaction

from characters.services.late_locks import Execute
from characters.services.locking import sqlite_writer


class Writes:
    """An execute wrapper that counts writes, and sends a postponed BEGIN before the first."""

    def __init__(self, held: ExitStack) -> None:
        """`held` is given the transaction and its lock, and ends them."""
        self.count = 0  # leaves out those that were rolled back to a savepoint
        self._count_at: dict[str, int] = {}
        self._held = held

    def open(self) -> None:
        self._begin = ""
        self._locks = self._held.enter_context(ExitStack())  # first in, so held past the commit
        is_outermost = not connection.in_atomic_block
        with connection.execute_wrapper(self._postpone_begin) if is_outermost else nullcontext():
            self._held.enter_context(transaction.atomic())
        self._held.enter_context(connection.execute_wrapper(self))

    def commit(self) -> None:
        self._held.close()

    def _postpone_begin(self, execute: Execute, sql: str, *rest: Any) -> Any:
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
    with ExitStack() as held:
        writes = Writes(held)
        writes.open()
        yield writes


@contextmanager
def between_transactions() -> Iterator[None]:
    """For a view whose work is too long for one transaction, and which has written nothing yet.

    The block's own transactions each commit. The view's transaction begins again after it.
    """
    lazy = [each for each in connection.execute_wrappers if isinstance(each, Writes)]
    if len(lazy) != 1 or lazy[0].count:  # it is the caller's wish that all be one transaction
        yield
        return
    lazy[0].commit()
    try:
        yield
    finally:
        lazy[0].open()
