"""Marches and planned days: who goes, how far, with whose dice, and where refusals are told."""

import pytest

from characters.models import Party
from rules.journeys import River
from rules.reasons import Reason
from rules.steps import March
from tests.cast import play
from tests.characters.camping import state
from tests.pages import Page

pytestmark = pytest.mark.parametrize("system", ["columns", "runequest"])


class TestAfterARiver:
    @pytest.fixture
    def opened_before(self, road):
        form = road.open("march/")
        road.plan(River())
        road.walk(button="Cross the river")
        return form

    def test_a_march_has_a_warning(self, road, opened_before, hero, as_owner):
        warning = Reason("warning.day_spent")
        assert warning in as_owner.open(f"/characters/{hero.pk}/steps/march/")
        form = Page(road.gm.submit(opened_before, "Set off", {"march-km": 10}))
        assert (warning in form, road.km()) == (True, [0] * 3)
        road.gm.submit(form, "Set off anyway")
        assert road.km() == [10] * 3

    def test_a_program_marches_as_before(self, road, opened_before, hero):
        leg = {"march-ground": "road", "march-vegetation": "none", "march-relief": "flat"}
        fields = {"kind": "march", "march-km": 10, f"goes_{hero.pk}": "on"} | leg
        road.gm.post(f"{road.url}march/", fields)
        assert road.km() == [10, 0, 0]

    def test_the_next_day_has_none(self, road, opened_before):
        road.camp()
        assert Reason("warning.day_spent") not in road.open("march/")


def test_what_no_one_can_walk_is_blamed_on_no_one(road, hero, gm):
    play(gm, hero, "march", km=10)
    for page in (Page(road.march(81)), road.preview("march/", {"march-km": 81})):
        assert Reason("travel.too_far", km=80) in page
        assert Reason("batch.refused") not in page


def test_typed_dice_narrow_the_preview(road, hero):
    def foreseen(dice):
        return road.preview("march/", {"march-km": "40 km", f"dice_{hero.pk}": dice})

    assert Reason("preview.span", first=8, last=17) in foreseen("7")
    assert Reason("preview.result", total=10) in foreseen("7 3")
    assert Reason("dice.no_such_face", place=2) in foreseen("7 11")


def test_a_planned_day_takes_typed_dice_across_its_legs(road, hero):
    road.plan(March(km=25), March(km=15))
    too_few = Page(road.walk({f"dice_{hero.pk}": "7"}))
    assert Reason("dice.too_few") in too_few.one("#own-dice[open]")
    assert (too_few.value(f"dice_{hero.pk}"), road.km()) == ("7", [0] * 3)
    road.walk({f"dice_{hero.pk}": "7 3"})
    assert [each.effect.long for each in hero.entries.order_by("sequence")] == [7, 3]


@pytest.mark.parametrize("mule_is_there", [False, True])
def test_no_day_is_walked_with_everyone_absent(road, mule_is_there):
    road.plan(March(km=10))
    if mule_is_there:
        road.add_npc("Mule", "beast")
    for each in road.three:
        road.mark(each, absent=True)
    assert (Reason("journey.no_travellers") in Page(road.walk()), road.table.place) == (True, 0)


def test_a_leg_names_its_end_only_once_it_is_reached(road):
    road.plan(March(km=10, to="The ford"), March(km=45, to="Ravenhold"))
    assert "Camp at Ravenhold" in road.open("journey/")
    road.walk()
    assert "30 km beyond The ford" in road.open().one("#bar")
    road.camp()
    assert "15 km to Ravenhold" in road.open().one("#next-stage")
    road.walk({"km": "5 km"})
    assert road.table.location == "The ford"
    road.walk()
    assert "at Ravenhold" in road.open().one("#bar")


def test_the_party_is_beyond_a_place_once_it_has_crossed_the_river_there(road, as_owner):
    road.plan(March(km=10, to="Old Mill"), River())
    road.walk()
    road.camp()
    assert "Day 2 · at Old Mill" in as_owner.open(road.party)
    seen = Party.objects.get().roster_version
    road.walk(button="Cross the river")
    assert "1 km beyond Old Mill" in as_owner.open(road.party)
    assert Party.objects.get().roster_version > seen


def test_a_program_that_edits_a_leg_keeps_its_name(road):
    road.plan(March(km=10, to="The ford"))
    leg = {"km": 12, "ground": "road", "vegetation": "none", "relief": "flat"}
    stamp = road.open("journey/").values["stamp"][0]
    road.gm.post(f"{road.url}journey/legs/1/", leg | {"stamp": stamp})
    assert Reason("journey.leg_to", km=12, to="The ford") in road.open("journey/")


def test_a_companion_is_in_the_plan_and_its_forecast(road, gm):
    mule = road.add_npc("Mule", "beast")
    play(gm, mule, "march", km=15)
    road.plan(March(km=100))
    assert "Mule" in road.open("journey/").one("thead")
    road.walk()
    assert (road.km(), state(mule).day.road_km) == ([25] * 3, 40)


def test_the_forecast_leaves_out_whoever_was_unticked_in_its_settings(road, hero):
    def worst():
        rows = road.open("journey/").select("tbody tr")
        return [row.select("td")[0].numbers[-1] for row in rows]

    road.plan(March(km=120))
    rested = worst()
    road.camp(path="camp/?on=journey", button="Do not camp", without=[f"goes_{hero.pk}"])
    assert Reason("camp.left_out") in road.open("journey/")
    assert len(set(rested)) == 1 < len(set(worst()))
    assert f"goes_{hero.pk}" not in road.open("camp/").values
    road.camp()
    assert f"goes_{hero.pk}" in road.open("camp/").values


class TestARefusalOnTheJourneysPage:
    def told(self, road, reply):
        page = Page(reply)
        assert (reply.status_code, bool(page.select("#journey"))) == (422, True)
        return page

    @pytest.fixture
    def old(self, road):
        road.plan(March(km=5), March(km=50))
        road.march(1)
        return road.open("journey/")

    def test_of_undo(self, road, old):
        road.march(1)
        assert Reason("undo.overtaken") in self.told(road, road.gm.submit(old, "Undo")).notices

    def test_of_a_change_to_the_route(self, road, old):
        road.plan(River())
        reply = road.gm.submit(old, "Add a river")
        assert Reason("journey.changed") in self.told(road, reply).notices

    def test_of_a_walk_whose_plan_is_gone(self, road, old):
        road.gm.post(f"{road.url}journey/clear/")
        assert Reason("journey.changed") in self.told(road, road.gm.submit(old, "Walk day"))

    def test_of_a_walk_that_would_end_a_night_unasked(self, road, old):
        road.camp({"camp-woken_after": 2})
        assert Reason("camp.finish_first") in self.told(road, road.gm.submit(old, "Walk day"))

    def test_of_sleeping_the_rest(self, road, old):
        road.camp({"camp-woken_after": 2})
        page = road.open("journey/")
        road.camp()
        assert Reason("camp.not_woken") in self.told(road, road.gm.submit(page, "Sleep the rest"))
        reply = road.gm.post(f"{road.url}camp/rest/?on=journey")
        assert Reason("camp.not_woken") in self.told(road, reply).notices
