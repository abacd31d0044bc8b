"""Seeded campaigns of days and nights, checked against a calendar that is kept from the log."""

from collections import Counter
from fractions import Fraction
from random import Random, SystemRandom

import pytest

from characters.models import Party
from characters.services import (
    batches,
    calendar,
    camp_habits,
    camps,
    characters,
    gm_undo,
    journeys,
    membership,
    outings,
    steps,
    travellers,
    undo,
)
from characters.services.batches import Scene
from characters.services.verifying import faults
from rules.camps import CampNight, Sleeper
from rules.days import RestDays
from rules.journeys import River
from rules.reasons import Refused
from rules.steps import Breather, March, Sleep
from tests.cast import stored
from tests.characters.camping import state

BOTH = pytest.mark.parametrize("system", ["columns", "runequest"])


class Days:
    """Each method is one thing that may happen."""

    EVENTS = (
        *("march", "march", "camp", "camp", "woken", "woken", "sleep_on", "break_camp", "walk"),
        *("own_march", "own_night", "own_nap", "own_breather", "own_undo", "absence", "come_back"),
        *("leave", "rejoin", "rest_days", "set_day", "undo", "undo", "redo"),
    )

    def __init__(self, road, seed):
        self.random, self.gm, self.pk = Random(seed), road.party.gm, road.party.pk
        self.invitation, self.pick = road.party.invitation, self.random.choice
        npcs = [road.add_npc(name, name) for name in ("follower", "beast")]
        self.cast = [*road.three, *npcs, road.add_npc("Orc")]
        self.camp_lengths = {}  # by the sequence of the batch that began the night

    @property
    def scene(self):
        return Scene.of(Party.objects.get(pk=self.pk))

    def happen(self, event):
        """Whether it changed anything."""
        self.who, version = stored(self.pick(self.cast)), self.scene.party.version
        self.user = self.who.owner or self.gm
        try:
            getattr(self, event)()
        except Refused:
            return False
        return self.scene.party.version > version

    def run(self, decide):
        return batches.run(self.gm, self.pk, decide)

    def ticked(self):
        return {each.pk: () for each in self.scene.present if self.random.random() < 0.8}

    def any_sleeper(self):
        return Sleeper(
            watch=self.pick([True, True, False]),
            turn=self.pick([1, 2, 3]),
            in_armour=self.random.random() < 0.2,
            **self.pick([{}, {}, {"hours": 3}, {"hours": 20}]),
        )

    def march(self):
        self.run(lambda s: outings.together(s, March(km=self.pick([7, 25])), self.ticked()))

    def camp(self, **woken):
        night, going = CampNight(hours=self.pick([6, 9, 12]), **woken), self.ticked()
        sleepers, was_broken = {pk: self.any_sleeper() for pk in going}, self.is_broken
        batch = self.run(lambda s: outings.night(s, night, sleepers, going)).party.latest
        if not was_broken:
            self.camp_lengths[batch.sequence] = night.hours

    def woken(self):
        self.camp(woken_after=self.pick([1, 2, "7/3", 4]))

    def sleep_on(self):
        self.run(outings.sleep_the_rest)

    def break_camp(self):
        self.run(camps.break_camp)

    def rest_days(self):
        self.run(lambda s: outings.together(s, RestDays(days=3), self.ticked()))

    def set_day(self):
        self.run(lambda s: calendar.set_day(s, s.party.table.day + 100, "Somewhere"))

    def walk(self):
        plan = journeys.plan_of(self.scene.party)
        leg = self.pick([River(), March(km=30), March(km=11, ground="rough")])
        journeys.edit(self.gm, self.pk, plan.stamp, lambda ahead: ahead.append(leg))
        self.run(lambda s: journeys.walk(s, journeys.plan_of(s.party).stamp))

    def own_march(self):
        steps.play(self.user, self.who.pk, March(km=4))

    def own_night(self):
        steps.play(self.user, self.who.pk, Sleep())

    def own_nap(self):
        steps.play(self.user, self.who.pk, Sleep(hours=1, interrupted=True))

    def own_breather(self):
        steps.play(self.user, self.who.pk, Breather())

    def own_undo(self):
        undo.undo(self.user, self.who.pk, None)

    def absence(self):
        if self.who.party:
            characters.set_absent(self.gm, self.who.pk, absent=not self.who.absent)

    def come_back(self):
        for away in (each for each in self.scene.characters if each.absent):
            calendar.welcome_back(self.gm, away.pk)

    def leave(self):
        membership.leave(self.user, self.who.pk)

    def rejoin(self):
        for each in map(stored, self.cast[:3]):
            membership.bring(each.owner, self.invitation, each.pk)

    def undo(self):
        gm_undo.undo(self.gm, self.pk, gm_undo.NEWEST)

    def redo(self):
        if target := gm_undo.next_to_redo(self.scene.party):
            gm_undo.redo(self.gm, self.pk, gm_undo.name_of(target))

    @property
    def is_broken(self):
        return self.scene.party.table.is_night_broken


def standing_batches(party):
    """Oldest first, each with whether it ended a day."""
    day = 1
    for batch in party.batches.with_undone().filter(undone=False).order_by("sequence"):
        if batch.effect.title.code != "log.undo":
            after = batch.table_json.get("day", 1)
            yield batch, after != day and batch.effect.title.code != "calendar.set"
            day = after


