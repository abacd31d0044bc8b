"""The chart of a log: its entries grouped into a bounded number of columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models import Count, F, Max, Min, Q

from characters.models import Character, Entry
from characters.models.entry import EntryQuerySet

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


@dataclass
class _Period:
    """One character's entries within one column."""

    worst_pk: int = 0  # the newest of the entries with the highest total
    events: set[str] = field(default_factory=set)


def histories(characters: Sequence[Character], entries: EntryQuerySet, clock: str) -> list[History]:
    """One for each character who has a log, all on the same scales.

    `clock` is the field that orders `entries`. Where a column covers several steps it shows the
    worst moment among them, so that no peak is lost.
    """
    if not characters:
        return []
    events = characters[0].system.events
    periods = _periods(characters, entries, clock, events)
    worst = Entry.objects.in_bulk([period.worst_pk for period in periods.values()])
    scale = max([1, *(entry.total for entry in worst.values())])
    places = sorted({place for _, place in periods})
    width = Fraction(100, max(len(places), LEAST_COLUMNS))
    found = []
    for character in characters:
        columns, fatigue = [], dict[str, int]()
        for number, place in enumerate(places):
            # A column in which nothing happened repeats the fatigue of the one before.
            if period := periods.get((character.pk, place)):
                entry = worst[period.worst_pk]
                fatigue = character.system.read_state(entry.state_json).by_kind(entry.total)
            happened = [name for name in events if period and name in period.events]
            columns.append(Column(number * width, fatigue, _stack(fatigue, scale), happened))
        if fatigue:
            found.append(History(character, columns, width, scale))
    return found


def _periods(
    characters: Sequence[Character], entries: EntryQuerySet, clock: str, events: dict[str, set[str]]
) -> dict[tuple[int, int], _Period]:
    """By character id and column. The database returns one row for each total in a column."""
    span = entries.aggregate(first=Min(clock), last=Max(clock))
    if span["first"] is None:
        return {}
    per_column = (span["last"] - span["first"]) // COLUMNS + 1
    counts = {name: Count("pk", filter=Q(step_json__do__in=dos)) for name, dos in events.items()}
    groups = (
        entries.filter(character__in=characters)
        .standing()
        .values("character", "total", column=(F(clock) - span["first"]) / per_column)
        .annotate(newest=Max("pk"), **counts)
    )
    periods: dict[tuple[int, int], _Period] = {}
    for group in sorted(groups, key=lambda group: group["total"]):
        period = periods.setdefault((group["character"], group["column"]), _Period())
        period.worst_pk = group["newest"]  # the highest total comes last
        period.events.update(name for name in events if group[name])
    return periods


def _stack(fatigue: dict[str, int], scale: int) -> list[Bar]:
    bars, top = [], Fraction(100)
    for kind, points in fatigue.items():
        if points:
            height = Fraction(100 * points, scale)
            top -= height
            bars.append(Bar(kind, top, height))
    return bars
