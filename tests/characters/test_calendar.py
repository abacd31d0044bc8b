"""A party has one day, and all its members are in it."""

from fractions import Fraction

import pytest

from characters.services import characters, membership
from characters.services.verifying import faults
from rules.reasons import Reason
from tests.cast import Visitor, draft, play, stored
from tests.characters.camping import hours_slept, nights, state
from tests.pages import Page

BOTH = pytest.mark.parametrize("system", ["columns", "runequest"])


@BOTH
class TestThoseWhoDoNotSleep:
    def test_someone_absent_for_a_night_has_a_fresh_day(self, road, hero):
        road.march(40)
        tired = state(hero).long
        road.mark(hero, absent=True)
        road.camp()
        road.mark(hero, absent=False)
        assert (road.km(), state(hero).long) == ([0, 0, 0], tired)
        assert road.march(80).status_code == 302

    def test_the_board_counts_only_the_km_of_those_who_travel(self, road, hero, gm):
        play(gm, hero, "march", km=33)
        assert "33" in road.open().one("#bar")
        road.mark(hero, absent=True)
        assert "no travel yet" in road.open().one("#bar")

    def test_a_part_of_a_night_ends_with_the_partys_night(self, road, hero):
        road.camp({"camp-woken_after": 5, f"sleeper_{hero.pk}-in_armour": "on"})
        road.mark(hero, absent=True)
        road.camp()
        road.camp()
        road.mark(hero, absent=False)
        road.camp(without=[f"sleeper_{hero.pk}-in_armour"])
        assert [each.code for each in nights(hero)] == ["night.good"]

    def test_the_day_of_an_npc_that_was_ticked_ends_too(self, road):
        mule = road.add_npc("Mule")
        road.march(45, {f"goes_{mule.pk}": "on"})
        road.camp()
        road.march(40, {f"goes_{mule.pk}": "on"})
        assert (state(mule).day.road_km, hours_slept(mule)) == (40, 0)

    def test_so_does_that_of_an_archived_member(self, road, hero, gm):
        road.march(10)
        characters.set_archived(gm, hero.pk, archived=True)
        road.camp()
        assert road.km() == [0, 0, 0]

    def test_undo_gives_them_their_day_back(self, road, hero):
        road.march(10)
        road.camp(without=[f"goes_{hero.pk}"])
        road.undo()
        assert road.km() == [10, 10, 10]
        road.gm.press(road.party, "Redo")
        assert (road.km(), list(faults())) == ([0, 0, 0], [])


@BOTH
class TestComingBack:
    OFFER = "Present, after a good night"

    def menu(self, road, character):
        return road.gm.open(f"/characters/{character.pk}/options/?on=board")

    def test_the_gm_is_offered_a_good_night_that_is_not_tonights(self, road, hero):
        road.tire(5)
        road.mark(hero, absent=True)
        road.camp()
        road.gm.submit(self.menu(road, hero), self.OFFER)
        assert (stored(hero).absent, state(hero).long) == (False, 0)
        road.camp()
        assert len(nights(hero)) == 2

    def test_the_offer_can_be_declined(self, road, hero):
        road.tire(5)
        road.mark(hero, absent=True)
        road.camp()
        road.gm.submit(self.menu(road, hero), "Mark as present")
        assert (stored(hero).absent, state(hero).long) == (False, 5)

    def test_there_is_none_on_the_same_day(self, road, hero):
        road.march(10)
        road.mark(hero, absent=True)
        assert not self.menu(road, hero).buttons(self.OFFER)
        reply = road.gm.htmx(f"/characters/{hero.pk}/absent/", good_night=1)
        assert (reply.status_code, road.km()) == (422, [10, 10, 10])

    def test_only_the_gm_gives_it(self, road, hero, as_owner):
        road.mark(hero, absent=True)
        assert as_owner.post(f"/characters/{hero.pk}/absent/", {"good_night": 1}).status_code == 403

    @pytest.mark.parametrize(("camps", "km"), [(0, 10), (1, 0)])
    def test_someone_who_left_rejoins_in_the_partys_day(self, road, hero, owner, camps, km):
        road.march(10)
        membership.leave(owner, hero.pk)
        for _ in range(camps):
            road.camp()
        membership.bring(owner, road.party.invitation, hero.pk)
        assert (road.km(), list(faults())) == ([km] * 3, [])

    def test_a_newcomer_starts_afresh_even_if_an_old_step_is_cancelled(self, road, owner, system):
        alone = characters.create(owner, draft("Ilvane", system, hp=10))
        play(owner, alone, "march", km=10)
        blow = play(owner, alone, "hurt", points=2).latest
        membership.bring(owner, road.party.invitation, alone.pk)
        Visitor(owner).htmx(f"/characters/{alone.pk}/strike/", entry=blow.sequence)
        assert (state(alone).damage, state(alone).day.road_km) == (0, 0)


