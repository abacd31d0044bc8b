"""Importing and deleting in short transactions, which no one sees.

SQLite has one write lock, so every table would wait for a long one. Instead the rows belong to a
*caretaker* meanwhile: a user that no one can sign in as, whose things the access rules therefore
show to no one. An import's last transaction takes them from the caretaker, and a deletion's first
one gives them to it. Whatever it holds when the job ends, however that ends, is cleared away.
"""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import Error as DatabaseFault
from django.db.models import QuerySet
from django.utils import timezone

from characters.models import User
from characters.services import purging, sizes
from characters.services.heavy_work import Busy
from characters.services.lazy_transaction import lazy_transaction
from characters.services.locking import writing
from rules.reasons import Reason, Refused

CUT_OFF_AFTER = timedelta(minutes=10)  # without a transaction

logger = logging.getLogger(__name__)
_appointed: ContextVar[list[User]] = ContextVar("caretakers")


@contextmanager
def clearing_afterwards() -> Iterator[None]:
    """Put it outside the transactions that `appoint` a caretaker. The outermost block clears."""
    if _appointed.get(None) is not None:
        yield
        return
    appointed: list[User] = []
    token = _appointed.set(appointed)
    try:
        yield
    finally:
        _appointed.reset(token)
        for caretaker in appointed:
            _clear_if_possible(caretaker)


def appoint() -> User:
    """A new caretaker, inside `clearing_afterwards`."""
    name = f"caretaker-{secrets.token_hex(12)}"
    with writing():
        caretaker = User._base_manager.create(
            username=name, password=make_password(None), last_at_work=timezone.now()
        )
    _appointed.get().append(caretaker)
    return caretaker


@contextmanager
def at_work(caretaker: User) -> Iterator[None]:
    """One short transaction of an import. It locks nothing until its first write."""
    with lazy_transaction():
        yield
        now = timezone.now()
        still_at_work = _row_of(caretaker).filter(last_at_work__gte=now - CUT_OFF_AFTER)
        if not still_at_work.update(last_at_work=now):  # as when a laptop has slept
            raise Refused(Reason("import.cut_off"))


def clear_cut_off() -> int:
    """Clear away what jobs left when their server stopped. Returns how many there were."""
    with writing():  # waits for a transaction that is about to show that its job is alive
        idle = User._base_manager.filter(last_at_work__lt=timezone.now() - CUT_OFF_AFTER)
        cut_off = list(idle.select_for_update())
    for caretaker in cut_off:
        _clear_if_possible(caretaker)
    return len(cut_off)


def _clear_if_possible(caretaker: User) -> None:
    """The job itself has succeeded or failed by now, and `clear_cut_off` will try again."""
    try:
        if _row_of(caretaker).exists():
            with sizes.turn_for(caretaker):
                purging.purge(caretaker)
    except (Busy, DatabaseFault):
        logger.exception("What was deleted, or not imported, is left to be cleared away later")


def _row_of(caretaker: User) -> QuerySet[User]:
    """By its name: SQLite hands out the id of a row that was rolled back again."""
    return User._base_manager.filter(username=caretaker.username)
