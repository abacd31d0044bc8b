import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import journeys
from rules.journeys import Effort, River, check, stages
from rules.preview import preview_all
from rules.reasons import Refused
from rules.steps import March
from rules.travel import Day, travel
from tests.rules.playing import after
from tests.rules.strategies import flag, quarters, terrain

PASS = [March(km=30), River(), March(km=27, ground="path", relief="mountains")]


def test_a_day_ends_at_a_river_and_the_crossing_takes_the_next():
    days = list(stages(PASS, Effort(), Day()))
    assert [(day.km, day.is_crossing) for day in days] == [
        (30, False),
        (0, True),
        *[(9, False)] * 3,
    ]


def test_what_was_walked_today_counts():
    assert [day.km for day in stages(PASS[:1], Effort(), Day(Fraction(25)))] == [15, 15]
    assert [day.km for day in stages(PASS[:1], Effort(), Day(Fraction(50)))] == [0, 30]


def test_mounts_stop_at_their_own_limit():
    ride = [March(km=100, mounted=True)]
    assert [day.km for day in stages(ride, Effort(road_km=80), Day())] == [60, 40]


@pytest.mark.parametrize(
    ("fits", "too_long", "limit"),
    [([River()] * 30, [River()] * 31, "days"), ([March(km=1)] * 100, [March(km=1)] * 101, "legs")],
)
def test_the_limits(fits, too_long, limit):
    check(fits, Effort())
    with pytest.raises(Refused, match=f"too_many_{limit}"):
        check(too_long, Effort())


@given(
    st.lists(
        st.fixed_dictionaries({"km": quarters(0, 30), "mounted": flag, **terrain}), max_size=6
    ),
    st.sampled_from([20, 40, 60]),
)
def test_every_day_but_the_last_is_the_effort_exactly_even_when_stored(legs, road_km):
    legs = [March.parse(leg) for leg in legs]
    days = list(stages(legs, Effort(road_km=road_km), Day()))
    assert sum(day.km for day in days) == sum(leg.km for leg in legs)
    for stage in days[:-1]:
        day = Day()
        for march in stage.marches:
            day = travel(day, March.read(json.loads(json.dumps(march.dump())))).after
        assert day.road_km == road_km


@pytest.mark.parametrize("system", ["columns", "runequest"])
def test_a_stage_in_brief_tires_as_its_legs_do(system):
    legs = [
        {"km": 7, "ground": "rough", "relief": "hills"},
        {"km": 21, "mounted": True, "hours": 20},
        {"km": "2 1/3", "ground": "path", "hours": 9},
        {"km": 11, "ground": "open", "vegetation": "light", "mounted": True, "hours": 5},
    ]
    stage, who = journeys.Stage(tuple(map(March.parse, legs))), after(system)
    whole, brief = (preview_all(who, steps) for steps in (stage.marches, stage.in_brief))
    assert len(stage.in_brief) == 2
    assert (brief.best.state, brief.worst.state) == (whole.best.state, whole.worst.state)
    assert brief.dice == whole.dice
