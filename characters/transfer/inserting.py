"""Inserting any number of an import's rows, a few to each transaction."""

from array import array
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Model
from pydantic_core import to_json

from characters.models import User
from characters.services.caretakers import at_work

ROWS_AT_ONCE = 500
BYTES_AT_ONCE = 2**20  # of JSON, since one row can hold much


def insert_in_parts(caretaker: User, rows: Iterable[Model]) -> Sequence[int]:
    """Returns their ids, which rise in the same order."""
    ids = array("q")
    for part in _parts(rows):
        with at_work(caretaker):
            ids.extend(row.pk for row in type(part[0])._base_manager.bulk_create(part))
    return ids


def _parts(rows: Iterable[Model]) -> Iterator[list[Model]]:
    part, size = [], 0
    for row in rows:
        part.append(row)
        size += len(to_json([data for name, data in vars(row).items() if name.endswith("_json")]))
        if len(part) == ROWS_AT_ONCE or size > BYTES_AT_ONCE:
            yield part
            part, size = [], 0
    if part:
        yield part