def check_one_day(scene):
    """What a member has of travel and sleep, they have done since the party's day began."""
    dawns = [batch for batch, ended_day in standing_batches(scene.party) if ended_day]
    for member in scene.characters:
        entries = member.entries.standing_steps().filter(party=scene.party)
        if dawns:
            setting_off = entries.filter(batch=dawns[-1], step_json__do="march")
            entries = entries.filter(party_version__gt=dawns[-1].party_version) | setting_off
        today = [member.system.read_step(each.step_json) for each in entries]
        has_been_away = member.entries.filter(kind="party").exists()
        if has_been_away:  # and may have done more on their own, on a day that is still the party's
            left = member.entries.filter(kind="party").order_by("-sequence")[1:2].get()
            if not dawns or left.party_version > dawns[-1].party_version:
                continue
        sleeps, now = [step for step in today if isinstance(step, Sleep)], member.state
        assert now.day.road_km <= sum(
            step.km * (2 if step.ground == "rough" else 1) for step in today if step.do == "march"
        ), member
        assert now.night.hours <= sum(sleep.hours for sleep in sleeps), member
        assert not now.night.begun or sleeps, member
        assert not now.has_slept or sleeps, member


def check_hours(scene, lengths):
    """In each camp, by each of its wakings and by its end."""
    slept, length = Counter(), None
    for batch, ended_day in standing_batches(scene.party):
        length = length or lengths.get(batch.sequence)
        for entry in batch.entries.filter(step_json__do="sleep"):
            slept[entry.character_id] += scene.party.system.read_step(entry.step_json).hours
        if night := batch.table_json.get("night"):
            length = Fraction(night["length"])
        passed = Fraction(night["woken_at"]) if night else length or 24
        assert all(hours <= passed for hours in slept.values()), batch.effect.title
        if ended_day:
            slept, length = Counter(), None


@BOTH
@pytest.mark.parametrize("seed", [1])
def test_all_are_in_the_partys_day_and_sleep_no_more_than_has_passed(road, seed):
    days, successes = Days(road, seed), Counter()
    while successes.total() < 110 or set(Days.EVENTS) - set(+successes):
        assert successes.total() < 400, f"only {+successes}"
        event = days.pick(Days.EVENTS)
        if days.happen(event):
            successes[event] += 1
            check_one_day(scene := days.scene)
            if event in ("camp", "woken", "sleep_on", "redo"):
                check_hours(scene, days.camp_lengths)
    assert list(faults()) == []


def test_a_night_broken_any_number_of_times_gives_what_the_unbroken_night_gives(road):
    days = Days(road, seed=2)
    road.tire(40)

    def figures():
        after = [each.state for each in days.scene.characters]
        return days.scene.party.table.day, [(s.long, s.settled, s.day, s.night) for s in after]

    def camp(**fields):
        days.run(lambda scene: outings.night(scene, CampNight(**fields), sleepers, going))

    for _ in range(12):
        going, hours = days.ticked(), days.pick([5, 9, "32/3", 16])
        sleepers = {pk: days.any_sleeper() for pk in going}
        camp(hours=hours)
        unbroken = figures()
        days.undo()
        wakings = days.random.randint(1, 4)
        for _ in range(wakings):
            camp(hours=hours, woken_after=days.pick(["1/7", "1/2", 1, "6/5"]))
        days.run(outings.sleep_the_rest)
        assert figures() == unbroken


@BOTH
@pytest.mark.parametrize("seed", range(4))
def test_a_journeys_forecast_agrees_with_walking_it(road, seed, monkeypatch):
    """From wherever a campaign has got to. Dice that all show 1, or 10, give its two ends."""
    days = Days(road, seed)
    for _ in range(25):
        days.happen(days.pick(Days.EVENTS))
    days.happen("rejoin")
    characters.set_absent(days.gm, road.three[0].pk, absent=False)
    days.happen(["own_night", "woken", "own_march", "own_nap"][seed])
    usual = {each.pk: days.any_sleeper().standing for each in days.scene.present}
    camp_habits.remember(days.gm, days.pk, CampNight(hours=12), usual)
    road.plan(March(km=50), River(), March(km=31, ground="open"))
    forecast = journeys.foresee(days.scene, journeys.plan_of(days.scene.party))
    assert len(forecast) >= 3

    def fix_dice(*, high):
        monkeypatch.setattr(SystemRandom, "randint", lambda _, one, sides: sides if high else one)

    end = ["least", "most"][seed % 2]
    if days.is_broken:
        fix_dice(high=end == "least")
        road.camp()
    for foreseen in forecast:
        fix_dice(high=end == "most")
        if foreseen.stage.legs:
            road.walk(button="Cross the river" if foreseen.stage.is_crossing else "Walk day")
        penalties = [each.sheet.penalty for each in travellers.travellers(days.scene)]
        assert road.table.day == foreseen.day
        assert penalties == [getattr(each, end) for each in foreseen.penalties]
        fix_dice(high=end == "least")
        road.camp()
    assert not journeys.plan_of(days.scene.party).route[1]
    assert state(road.three[0]).day.road_km == 0
