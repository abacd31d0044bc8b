"""The board's log: short lines, folded by round and day.

A party's version orders its log, so a fold is a range of versions.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.models import Batch, Entry, Party, gm_line
from characters.models.table import Table
from characters.pages import log_lines
from characters.pages.log_lines import LogLine
from characters.services.batches import Scene
from rules.effect import Effect
from rules.wording import say

OPEN_FOLDS, CLOSED_FOLDS = 2, 4
MOST_BATCHES = 30  # how far back the folds reach
MOST_LINES = 16  # in the open folds together, which fills a laptop's screen
MOST_LINES_ON_DEMAND = 100


@dataclass(frozen=True)
class Period:
    """A round of a fight, or a stretch of a day with no fight."""

    day: int
    round: int | None
    start: int
    end: int  # the first version after it


@dataclass(frozen=True)
class Fold:
    title: str
    start: int
    is_open: bool
    unloaded: range  # the versions whose lines are fetched only when someone asks for them
    lines: list[LogLine] = field(default_factory=list)
    is_on_page: bool = False  # a page that has this fold keeps it as it is


def folds(party: Party) -> list[Fold]:
    """Newest first."""
    batches = _batches(party, 0, party.version, MOST_BATCHES)
    periods = _periods(party, batches)
    recent = periods[:OPEN_FOLDS]
    lines, reach = _lines(party, batches, recent[-1].start, party.version, MOST_LINES)
    opened = [
        Fold(
            _title([period]),
            period.start,
            is_open=True,
            lines=[line for line in lines if period.start <= line.version < period.end],
            unloaded=range(period.start, min(period.end, reach)),
        )
        for period in recent
    ]
    return opened + _closed_folds(periods, batches)


def folds_after_round(party: Party) -> list[Fold]:
    """For a page that has the lines of the round that has just ended. The new round has none."""
    batches = _batches(party, 0, party.version, MOST_BATCHES)
    periods = _periods(party, batches)
    opened = [
        Fold(_title([each]), each.start, True, range(each.start, each.end), is_on_page=True)
        for each in periods[:OPEN_FOLDS]
    ]
    return opened + _closed_folds(periods, batches)


def lines_of_round_end(scene: Scene) -> list[LogLine]:
    """As `EntryQuerySet.worth_a_line` would choose them, from entries that are already loaded."""
    party = scene.party
    return [
        log_lines.of_batch(party.latest, undone=False),
        *(
            log_lines.of_entry(fighter.latest, party.system, who=fighter.name)
            for fighter in scene.fighters
            if fighter.latest and fighter.latest.effect.penalty
        ),
    ]


def lines_between(party: Party, start: int, end: int) -> tuple[list[LogLine], range]:
    """The newest lines of a range of versions, and the range that is still to be loaded."""
    batches = _batches(party, start, end, MOST_LINES_ON_DEMAND)
    oldest = batches[-1].party_version if len(batches) == MOST_LINES_ON_DEMAND else start
    lines, reach = _lines(party, batches, oldest, end, MOST_LINES_ON_DEMAND)
    return lines, range(start, reach)


def is_end_of_round(party: Party, versions: range) -> bool:
    batch = party.latest
    if batch is None or list(versions[:2]) != [batch.party_version]:
        return False
    return batch.effect.title.code in ("fight.round_ended", "fight.rounds_ended")


def taps_among(scene: Scene, versions: range) -> list[Entry]:
    """Newest first, or none if anything but steps of present members has happened too."""
    party = scene.party
    if len(versions) > MOST_LINES or (party.latest and party.latest.party_version in versions):
        return []
    newest = (member.latest for member in scene.characters if member.latest)
    entries = [
        each for each in newest if each.party_id == party.pk and each.party_version in versions
    ]
    # Each request raises the version by one, and a tap adds one entry.
    if 0 < len(entries) < len(versions):  # someone may have tapped twice
        entries = list(Entry.objects.newest_in(party, versions.start, versions.stop).for_log())
    members = {member.pk for member in scene.characters}
    are_taps = all(
        each.kind == Entry.Kind.STEP and each.character_id in members for each in entries
    )
    if len(entries) != len(versions) or not are_taps:
        return []
    return sorted(entries, key=lambda entry: entry.party_version or 0, reverse=True)


def _batches(party: Party, start: int, end: int, most: int) -> list[Any]:
    """As named tuples, which are much quicker to make than models."""
    batches = Batch.objects.newest_in(party, start, end).with_undone()
    columns = ("sequence", "party_version", "table_json", "effect_json", "undoes", "undone")
    return list(batches.values_list(*columns, named=True)[:most])


def _periods(party: Party, batches: Sequence[Any]) -> list[Period]:
    """A batch belongs to the period that it ends, and stores the table of the one that follows."""
    tables = [(_start_after(each), Table.parse(each.table_json)) for each in _standing(batches)]
    if len(batches) < MOST_BATCHES:
        tables.append((0, Table()))
    elif not tables:  # every batch within reach has been undone
        tables.append((batches[-1].party_version, party.table))
    periods: list[Period] = []
    end = party.version
    for start, table in tables:
        period = Period(table.day, table.fight.round if table.fight else None, start, end)
        if periods and (periods[-1].day, periods[-1].round) == (period.day, period.round):
            periods[-1] = replace(periods[-1], start=start)
        else:
            periods.append(period)
        end = start
    return periods


def _start_after(batch: Any) -> int:
    """A march that ends a broken night is the first thing in the new day."""
    is_setting_off = batch.effect_json["title"]["code"] == "camp.broken_for"
    return int(batch.party_version) + (0 if is_setting_off else 1)


def _standing(newest_first: Iterable[Any]) -> Iterator[Any]:
    """Without what an Undo has gone back past, so that a round ended by mistake stays one fold."""
    back_to = None
    for batch in newest_first:
        if back_to is None or batch.sequence < back_to:
            back_to = batch.undoes
            if back_to is None:
                yield batch


def _closed_folds(periods: Sequence[Period], batches: Sequence[Any]) -> list[Fold]:
    """For all but the newest periods. A fight's rounds share one fold."""
    folds: list[Fold] = []
    earlier = periods[OPEN_FOLDS:]
    for _day, group in groupby(earlier, lambda period: (period.day, period.round is None)):
        run = list(group)
        versions, title = range(run[-1].start, run[0].end), _title(run)
        if run[0].round is None:
            title = _with_events(
                title, [b for b in _standing(batches) if b.party_version in versions]
            )
        elif folds or periods[OPEN_FOLDS - 1].round is None:  # the fight has no open fold
            count = run[0].round
            title = ngettext("Fight: %(count)s round", "Fight: %(count)s rounds", count)
            title %= {"count": count}
        folds.append(Fold(title, versions.start, is_open=False, unloaded=versions))
    return folds[:CLOSED_FOLDS]


