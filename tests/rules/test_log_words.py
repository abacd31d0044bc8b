"""What a line of the log says, also when an earlier release stored it."""

from fractions import Fraction
from random import Random

import pytest

from rules.effect import Effect
from rules.preview import preview
from rules.reasons import Reason
from rules.scenario import parse_step
from rules.steps import March
from rules.wording import say
from rules.wording.effects import change
from tests.rules.playing import columns, do, runequest


def effect_of(who, step):
    return who.play(*parse_step(who.system, step, Random(1)))[1]


@pytest.mark.parametrize(
    ("who", "step", "words"),
    [
        (columns(bm=-1), do("act", action="attack"), "cost 2"),
        (columns(do("heal", points=8)), do("sleep"), "recovered 8"),
        (columns(), do("adjust", long=3), "3 more fatigue"),
        (runequest(load=24), do("drop", item="Pack"), "8 less fatigue"),
    ],
)
def test_a_change_is_said_without_a_sign(who, step, words):
    assert say(change(effect_of(who, step))) == words


def test_a_step_that_leaves_the_total_alone_has_no_change():
    assert change(effect_of(columns(), do("end_round"))) is None


def test_taking_a_step_back_is_not_recovery():
    attack = Reason("action.attack")
    undone = Effect(Reason("log.undo", step=attack), total=-2)
    cancelled = Effect(Reason("log.strike", step=attack, price=2, round=3), total=-2)
    assert say(change(undone)) == "2 less fatigue"
    assert say(change(cancelled)) == "gave back 2"


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (
            Reason("columns.price", price=1, extra=1, bm=-1),
            "It costs 2, of which 1 for the load.",
        ),
        (
            Reason(
                "travel.leg", km=17, percent=44, road_km=Fraction(428, 11), hours=Fraction(25, 16)
            ),
            "17 km here takes 1 h 34 min, and is as tiring as 39 km of road.",
        ),
        (Reason("travel.leg", km=8, percent=100, road_km=8, hours=1), "8 km here takes 1 h."),
        (
            Reason("runequest.credit", earlier=0, hours=3, rate=2, credit=6, price=5, sides=10),
            "It takes 2 h 30 min to recover 1d10 this way.",
        ),
        (
            Reason("runequest.credit", earlier=3, hours=3, rate=3, credit=12, price=5, sides=10),
            "It takes 1 h 40 min to recover 1d10 this way. Earlier rest counts as 1 h of that.",
        ),
        (Reason("runequest.counted", count=0, of=15), "The count to 15 rounds starts again."),
    ],
)
def test_stored_values_are_put_in_plain_words(stored, words):
    assert say(stored) == words


@pytest.mark.parametrize(
    ("who", "why"),
    [
        (columns(), []),
        (
            columns(do("routine", actions=["attack"]), do("magic_defence", up=True)),
            ["The routine ends.", "Magic defence ends."],
        ),
        (runequest(), []),
        (
            runequest(do("stance", stance="strenuous")),
            ["The stance goes back to At ease, and the rounds fought to 0."],
        ),
    ],
)
def test_a_breather_says_what_it_ends(who, why):
    assert [say(reason) for reason in effect_of(who, do("breather")).why] == why


def test_a_preview_gives_penalties_with_their_unit():
    result = preview(runequest(), March(km=Fraction(20))).result
    assert say(result) == "Afterwards: fatigue 1 to 10, penalty −1% to −10%."


def test_a_sleep_that_was_interrupted_says_so():
    titles = [
        say(effect_of(columns(), do("sleep", hours=2, interrupted=interrupted)).title)
        for interrupted in (False, True)
    ]
    assert ["interrupted" in title for title in titles] == [False, True]
