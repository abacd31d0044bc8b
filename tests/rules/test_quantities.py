"""Rounded figures are easy to read, and never mislead."""

from fractions import Fraction

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from rules.numbers import parse_number
from rules.reasons import Refused
from rules.travel import MILESTONES
from rules.wording import say
from rules.wording.quantities import say_hours, say_km, say_road_km
from tests.rules.playing import columns, do, play


@pytest.mark.parametrize(
    ("hours", "said"),
    [
        ("1.5625", "1 h 34 min"),
        ("8", "8 h"),
        ("0.3333", "20 min"),
        ("0", "0 h"),
        ("0.001", "1 min"),
        ("7.9999", "7 h 59 min"),  # not a good night
    ],
)
def test_hours_are_said_in_minutes(hours, said):
    assert say_hours(Fraction(hours)) == said


@pytest.mark.parametrize(
    ("road_km", "said"),
    [("38.913", "39 km"), ("12.5", "12.5 km"), ("19.99", "19.9 km"), ("20.44", "20 km")],
)
def test_road_km_are_rounded(road_km, said):
    assert say_road_km(Fraction(road_km)) == said


@given(st.sampled_from(list(MILESTONES)), st.fractions(-1, 1, max_denominator=10_000))
def test_road_km_seem_to_reach_a_milestone_only_when_they_do(milestone, beyond):
    said = parse_number(say_road_km(milestone + beyond).removesuffix(" km"))
    assert (said >= milestone) == (beyond >= 0)


@given(st.fractions(1, 9, max_denominator=1000))
def test_the_two_parts_of_a_leg_add_up_to_it(first):
    said = (parse_number(say_km(part).removesuffix(" km")) for part in (first, 10 - first))
    assert sum(said) == 10


def test_a_march_never_seems_to_reach_a_milestone_that_it_is_short_of():
    assert say_km(Fraction("19.99")) == "19.9 km"


def test_times_and_distances_are_in_the_readers_language():
    with translation.override("sv"):
        assert say_hours(Fraction(3, 2)) == "1 tim 30 min"
        assert say_km(Fraction("19.16")) == "19,2 km"


@pytest.mark.parametrize("so_far", [7, 53, 79])
def test_the_distance_that_a_refusal_offers_is_accepted(so_far):
    who = columns(do("march", km=so_far))
    terrain = {"ground": "open", "vegetation": "light", "relief": "hills"}
    with pytest.raises(Refused) as refusal:
        play(who, do("march", km=80, **terrain))
    offered = say(refusal.value.reason).partition(" km are still possible")[0].split()[-1]
    assert 79 < play(who, do("march", km=offered, **terrain)).state.day.road_km <= 80


def test_an_odd_load_is_rounded_to_the_safe_side():
    assert say(columns(load="11 6/7").sheet.room) == "room for 0.14 more"
    assert say(columns(load="12 1/7").sheet.shed).startswith("Shed 0.15 BEP")