def _with_events(day: str, newest_first: Sequence[Any]) -> str:
    """Names what the party did together. A fight has a fold of its own."""
    titles = [Effect.parse(batch.effect_json).title for batch in reversed(newest_first)]
    titles = [title for title in titles if not gm_line.is_line(title)]
    events = [say(title) for title in titles if not title.code.startswith("fight.")]
    if events and events[0].startswith(f"{day}:"):  # a planned day names itself
        return ", ".join(events)
    return f"{day} · {', '.join(events)}" if events else day


def _title(periods: Sequence[Period]) -> str:
    rounds = sorted(period.round for period in periods if period.round)
    if not rounds:
        return _("Day %(day)s") % {"day": periods[0].day}
    if rounds[0] == rounds[-1]:
        return _("Round %(number)s") % {"number": rounds[0]}
    return _("Rounds %(first)s to %(last)s") % {"first": rounds[0], "last": rounds[-1]}


def _lines(
    party: Party, batches: Iterable[Any], start: int, end: int, most: int
) -> tuple[list[LogLine], int]:
    """Newest first, and the version that they reach back to, which is `start` if they all fit."""
    rows: Any = Entry.objects.newest_in(party, start, end).worth_a_line()
    rows = rows.with_undone().with_names().for_log()
    entries, reach = list(rows[:most]), start
    if len(entries) == most:
        last = entries[-1]
        reach = last.party_version
        if last.batch_id:  # a party-wide action is shown whole
            entries += rows.filter(party_version=reach, pk__gt=last.pk)
    lines = [
        *(
            log_lines.of_batch(batch, undone=batch.undone)
            for batch in batches
            if batch.party_version >= reach
        ),
        *log_lines.of_members(entries, party.system),
    ]
    # The sort is stable, so a batch stays above what it did to each character.
    return sorted(lines, key=lambda line: -line.version), reach
