"""An evening's log, gathered into a few episodes: stretches of road, fights and the GM's lines."""

import heapq
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

from characters.models import Batch, Party, gm_line
from characters.models.exchange import parse_exchange
from characters.models.table import Fight, Table
from characters.pages.recap_cast import Cast
from characters.pages.recap_episodes import (
    RIVER,
    Battle,
    Deed,
    Episode,
    Haul,
    Skirmish,
    Stretch,
    Written,
)
from characters.services import evenings
from characters.services.cancelled_wounds import CancelledWounds
from characters.services.evenings import Evening
from rules.holdings import PILE, Exchange

ON_THE_ROAD = ("march", "toil", "sleep", "rest_days")
IN_A_FIGHT = ("end_round", "hurt", "go_down")


class Story:
    """It has nothing about anyone outside the cast, and no line that its reader may not read."""

    def __init__(self, party: Party, evening: Evening, cast: Cast) -> None:
        self._cast, self._episodes = cast, list[Episode]()
        self._stretch: Stretch | None = None  # the latest
        self._battle: Battle | None = None  # the GM's, while it lasts
        self._skirmish: Skirmish | None = None  # the latest
        self._haul = Haul()  # one for the evening, told last, so that it parts no stretch
        self._touched: dict[int, list[tuple[int, datetime]]] = defaultdict(list)
        self._table, batches = evenings.actions(party, evening)
        steps = evenings.steps(party, evening, (*ON_THE_ROAD, *IN_A_FIGHT, "breather"))
        tables = {batch.pk: Table.parse(batch.table_json) for batch in batches}
        fights = [table.fight for table in (self._table, *tables.values()) if table.fight]
        fighters = chain.from_iterable(fight.fighters for fight in fights)
        cast.look_up({*fighters, *(step.character_id for step in steps)})
        self._table = self._as_known(self._table)
        npcs = {step.character_id for step in steps if cast.is_npc(step.character_id)}
        cancelled = CancelledWounds(party.pk, npcs, evening.versions.start)

        version = attrgetter("party_version")
        for _version, group in groupby(heapq.merge(batches, steps, key=version), version):
            rows: list[Any] = list(group)
            self._now = self._table.day, rows[0].created
            batch = rows.pop(0) if isinstance(rows[0], Batch) else None
            for moved in (row.exchange_json for row in (batch, *rows) if row and row.exchange_json):
                self._note_haul(parse_exchange(moved))
            deeds = [
                Deed.of(row, cancelled.damage_in(row.character_id, row.sequence))
                for row in rows
                if row.character_id in cast and not row.exchange_json
            ]
            if batch:
                self._take_action(batch, self._as_known(tables[batch.pk]), deeds)
            else:
                for deed in deeds:
                    self._take_own(deed)

    @property
    def episodes(self) -> list[Episode]:
        told = [episode for episode in self._episodes if self._is_told(episode)]
        return [*told, self._haul] if self._haul.taken else told

    @property
    def moments(self) -> list[tuple[int, datetime]]:
        """The party's day and the time of all that is told, in order of time."""
        moments = (moment for each in self.episodes for moment in self._touched[id(each)])
        return sorted(moments, key=lambda moment: moment[1])

    def _as_known(self, table: Table) -> Table:
        """With only the fighters who are in the cast. For players, no fight is left without any."""
        if table.fight is None:
            return table
        fighters, down = (
            tuple(pk for pk in pks if pk in self._cast)
            for pks in (table.fight.fighters, table.fight.down)
        )
        is_known = fighters or self._cast.for_gm
        return replace(table, fight=Fight(fighters, down, table.fight.round) if is_known else None)

    def _is_told(self, episode: Episode) -> bool:
        if not isinstance(episode, Battle):
            return True
        # A fight among NPCs alone stays a secret, also if they have been shown since.
        is_known = self._cast.for_gm or any(map(self._cast.is_ally, episode.fighters))
        return bool(episode.rounds and is_known)

    def _touch(self, episode: Episode, day: int | None = None) -> None:
        if id(episode) not in self._touched:
            self._episodes.append(episode)
        self._touched[id(episode)].append((day or self._now[0], self._now[1]))

    # What the GM did for the whole party

    def _take_action(self, batch: Batch, table: Table, deeds: list[Deed]) -> None:
        title = batch.effect.title
        # A stub is in no table, and so only its deeds say that it fought.
        has_fighting = table.fight and any(deed.in_gms_fight for deed in deeds)
        if gm_line.is_line(title):
            is_shown = title.code == gm_line.SHOWN
            if is_shown or self._cast.for_gm:
                self._touch(Written(batch.sequence, title.values["text"], is_shown))
        elif table.fight != self._table.fight or has_fighting:
            self._fight_on(table, deeds)
        else:
            self._note_causes(deeds)
            self._travel_on(table, deeds, crossed=title.code == "journey.crossed")
        self._table = table

    def _fight_on(self, table: Table, deeds: list[Deed]) -> None:
        battle, before, after = self._gms_battle(), self._table.fight, table.fight
        if after:
            battle.rounds = after.round
            battle.fighters.update(after.fighters)
            # The first release marked those who were down here alone.
            for pk in set(after.down).difference(before.down if before else ()):
                battle.fallen.setdefault(pk, None)
        else:
            battle.is_over, self._battle = True, None
        joining = set(after.fighters if after else ()).difference(before.fighters if before else ())
        for deed in deeds:
            # Whoever goes down on joining was down already, and so did not fall here.
            if not (deed.do == "go_down" and deed.who in joining):
                battle.add(deed)

    def _note_causes(self, deeds: list[Deed]) -> None:
        """The GM may wait until after a fight to say why someone is down."""
        for deed in (each for each in deeds if each.do == "go_down"):
            battles = (each for each in reversed(self._episodes) if isinstance(each, Battle))
            if battle := next((each for each in battles if deed.who in each.fallen), None):
                battle.add(deed)

    def _gms_battle(self) -> Battle:
        if self._battle is None:
            self._battle, self._skirmish = Battle(is_over=False), None
            if fight := self._table.fight:
                self._battle.began_earlier, self._battle.rounds = True, fight.round
                self._battle.fighters = set(fight.fighters)
        self._touch(self._battle)
        return self._battle

    def _travel_on(self, table: Table, deeds: list[Deed], *, crossed: bool) -> None:
        deeds = [each for each in deeds if each.do in ON_THE_ROAD and self._cast.is_ally(each.who)]
        is_rest = any(deed.do == "rest_days" for deed in deeds)
        if self._stretch and table.day != self._table.day:
            if is_rest:
                self._stretch.forget_nights_ahead()
            self._stretch.ahead.clear()
        if is_rest:
            self._rest(table, deeds)
        elif deeds or crossed:
            self._journey_on(table, deeds, crossed=crossed)

    def _rest(self, table: Table, deeds: list[Deed]) -> None:
        """It has a line of its own, so that what came before and after stays in order."""
        rest, self._stretch, self._skirmish = Stretch(is_party_wide=True), None, None
        for deed in deeds:
            rest.add(deed)
        self._touch(rest)
        self._touch(rest, day=table.day - 1)

    def _journey_on(self, table: Table, deeds: list[Deed], *, crossed: bool) -> None:
        stretch, walked = self._open_stretch(), defaultdict[int, Fraction](Fraction)
        stretch.is_party_wide, self._skirmish = True, None
        for deed in deeds:
            stretch.add(deed)
            walked[deed.who] += deed.amount("km")
        km = max(walked.values(), default=Fraction())
        stretch.km_together += km
        stretch.landmarks += [RIVER] * crossed
        if km or crossed:
            self._touch(stretch, day=table.day)  # which is a new one, if they broke camp for it
            is_new = table.location != self._table.location
            stretch.has_arrived = (
                bool(table.location) and not table.km_beyond and bool(is_new or km)
            )
            is_named = table.location not in ("", *stretch.landmarks[-1:])
            if is_named and (is_new or stretch.has_arrived):
                stretch.landmarks.append(table.location)

    # What was done on a sheet

    def _take_own(self, deed: Deed) -> None:
        if deed.in_gms_fight and self._table.fight:
            self._gms_battle().add(deed)
        elif deed.do in IN_A_FIGHT:
            skirmish = self._skirmish_for(deed.who)
            skirmish.add(deed)
            if deed.do == "end_round":
                skirmish.ended[deed.who] += int(deed.amount("count", 1))
                skirmish.rounds = max(skirmish.ended.values())
        elif deed.do in (*ON_THE_ROAD, "breather"):
            if self._skirmish and deed.who in self._skirmish.fighters:
                self._skirmish.done.add(deed.who)
            if deed.do in ON_THE_ROAD and self._cast.is_ally(deed.who):
                self._stretch_for(deed).add(deed)

    def _skirmish_for(self, pk: int) -> Skirmish:
        skirmish = self._skirmish
        # Foes seldom get a breather, so it is the party's that ends a fight.
        allies = set(filter(self._cast.is_ally, skirmish.fighters if skirmish else ()))
        if skirmish is None or pk in skirmish.done or (allies and allies <= skirmish.done):
            skirmish = self._skirmish = Skirmish()
        self._touch(skirmish)
        return skirmish

    def _stretch_for(self, deed: Deed) -> Stretch:
        """Someone who records a march or a night after the others joins theirs."""
        has_fought_since = self._skirmish and deed.who in self._skirmish.fighters
        if self._stretch and self._stretch.lacks(deed.who, deed.do) and not has_fought_since:
            self._touch(self._stretch)
            return self._stretch
        return self._open_stretch()

    # Both

    def _note_haul(self, exchange: Exchange) -> None:
        """Only what came from gear that all may see. A gift between two players is their own."""
        self._cast.look_up(exchange.holders - {PILE})
        givers, receivers = (
            {lot.holder for lot in each} for each in (exchange.taken, exchange.put)
        )
        if givers and all(map(self._is_common, givers)):
            for pk in filter(self._cast.is_ally, receivers - givers):
                self._haul.take(pk, exchange.outermost(exchange.put, pk))
                self._touched[id(self._haul)].append(self._now)
        if receivers and all(map(self._is_common, receivers)):
            for pk in givers - receivers:
                self._haul.put_back(pk, exchange.outermost(exchange.taken, pk))

    def _is_common(self, holder: int) -> bool:
        return holder == PILE or self._cast.is_companion(holder)

    def _open_stretch(self) -> Stretch:
        latest = next(filter(self._is_told, reversed(self._episodes)), None)
        if self._stretch is None or latest is not self._stretch:
            self._stretch = Stretch()
        self._touch(self._stretch)
        return self._stretch
