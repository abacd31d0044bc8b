import pytest

from characters.models import Journey
from rules.reasons import Reason
from tests.cast import stored
from tests.characters.test_outings import going
from tests.pages import Page


@pytest.fixture
def plan(party, hero, as_gm):
    class Plan:
        url = f"/parties/{party.pk}/journey/"

        def post(self, path="", **fields):
            stamp = as_gm.open(self.url).values["stamp"][0]
            return as_gm.post(self.url + path, {"stamp": stamp} | fields)

        def add(self, km, **more):
            leg = {"km": km, "ground": "road", "vegetation": "none", "relief": "flat"} | more
            return self.post(press="add", **{f"leg-{name}": value for name, value in leg.items()})

        def ahead(self):
            return [leg.km for leg in Journey.objects.get().route[1]]

        def camp(self):
            as_gm.post(f"/parties/{party.pk}/camp/", {"kind": "camp"} | going(hero))

    return Plan()


def test_a_day_is_walked_once_and_then_needs_a_camp(plan, hero):
    plan.add(100)
    plan.post(press="walk")
    assert Reason("journey.camp_first") in Page(plan.post(press="walk"))
    plan.camp()
    plan.post(press="walk")
    assert (plan.ahead(), stored(hero).adventurer.state.day.road_km) == ([20], 40)


def test_stopping_partway_editing_what_is_left_and_undoing(plan, party, as_gm):
    plan.add(30)
    plan.post(press="walk", km="12")
    plan.post("legs/1/", km="5", ground="rough", vegetation="none", relief="flat")
    assert plan.ahead() == [5]
    as_gm.press(party, "Undo")
    assert plan.ahead() == [12, 5]


def test_legs_are_moved_and_removed_and_a_stale_page_changes_nothing(plan, as_gm):
    for km in (5, 6, 7):
        plan.add(km)
    plan.post("legs/", earlier="3")
    plan.post("legs/", remove="1")
    stale = as_gm.post(plan.url + "legs/", {"stamp": "old", "remove": "1"})
    assert Reason("journey.changed") in Page(stale)
    assert plan.ahead() == [7, 6]


def test_a_plan_that_is_too_long_is_refused_with_the_limit(plan):
    plan.add(1000)
    refusal = Reason("journey.too_many_days", most=30)
    assert refusal in Page(plan.add(201))
    assert refusal in Page(plan.post(press="effort", road_km="1/100"))
    assert plan.ahead() == [1000]


def test_the_forecast_camps_as_the_party_last_did(plan, party, hero, as_gm):
    def ranges():
        """The least and the most penalty at each camp."""
        return [cell.numbers[-2:] for cell in as_gm.open(plan.url).select("tbody td")]

    plan.add(120)
    assert ranges() == [["0", "−1"]] * 3
    armour = {"kind": "camp", f"sleeper_{hero.pk}-in_armour": "on"}
    as_gm.post(f"/parties/{party.pk}/camp/", armour | going(hero))
    assert ranges() == [["0", "−1"], ["0", "−2"], ["0", "−4"]]


def test_todays_distance_is_named_only_while_it_shortens_the_next_stage(plan, party, hero, as_gm):
    def is_named():
        return any("Borghild" in each and "12" in each for each in as_gm.open(plan.url).select("p"))

    plan.add(100)
    plan.post(press="walk", km="12")
    assert is_named()
    as_gm.post(f"/parties/{party.pk}/camp/", {"kind": "camp", "camp-woken_after": 3} | going(hero))
    assert as_gm.open(plan.url).buttons("Sleep the rest")
    assert not is_named()


def test_a_new_plan_starts_from_its_beginning(plan):
    plan.add(10)
    plan.post(press="walk")
    plan.post("clear/")
    plan.add(8)
    assert plan.ahead() == [8]


def test_a_day_that_splits_into_awkward_fractions_reaches_its_milestone(plan, hero):
    plan.add(7, ground="open", vegetation="light", relief="hills")
    plan.add(50, ground="path")
    plan.post(press="walk")
    assert stored(hero).adventurer.state.day.road_km == 40
    assert hero.system.read_step(stored(hero).latest.step_json).km + plan.ahead()[0] == 50
