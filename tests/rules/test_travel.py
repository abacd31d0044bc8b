from fractions import Fraction

import pytest

from rules.reasons import Refused
from rules.steps import March
from rules.travel import pace
from tests.rules.playing import after, do

pytestmark = pytest.mark.parametrize("system", ["columns", "runequest"])


@pytest.mark.parametrize(
    ("km", "long"),
    [
        ("19.9999", 0),
        (20, 3),
        ("39.9999", 3),
        (40, 7),
        ("59.9999", 7),
        (60, 17),
        (79, 17),
        (80, 27),
    ],
)
def test_milestones(system, km, long):
    assert after(system, do("march", km=km, dice=[3, 4])).state.long == long


@pytest.mark.parametrize(
    ("terrain", "percent"),
    [
        ({"ground": "path", "vegetation": "dense", "relief": "mountains"}, "22.5"),
        ({"ground": "good_path", "vegetation": "dense"}, "100"),
        ({"ground": "poor_road", "vegetation": "light"}, "75"),
        ({"ground": "easy_open", "vegetation": "light"}, "85"),
        ({"ground": "open", "vegetation": "medium", "relief": "hills"}, "36.75"),
        ({"ground": "rough", "vegetation": "dense"}, "25"),
    ],
)
def test_pace_turns_km_into_road_km(system, terrain, percent):
    assert pace(March.parse({"km": 1, **terrain}))[0] * 100 == Fraction(percent)
    assert after(system, do("march", km=1, **terrain)).state.day.road_km == 100 / Fraction(percent)


@pytest.mark.parametrize(
    ("first", "second", "km_left"),
    [
        ({"km": 70}, {"km": "7.5001", "ground": "path"}, "7.5"),
        ({"km": 50, "mounted": True}, {"km": "10.0001", "mounted": True}, "10"),
        ({"km": 30}, {"km": 51, "mounted": True}, "50"),
        ({"km": 60, "mounted": True}, {"km": 21}, "20"),
    ],
)
def test_a_leg_past_the_limit_is_refused_with_what_is_left(system, first, second, km_left):
    with pytest.raises(Refused) as refused:
        after(system, do("march", **first), do("march", **second))
    assert refused.value.reason.values["km"] == Fraction(km_left)
    day = after(system, do("march", **first), do("march", **second | {"km": km_left})).state.day
    assert day.road_km == 80 or day.mounted_km == 60


def test_toil_is_never_refused(system):
    state = after(system, do("toil", hours=24, dice=[1, 1]), do("toil", hours=1, dice=[])).state
    assert (state.day.road_km, state.long) == (80, 22)


@pytest.mark.parametrize(("interrupted", "road_km"), [(True, 10), (False, 0)])
def test_only_the_end_of_a_night_ends_the_day(system, interrupted, road_km):
    night = do("sleep", hours=2, interrupted=interrupted)
    assert after(system, do("march", km=10), night).state.day.road_km == road_km
