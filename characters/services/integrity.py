"""The invariants of a log, which `verify` and imports check."""

from collections.abc import Iterable
from dataclasses import dataclass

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


def first_fault(links: Iterable[Link]) -> tuple[int, Reason] | None:
    """The first entry that does not follow from those before it, and why."""
    log: list[Link] = []
    standing: dict[int, None] = {}  # an ordered set of what Undo can reach
    for link in links:
        if code := _fault(link, log, standing):
            return link.sequence, Reason(f"verify.{code}")
        log.append(link)
        standing.pop(link.undoes or 0, None)
        if link.kind in Entry.UNDOABLE:
            standing[link.sequence] = None
        elif link.kind == Entry.Kind.PARTY:
            standing.clear()
    return None


def _fault(link: Link, log: list[Link], standing: dict[int, None]) -> str | None:
    if link.sequence != len(log) + 1:
        return "gap"
    if not _state_follows(link, log):
        return "state"
    if not _points_back(link, log, standing) or link.undo_target != _target(link, log, standing):
        return "pointer"
    return None


def _state_follows(link: Link, log: list[Link]) -> bool:
    before, state = log[-1].state if log else Counters(), link.state
    changed = before.short + link.effect.short, before.long + link.effect.long
    if changed != (state.short, state.long) or link.total < state.short + state.long:
        return False
    has_no_gap = log and FIRST_FORMAT not in (link.format, log[-1].format)
    if has_no_gap and link.total != log[-1].total + link.effect.total:
        return False
    if link.kind != Entry.Kind.UNDO or not link.undoes or link.undoes > len(log):
        return True
    # An Undo that had later steps to play again does not return to a state that was stored.
    if link.format > FIRST_FORMAT and (link.undoes < len(log) or log[-1].format == FIRST_FORMAT):
        return True
    return state == (log[link.undoes - 2].state if link.undoes > 1 else type(state)())


def _points_back(link: Link, log: list[Link], standing: dict[int, None]) -> bool:
    if any((sequence or 0) > len(log) for sequence in (link.strikes, link.redoes, link.place)):
        return False
    if link.undoes is None:
        return link.kind != Entry.Kind.UNDO
    return link.undoes in standing


def _target(link: Link, log: list[Link], standing: dict[int, None]) -> int | None:
    """What the link's `undo_target` should be."""
    if link.kind in Entry.UNDOABLE:
        return link.sequence
    if link.kind == Entry.Kind.PARTY:
        return None
    if link.format == FIRST_FORMAT and link.undoes:
        return log[link.undoes - 2].undo_target if link.undoes > 1 else None
    return next((sequence for sequence in reversed(standing) if sequence != link.undoes), None)


def batch_follows(
    sequence: int, undo_target: int | None, undoes: int | None, undone: set[int | None]
) -> bool:
    """Whether a batch points only at earlier batches that are not undone, or at itself."""
    points_ahead = (undo_target or 0) > sequence or (undoes or 0) >= sequence
    return not (points_ahead or undone & {undo_target, undoes} - {None})
