"""The invariants of a log, which `verify` and imports check."""

import json
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Self

from characters.models import Entry
from characters.models.entry import FIRST_FORMAT
from rules.counters import Counters
from rules.effect import Effect
from rules.reasons import Reason

# What parsing raises on JSON of the wrong shape.
UNREADABLE = (ValueError, LookupError, TypeError, ArithmeticError, AttributeError)


@dataclass(frozen=True, slots=True)
class Link:
    """The part of an entry that ties it to the others."""

    sequence: int
    kind: str
    effect: Effect
    state: Counters
    total: int
    undo_target: int | None
    undoes: int | None
    format: int = FIRST_FORMAT
    strikes: int | None = None
    redoes: int | None = None
    place: int | None = None

    @classmethod
    def of(cls, entry: Any, sequence: int, effect: Effect, state: Counters) -> Self:
        """`entry` is a stored one or one in an export file, whose other fields have these names."""
        return cls(
            sequence,
            entry.kind,
            effect,
            state,
            entry.total,
            entry.undo_target,
            entry.undoes,
            entry.format,
            entry.strikes,
            entry.redoes,
            entry.place,
        )


def first_fault(links: Iterable[Link]) -> tuple[int, Reason] | None:
    """The first entry that does not follow from those before it, and why."""
    chain = Chain()
    for link in links:
        if fault := chain.add(link):
            return link.sequence, fault
    return None


class Chain:
    """A log so far. It may be very long, so of all but the last link it keeps a few bytes."""

    def __init__(self) -> None:
        self._last: Link | None = None
        # By sequence number. Place 0 is for before the first entry.
        self._state_hashes, self._undo_targets = array("q", [0]), array("q", [0])
        self._standing: dict[int, None] = {}  # an ordered set of what Undo can reach

    def __len__(self) -> int:
        return self._last.sequence if self._last else 0

    def add(self, link: Link) -> Reason | None:
        """Returns why it does not follow, if it does not."""
        if link.sequence != len(self) + 1:
            return Reason("verify.gap")
        if not self._state_follows(link):
            return Reason("verify.state")
        if not self._points_back(link) or link.undo_target != self._target(link):
            return Reason("verify.pointer")
        self._last = link
        self._state_hashes.append(_hash(link.state))
        self._undo_targets.append(link.undo_target or 0)
        self._standing.pop(link.undoes or 0, None)
        if link.kind in Entry.UNDOABLE:
            self._standing[link.sequence] = None
        elif link.kind == Entry.Kind.PARTY:
            self._standing.clear()
        return None

    def _state_follows(self, link: Link) -> bool:
        last, state = self._last, link.state
        before = last.state if last else Counters()
        changed = before.short + link.effect.short, before.long + link.effect.long
        if changed != (state.short, state.long) or link.total < state.short + state.long:
            return False
        if last is None:
            return True
        has_no_gap = FIRST_FORMAT not in (link.format, last.format)
        if has_no_gap and link.total != last.total + link.effect.total:
            return False
        if link.kind != Entry.Kind.UNDO or not link.undoes or link.undoes > len(self):
            return True
        # An Undo that had later steps to play again does not return to a state that was stored.
        if link.format > FIRST_FORMAT and (link.undoes < len(self) or last.format == FIRST_FORMAT):
            return True
        if link.undoes == 1:
            return state == type(state)()
        return _hash(state) == self._state_hashes[link.undoes - 1]

    def _points_back(self, link: Link) -> bool:
        if any((sequence or 0) > len(self) for sequence in (link.strikes, link.redoes, link.place)):
            return False
        if link.undoes is None:
            return link.kind != Entry.Kind.UNDO
        return link.undoes in self._standing

    def _target(self, link: Link) -> int | None:
        """What the link's `undo_target` should be."""
        if link.kind in Entry.UNDOABLE:
            return link.sequence
        if link.kind == Entry.Kind.PARTY:
            return None
        if link.format == FIRST_FORMAT and link.undoes:
            return self._undo_targets[link.undoes - 1] or None
        return next((each for each in reversed(self._standing) if each != link.undoes), None)


def _hash(state: Counters) -> int:
    """By way of JSON, since a state may hold a dict."""
    return hash(json.dumps(state, sort_keys=True, default=_plain))


def _plain(value: object) -> object:
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    return str(value)


def batch_follows(
    sequence: int, undo_target: int | None, undoes: int | None, undone: set[int | None]
) -> bool:
    """Whether a batch points only at earlier batches that are not undone, or at itself."""
    points_ahead = (undo_target or 0) > sequence or (undoes or 0) >= sequence
    return not (points_ahead or undone & {undo_target, undoes} - {None})
