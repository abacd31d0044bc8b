"""Changing any number of rows a few to each transaction, so that no tap waits for them all."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import QuerySet

from characters.services.locking import writing

ROWS_AT_ONCE = 2000


def delete(rows: QuerySet[Any], *, at_once: int | None = None) -> int:
    """Returns how many rows went, with those that went along."""
    return _change(rows, lambda some: some.only("pk").delete()[0], at_once or ROWS_AT_ONCE)


def update(rows: QuerySet[Any], **values: object) -> int:
    """The `values` must take a row out of `rows`, or this never ends."""
    return _change(rows, lambda some: some.update(**values), ROWS_AT_ONCE)


def lots(rows: QuerySet[Any], at_once: int) -> Iterator[QuerySet[Any]]:
    """The caller takes each lot out of `rows`. Looking for the next lets others have the lock."""
    while pks := list(rows.order_by().values_list("pk", flat=True)[:at_once]):
        yield rows.model._base_manager.filter(pk__in=pks)


def _change(rows: QuerySet[Any], change: Callable[[QuerySet[Any]], int], at_once: int) -> int:
    changed = 0
    for some in lots(rows, at_once):
        with writing():
            changed += change(some)
    return changed
