"""A three-way merge of one field: what a form showed, what was typed, and what is saved now.

A field's value is a list of cells. Most fields have one, and a table has one for each number.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Cell:
    """Two cells are equal if they mean the same, as `0,5` and `1/2` do."""

    text: str = field(compare=False)
    digest: str

    @staticmethod
    def of(text: str, meaning: object) -> "Cell":
        return Cell(text, hashlib.sha256(repr(meaning).encode()).hexdigest()[:12])


@dataclass(frozen=True)
class Merged:
    """Where there is a conflict, `cells` has what was typed."""

    cells: Sequence[Cell]
    has_conflict: bool = False


def merge_cells(shown: Sequence[str], typed: Sequence[Cell], saved: Sequence[Cell]) -> Merged:
    """`shown` has digests. If rows have come or gone, cells cannot be paired, so all are one."""
    if not len(shown) == len(typed) == len(saved):
        return _merge_as_one(shown, typed, saved)
    each = [_merge_as_one([a], [b], [c]) for a, b, c in zip(shown, typed, saved, strict=True)]
    return Merged([one.cells[0] for one in each], any(one.has_conflict for one in each))


def merge_ticks(shown: Sequence[str], typed: Sequence[Cell], saved: Sequence[Cell]) -> Merged:
    """What is saved, with the boxes that the user ticked and without those that they cleared."""
    kept = [cell for cell in saved if cell in typed or cell.digest not in shown]
    added = [cell for cell in typed if cell not in saved and cell.digest not in shown]
    return Merged(kept + added)


def digests(cells: Sequence[Cell]) -> list[str]:
    return [cell.digest for cell in cells]


def _merge_as_one(shown: Sequence[str], typed: Sequence[Cell], saved: Sequence[Cell]) -> Merged:
    if digests(typed) == list(shown):
        return Merged(saved)
    return Merged(typed, has_conflict=digests(saved) not in (list(shown), digests(typed)))
