"""The invariants of a log, which `verify` and imports check."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.models import Entry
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


def first_fault(links: Iterable[Link]) -> tuple[int, Reason] | None:
    """The first entry that does not follow from those before it, and why."""
    log: list[Link] = []
    standing: set[int] = set()
    for link in links:
        if code := _fault(link, log, standing):
            return link.sequence, Reason(f"verify.{code}")
        log.append(link)
        standing.discard(link.undoes or 0)
        if link.kind == Entry.Kind.STEP:
            standing.add(link.sequence)
    return None


def _fault(link: Link, log: list[Link], standing: set[int]) -> str | None:
    if link.sequence != len(log) + 1:
        return "gap"
    before, state = log[-1].state if log else Counters(), link.state
    changed = before.short + link.effect.short, before.long + link.effect.long
    if changed != (state.short, state.long) or link.total < state.short + state.long:
        return "state"
    if link.undoes is not None and link.undoes not in standing:
        return "pointer"
    if link.kind != Entry.Kind.UNDO:
        target = link.sequence if link.kind == Entry.Kind.STEP else None
        return None if link.undo_target == target else "pointer"
    if link.undoes is None:
        return "pointer"
    earlier = log[link.undoes - 2] if link.undoes > 1 else None
    if state != (earlier.state if earlier else type(state)()):
        return "state"
    return None if link.undo_target == (earlier.undo_target if earlier else None) else "pointer"


def batch_follows(
    sequence: int, undo_target: int | None, undoes: int | None, undone: set[int | None]
) -> bool:
    """Whether a batch points only at earlier batches that are not undone, or at itself."""
    points_ahead = (undo_target or 0) > sequence or (undoes or 0) >= sequence
    return not (points_ahead or undone & {undo_target, undoes} - {None})
