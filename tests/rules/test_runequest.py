"""The character has STR 12, CON 14 and SIZ 13 unless a test says otherwise."""

import pytest

from rules.runequest.character import RuneQuestSkill
from tests.rules.playing import do, runequest

STRENUOUS, SPRINT, REST = (do("stance", stance=name) for name in ("strenuous", "sprint", "rest"))


@pytest.mark.parametrize(
    ("load", "house_rules", "points"),
    [
        (13, {}, 0),
        ("13.0001", {}, 4),
        ("14.9999", {}, 4),
        (15, {}, 5),
        (19, {"load_threshold": "as_printed"}, 0),
        ("19.0001", {"load_threshold": "as_printed"}, 6),
        ("15.9999", {"load_points": "excess"}, 0),
        (16, {"load_points": "excess"}, 1),
    ],
)
def test_load_points(load, house_rules, points):
    assert runequest(load=load, house_rules=house_rules).sheet.penalty == -points


@pytest.mark.parametrize(
    ("load", "house_rules", "tick"),
    [
        ("5.9999", {}, 0),
        (6, {}, 1),
        (26, {}, 4),
        ("26.0001", {}, 6),
        (52, {}, 13),
        ("52.0001", {}, 17),
        (29, {}, 7),
        (29, {"tick_rounding": "whole_sixes"}, 6),
        (30, {"tick_rounding": "whole_sixes"}, 7),
        (0, {"minimum_tick": 2}, 2),
        (18, {"minimum_tick": 2}, 3),
    ],
)
def test_the_tick(load, house_rules, tick):
    who = runequest(SPRINT, do("end_round"), load=load, house_rules=house_rules)
    assert who.state.short == tick


@pytest.mark.parametrize(("rounds", "short", "count"), [(14, 0, 14), (15, 2, 0), (31, 4, 1)])
def test_every_fifteenth_strenuous_round_ticks(rounds, short, count):
    state = runequest(STRENUOUS, do("end_round", count=rounds), load=12).state
    assert (state.short, state.count) == (short, count)


def test_a_round_of_rest_keeps_the_count_and_a_breather_clears_it():
    fight = STRENUOUS, do("end_round", count=14)
    assert runequest(*fight, REST, do("end_round")).state.count == 14
    state = runequest(*fight, do("breather")).state
    assert (state.count, state.stance) == (0, "light")


def test_rest_rolls_only_while_there_is_something_to_recover():
    rested = runequest(
        do("adjust", short=3, long=5), REST, do("end_round", count=9, dice=[3, 1, 3])
    )
    assert (rested.state.short, rested.state.long) == (0, 5)


@pytest.mark.parametrize(
    ("step", "hours", "long"),
    [("rest", "1.9999", 30), ("rest", 2, 29), ("slow_walk", "2.9999", 30), ("slow_walk", 3, 29)],
)
def test_recovery_is_bought_with_the_marching_time(step, hours, long):
    tired = do("march", km=1, hours=6), do("adjust", long=30)
    assert runequest(*tired, do(step, hours=hours, dice=[1])).state.long == long


def test_credit_adds_up_until_the_next_march():
    tired = do("march", km=1, hours=6), do("adjust", long=30), do("rest", hours=1)
    assert runequest(*tired, do("rest", hours=1, dice=[4])).state.long == 26
    assert runequest(*tired, do("march", km=1)).state.credit == 0
    assert runequest(*tired, do("adjust", long=-30)).state.credit == 0


def test_the_marching_time_is_that_of_the_latest_day_with_any():
    days = do("march", km=16), do("sleep"), do("march", km=6, mounted=True), do("toil", hours=1)
    assert runequest(*days, do("sleep"), do("sleep")).state.marching_hours == 2


def test_a_marching_time_below_an_hour_counts_as_one():
    assert runequest(do("adjust", long=9), do("rest", hours=1, dice=[1, 1, 1])).state.long == 6


@pytest.mark.parametrize(
    ("night", "good"),
    [
        ([{"hours": 6}], True),
        ([{"hours": "5.9999"}], False),
        ([{"hours": 3, "interrupted": True}, {"hours": 3}], True),
        ([{"hours": 1, "interrupted": True, "in_armour": True}, {"hours": 8}], False),
        ([{"hungry": True}], False),
        ([{"extreme_temperature": True}], False),
    ],
)
def test_only_a_good_night_removes_everything(night, good):
    parts = [do("sleep", **part, dice=[1] * 30) for part in night]
    assert (runequest(do("adjust", long=90), *parts).state.long == 0) is good


@pytest.mark.parametrize(
    ("kind", "siz", "value"),
    [
        ("general", 13, 68),
        ("magic", 13, 68),
        ("dodge", 20, 61),
        ("dodge", 21, 65),
        ("dodge", 30, 65),
        ("dodge", 31, 66),
        ("climb", 13, 47),
        ("jump", 13, 47),
        ("swim", 13, 33),
        ("divine", 13, 95),
    ],
)
def test_skills(kind, siz, value):
    sheet = runequest(do("adjust", short=2), load="7.5", siz=siz).sheet
    assert sheet.skill(RuneQuestSkill(name="Any", value=70, kind=kind)).value == value


def test_a_skill_stops_at_zero():
    assert runequest(load=40).sheet.skill(RuneQuestSkill(name="Any", value=5)).value == 0


@pytest.mark.parametrize(
    ("points", "house_rules", "exhausted"),
    [(99, {}, False), (100, {}, True), (40, {"exhausted_at": 40}, True)],
)
def test_exhaustion(points, house_rules, exhausted):
    sheet = runequest(do("adjust", long=points), house_rules=house_rules).sheet
    assert sheet.exhausted is exhausted
