"""The recap of nights that were broken, slept on a sheet, or part of days of rest."""

from tests.cast import play
from tests.characters.recaps import opening


def told(road):
    return opening(road.gm, road.party)[:-1]  # without who is tired


def test_days_of_rest_stand_in_order_and_count_a_night_on_a_sheet_once(road, hero, owner):
    road.camp()
    road.march(5)
    play(owner, hero, "sleep")
    road.camp({"kind": "rest_days", "rest_days-days": 7})
    assert told(road) == ["Slept well.", "Travelled 5 km.", "Rested for 7 days."]
    assert "Days 1 to 8" in road.open().one("#recap")
    road.march(3)
    assert told(road)[-1] == "Travelled 3 km."


def test_wakings_are_told_after_the_night_has_ended(road):
    for _ in range(2):
        road.camp({"kind": "camp", "camp-woken_after": 1})
    road.march(5)
    assert told(road) == ["Woken 2 times. No one slept well.", "Travelled 5 km."]
    assert "Days 1 to 2" in road.open().one("#recap")
