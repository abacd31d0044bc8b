"""A log boiled down to a fixed number of columns, for a chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import BigIntegerField, Count, F, Max, Min, Q
from django.db.models.functions import Cast

from characters.models import Character, Entry
from characters.models.entry import EntryQuerySet

COLUMNS = 60
_ROOM_FOR_ID = 2**36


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


def histories(characters: Sequence[Character], entries: EntryQuerySet, clock: str) -> list[History]:
    """One for each character who has a log, all on the same scales.

    `clock` is the field that orders `entries`. Where a column covers several steps it shows the
    worst moment among them, so that no peak is lost.
    """
    span = entries.aggregate(first=Min(clock), last=Max(clock))
    if span["first"] is None or not characters:
        return []
    per_column = (span["last"] - span["first"]) // COLUMNS + 1
    events = {
        "fight": ["end_round", *characters[0].system.fights.strikable],
        "march": ["march", "toil"],
        "night": ["sleep"],
    }
    groups = list(
        entries.filter(character__in=characters)
        .standing_steps()
        .values("character", column=(F(clock) - span["first"]) / per_column)
        .annotate(
            # The id rides in the low bits, so that one pass finds the worst entry itself.
            worst=Max(Cast("total", BigIntegerField()) * _ROOM_FOR_ID + F("pk")),
            **{name: Count("pk", filter=Q(step_json__do__in=dos)) for name, dos in events.items()},
        )
    )
    worst = Entry.objects.in_bulk([group["worst"] % _ROOM_FOR_ID for group in groups])
    scale = max([1, *(entry.total for entry in worst.values())])
    places = sorted({group["column"] for group in groups})
    width = Fraction(100, max(len(places), 12))
    found = []
    for character in characters:
        own = {group["column"]: group for group in groups if group["character"] == character.pk}
        columns, fatigue = [], dict[str, int]()
        for number, place in enumerate(places):
            if group := own.get(place):
                fatigue = _by_kind(character, worst[group["worst"] % _ROOM_FOR_ID])
            happened = [name for name in events if group and group[name]]
            columns.append(Column(number * width, fatigue, _stack(fatigue, scale), happened))
        if own:
            found.append(History(character, columns, width, scale))
    return found


def _by_kind(character: Character, entry: Entry) -> dict[str, int]:
    state = character.system.read_state(entry.state_json)
    return {
        "load": entry.total - state.long - state.short,
        "long": state.long,
        "short": state.short,
    }


def _stack(fatigue: dict[str, int], scale: int) -> list[Bar]:
    bars, top = [], Fraction(100)
    for kind, points in fatigue.items():
        if points:
            height = Fraction(100 * points, scale)
            top -= height
            bars.append(Bar(kind, top, height))
    return bars