@BOTH
class TestANightOnOnesOwnSheet:
    @pytest.mark.parametrize("then", [None, "breather", "end_round"])
    def test_is_their_part_in_that_night_and_in_no_later_one(self, road, hero, owner, then):
        play(owner, hero, "sleep")
        if then:
            play(owner, hero, then)
        road.camp()
        assert len(nights(hero)) == 1
        road.camp()
        assert [len(nights(each)) for each in road.three] == [2, 2, 2]

    def test_is_not_slept_again_even_if_ticked(self, road, hero, owner):
        play(owner, hero, "sleep")
        road.camp({f"goes_{hero.pk}": "on"})
        assert (len(nights(hero)), road.table.day) == (1, 2)

    def test_does_not_count_once_it_is_undone(self, road, hero, owner, as_owner):
        play(owner, hero, "sleep", hours=1)
        as_owner.undo(hero)
        road.camp()
        assert [each.code for each in nights(hero)] == ["night.good"]

    def test_camp_ends_the_day_when_all_have_slept(self, road, gm):
        for each in road.three:
            play(gm, each, "sleep")
        assert Reason("camp.all_have_slept") in road.open("camp/")
        road.camp()
        assert (road.table.day, [len(nights(each)) for each in road.three]) == (2, [1, 1, 1])

    def test_camp_still_needs_someone_if_no_one_has(self, road):
        reply = road.camp(without=[f"goes_{each.pk}" for each in road.three])
        assert (Reason("fight.no_fighters") in Page(reply), road.table.day) == (True, 1)

    def test_a_second_one_is_played_after_a_warning(self, road, hero, owner, as_owner):
        url, warning = f"/characters/{hero.pk}/steps/sleep/", Reason("warning.second_night", day=1)
        opened_before = as_owner.open(url)
        assert warning not in opened_before
        play(owner, hero, "sleep")
        assert warning in as_owner.open(url)
        form = Page(as_owner.submit(opened_before, "Sleep"))
        assert (warning in form, len(nights(hero))) == (True, 1)
        as_owner.submit(form, "Sleep")
        as_owner.post(url, {"hours": 8})  # a program is not asked
        assert len(nights(hero)) == 3

    def test_offers_the_house_rules_hours(self, road, hero, as_owner):
        road.party.house_rules_json = {"good_night_hours": 10}
        road.party.save(update_fields=["house_rules_json"])
        assert as_owner.open(f"/characters/{hero.pk}/steps/sleep/").value("hours") == "10"


@BOTH
class TestDaysOfRest:
    @pytest.fixture
    def hurt(self, road, gm, hero, system):
        scores = draft("", system, hp=12).characteristics
        characters.edit(gm, hero.pk, hero.name, scores)
        play(gm, hero, "hurt", points=9)
        road.tire(70)

    def rest(self, days, rate=""):
        return {"kind": "rest_days", "rest_days-days": days, "rest_days-healed_a_day": rate}

    @pytest.mark.parametrize("days", [1, 2, 9])
    def test_give_what_as_many_good_nights_give(self, road, hurt, days):
        for _ in range(days):
            road.camp()
        night_by_night = road.longs(), road.table.day
        for _ in range(days):
            road.undo()
        road.camp(self.rest(days))
        assert (road.longs(), road.table.day) == night_by_night

    def test_heal_naturally_and_are_one_step_and_one_undo(self, road, hurt, hero):
        entries = hero.entries.count()
        preview = road.preview("camp/", self.rest(10, "2/7"))
        assert Reason("camp.then_day", day=11) in preview
        assert "5" in preview.one(f"#outcome-{hero.pk}").numbers
        road.camp(self.rest("10 dagar", "2/7 KP"))
        assert (state(hero).damage, road.longs(), hero.entries.count()) == (7, [0] * 3, entries + 1)
        road.undo()
        assert (state(hero).damage, road.longs(), road.table.day) == (9, [70] * 3, 1)

    def test_begin_with_the_night_that_someone_has_slept_already(self, road, hurt, hero, owner):
        play(owner, hero, "sleep", hours=8)
        road.camp(self.rest(2))
        assert (len(set(road.longs())), state(hero).has_slept) == (1, False)

    def test_have_a_limit(self, road):
        assert Reason("input.whole", most=365) in road.preview("camp/", self.rest(366))


class TestTheDayAndThePlace:
    def set(self, road, **fields):
        return road.gm.submit(road.open("day/"), "Save", fields)

    def test_are_set_without_ending_a_day_and_can_be_undone(self, road, hero, owner):
        road.march(10)
        self.set(road, day="212", location="Greywater Ford")
        assert "Day 212 · at Greywater Ford" in road.open().one("#bar")
        assert road.km() == [10, 10, 10]
        road.undo()
        assert (road.table.day, road.table.location) == (1, "")

    def test_a_night_on_ones_own_sheet_outlasts_a_new_number(self, road, hero, owner):
        play(owner, hero, "sleep")
        self.set(road, day="30")
        road.camp()
        assert (len(nights(hero)), road.table.day) == (1, 31)

    def test_saving_them_unchanged_adds_no_line(self, road):
        self.set(road)
        assert not road.party.batches.exists()

    @pytest.mark.parametrize("day", ["0", "", "1000000", "Tuesday"])
    def test_a_bad_number_is_refused(self, road, day):
        assert (self.set(road, day=day).status_code, road.table.day) == (422, 1)

    def test_a_march_names_where_it_ends(self, road, hero):
        road.march(20, {"march-to": "Ravenhold <b>"})
        assert "at Ravenhold <b>" in road.open().one("#bar")
        assert "to" not in stored(hero).latest.step_json
        road.march("7,5")
        assert (road.table.location, road.table.km_beyond) == ("Ravenhold <b>", Fraction(15, 2))
        assert "beyond Ravenhold" in road.open("print/")

    def test_a_foe_that_marches_alone_does_not_move_the_party(self, road):
        orc = road.add_npc("Orc")
        alone = {f"goes_{orc.pk}": "on", "march-to": "The lair"}
        road.march(5, alone, without=[f"goes_{each.pk}" for each in road.three])
        assert (state(orc).day.road_km, road.table.location) == (5, "")
