"""The chart of a log: its entries grouped into a bounded number of columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Max, Min

from characters.models import Character, Entry
from characters.models.entry import EntryQuerySet
from characters.pages.history_events import Timeline, events_in

COLUMNS = 60
LEAST_COLUMNS = 12  # a short log leaves room for this many, so that its bars stay narrow


@dataclass(frozen=True)
class Bar:
    kind: str
    top: Fraction  # in percent of the chart's height
    height: Fraction


@dataclass(frozen=True)
class Column:
    left: Fraction
    fatigue: dict[str, int]
    bars: list[Bar]
    events: list[str]

    @property
    def total(self) -> int:
        return sum(self.fatigue.values())


@dataclass(frozen=True)
class History:
    character: Character
    columns: list[Column]
    width: Fraction
    scale: int

    @property
    def peak(self) -> int:
        return max(column.total for column in self.columns)


def histories(
    characters: Sequence[Character],
    entries: EntryQuerySet,
    clock: str,
    fights_ended: Iterable[int] = (),
) -> list[History]:
    """One for each character who has a log, all on the same scales.

    `clock` is the field that orders `entries`, and `fights_ended` are values of it. Where a column
    covers several steps it shows the worst moment among them, so that no peak is lost.
    """
    span = entries.aggregate(first=Min(clock), last=Max(clock))
    if not characters or span["first"] is None:
        return []
    timeline = Timeline(clock, span["first"], (span["last"] - span["first"]) // COLUMNS + 1)
    system, charted = characters[0].system, entries.filter(character__in=characters).standing()
    worst = _worst_moments(charted, timeline)
    events = events_in(charted, system, timeline, fights_ended)
    scale = max([1, *(entry.total for entry in worst.values())])
    places = sorted({place for _, place in worst})
    width = Fraction(100, max(len(places), LEAST_COLUMNS))
    found = []
    for character in characters:
        columns, fatigue = [], dict[str, int]()
        for number, place in enumerate(places):
            # A column in which nothing happened repeats the fatigue of the one before.
            if entry := worst.get((character.pk, place)):
                fatigue = system.read_state(entry.state_json).by_kind(entry.total)
            marked = events.get((character.pk, place), set())
            happened = [name for name in system.events if name in marked]
            columns.append(Column(number * width, fatigue, _stack(fatigue, scale), happened))
        if fatigue:
            found.append(History(character, columns, width, scale))
    return found


def _worst_moments(entries: EntryQuerySet, timeline: Timeline) -> dict[tuple[int, int], Entry]:
    """By character id and column, the newest of the entries with the highest total."""
    groups = entries.values("character", "total", column=timeline.column).annotate(newest=Max("pk"))
    pks = {
        (group["character"], group["column"]): group["newest"]
        for group in sorted(groups, key=lambda group: group["total"])  # the highest comes last
    }
    found = Entry.objects.in_bulk(pks.values())
    return {place: found[pk] for place, pk in pks.items()}


def _stack(fatigue: dict[str, int], scale: int) -> list[Bar]:
    bars, top = [], Fraction(100)
    for kind, points in fatigue.items():
        if points:
            height = Fraction(100 * points, scale)
            top -= height
            bars.append(Bar(kind, top, height))
    return bars
