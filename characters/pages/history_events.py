"""What a chart marks under its columns: fights, marches and nights."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

from django.db.models import Case, CharField, F, Max, Min, Q, Value, When
from django.db.models.fields.json import KT

from characters.models.entry import EntryQuerySet
from rules.rolls import RollSkill
from rules.steps import Breather
from rules.system import AnySystem

FIGHT = "fight"
# A roll that takes no action, such as one to listen at a door, is no sign of a fight.
FREE_ROLL = Q(step_json__do=RollSkill.name()) & ~Q(effect_json__prices__has_key="action")


@dataclass(frozen=True)
class Timeline:
    """Divides the values of `clock`, the field that orders a log, into a chart's columns."""

    clock: str
    first: int
    per_column: int

    @property
    def column(self) -> Any:
        return (F(self.clock) - self.first) / self.per_column

    def column_at(self, time: int) -> int:
        return (time - self.first) // self.per_column


class _Sign(IntEnum):
    """What an entry says about fighting. Those of one moment count in this order."""

    GMS_FIGHT = auto()  # anything at all, by a fighter
    OWN_FIGHT = auto()  # an action or a round's end, with no GM counting the rounds
    ASIDE = auto()  # such as a wound or an edit, which may come in the middle of one's own fight
    PEACE = auto()


def events_in(
    entries: EntryQuerySet, system: AnySystem, timeline: Timeline, fights_ended: Iterable[int]
) -> dict[tuple[int, int], set[str]]:
    """By character id and column. `fights_ended` are the times when the GM ended one."""
    events = defaultdict[tuple[int, int], set[str]](set)
    signs = defaultdict[int, list[tuple[int, _Sign]]](list)
    for group in _groups(entries, timeline):
        names = {name for name, steps in system.events.items() if group["do"] in steps}
        events[group["character"], group["column"]] |= names - {FIGHT}
        sign = _sign(group, names, system)
        signs[group["character"]] += [(group["first"], sign), (group["last"], sign)]
    endings = [(time, _Sign.PEACE) for time in fights_ended]
    for character, own in signs.items():
        for start, end in _fights(sorted(own + endings)):
            for column in range(timeline.column_at(start), timeline.column_at(end) + 1):
                events[character, column].add(FIGHT)
    return events


def _groups(entries: EntryQuerySet, timeline: Timeline) -> Any:
    """One row for each kind of entry in a character's column."""
    return entries.values(
        "character",
        column=timeline.column,
        do=Case(When(FREE_ROLL, Value("")), default=KT("step_json__do"), output_field=CharField()),
        is_fighter=Q(fight_round__isnull=False),
        is_party_wide=Q(batch__isnull=False),
    ).annotate(first=Min(timeline.clock), last=Max(timeline.clock))


def _sign(group: dict[str, Any], events: set[str], system: AnySystem) -> _Sign:
    rests = group["do"] in (Breather.name(), *(step.name() for step in system.camp_steps))
    if group["is_fighter"]:  # the breather with which the GM ends a fight has its round too
        return _Sign.PEACE if rests and group["is_party_wide"] else _Sign.GMS_FIGHT
    if FIGHT in events:
        return _Sign.OWN_FIGHT
    return _Sign.PEACE if rests or events or group["is_party_wide"] else _Sign.ASIDE


def _fights(signs: Iterable[tuple[int, _Sign]]) -> Iterator[tuple[int, int]]:
    """The stretches of time from each sign of a fight back to the one before it in that fight."""
    since, going_on = 0, None
    for time, sign in signs:
        if sign in (_Sign.GMS_FIGHT, _Sign.OWN_FIGHT):
            yield since if sign == going_on else time, time
            since, going_on = time, sign
        elif sign == _Sign.PEACE or going_on == _Sign.GMS_FIGHT:
            going_on = None
