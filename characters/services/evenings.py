"""A party's log, parted into evenings of play. Nothing here reads more than a fixed amount."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Max, Q, TextField
from django.db.models.functions import Cast, Length

from characters.models import Batch, Entry, Party
from characters.models.table import Table

GAP = timedelta(hours=6)
MOST_LINES = 5000  # a longer evening is given in parts
LINES_AT_ONCE = 1000
LINE_BYTES = 2000  # a line that is longer, as with hundreds of dice, counts as several


@dataclass(frozen=True)
class Evening:
    versions: range  # the party's
    ended: datetime
    lines: int
    is_cut: bool = False  # it began before these versions


def before(party: Party, end: int) -> Iterator[Evening]:
    """Those before the party's version `end`, newest first. The log is read as they are taken."""
    lines = heapq.merge(_times(party.entries, end), _times(party.batches, end), reverse=True)
    if (newest := next(lines, None)) is None:
        return
    (start, began, count), ended = newest, newest[1]
    for version, time, weight in lines:
        has_gap = began - time >= GAP
        if version < start and (has_gap or count >= MOST_LINES):
            yield Evening(range(start, end), ended, count, is_cut=not has_gap)
            end, ended, count = start, time, 0
        start, began, count = version, time, count + weight
    yield Evening(range(start, end), ended, count)


def any_before(party: Party, end: int) -> bool:
    logs = party.entries, party.batches
    return any(log.filter(party_version__lt=end).exists() for log in logs)


def _times(log: Any, end: int) -> Iterator[tuple[int, datetime, int]]:
    """The version and time of each entry or batch, newest first, and how many lines it is."""
    weight = 1 + Length(Cast("effect_json", TextField())) / LINE_BYTES
    newest_first = log.order_by("-party_version").values_list("party_version", "created", weight)
    while rows := list(newest_first.filter(party_version__lt=end)[:LINES_AT_ONCE]):
        yield from rows
        if len(rows) < LINES_AT_ONCE:
            return
        end = rows[-1][0]


def actions(party: Party, evening: Evening) -> tuple[Table, list[Batch]]:
    """The table that the evening began with, and its party-wide actions that stand, in order.

    What Undo skips, such as a secret roll, is no action: it changes nothing on the table.
    """
    batches: Any = party.batches.with_undone()
    standing = batches.filter(undone=False, undo_target=F("sequence")).order_by("party_version")
    start, end = evening.versions.start, evening.versions.stop
    earlier = standing.filter(party_version__lt=start).last()
    table = Table.parse(earlier.table_json) if earlier else Table()
    return table, list(standing.filter(party_version__gte=start, party_version__lt=end))


def steps(party: Party, evening: Evening, names: tuple[str, ...]) -> list[Any]:
    """The standing steps of these names, and the edits that moved gear, in order, as named tuples.

    A stub has forgotten its steps, so all of its own are among them.
    """
    entries: Any = _entries(party, evening).standing().with_struck()
    is_named = Q(kind=Entry.Kind.STEP) & (Q(step_json__do__in=names) | Q(step_json__isnull=True))
    named = entries.filter(is_named | Q(exchange_json__isnull=False), struck=False)
    # These are most of a fight's entries, and its batches say as much.
    named = named.exclude(step_json__do="end_round", step_json__isnull=False, batch__isnull=False)
    columns = ("party_version", "created", "character_id", "sequence", "batch_id", "fight_round")
    rows = named.values_list(*columns, "step_json", "effect_json", "exchange_json", named=True)
    return list(rows.order_by("party_version", "pk"))


def last_entries(party: Party, evening: Evening) -> list[Entry]:
    """Each character's last, with the state that the evening left them in."""
    by_character = _entries(party, evening).order_by().values("character")
    last = by_character.annotate(last=Max("pk")).values("last")
    return list(Entry.objects.filter(pk__in=last).order_by("character"))


def _entries(party: Party, evening: Evening) -> Any:
    return Entry.objects.newest_in(party, evening.versions.start, evening.versions.stop)
