from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given

from rules.forecasts import outlook, steady_fight
from rules.runequest.recovery import average_rolls
from rules.wording import say
from tests.rules.playing import columns, do, play, runequest
from tests.rules.strategies import campaigns
from tests.rules.test_properties import moments


def said(who):
    return " ".join(say(reason) for reason in outlook(who))


@pytest.mark.parametrize(
    ("steps", "details", "forecast"),
    [
        ([], {}, "Attack + Parry each round: the penalty reaches −1 in 8 rounds."),
        ([do("act", action="dodge")], {"bm": -1}, "Dodge each round: the penalty reaches −1 in 5"),
        ([], {"house_rules": {"row_penalties": [0]}}, "no worse in the next 200 rounds"),
        ([do("adjust", short=200)], {}, "gone after 200 rounds with no action"),
        ([do("adjust", short=201)], {}, "takes more than 200 rounds of rest"),
        ([do("heal", points=31)], {}, "gone after 2 good nights"),
        ([do("heal", points=1)], {"house_rules": {"first_night_recovers": False}}, "2 good nights"),
        ([do("heal", points=901)], {}, "more than 30 good nights"),
    ],
)
def test_a_columns_sheet_looks_ahead(steps, details, forecast):
    assert forecast in said(columns(*steps, **details))


@pytest.mark.parametrize(
    ("steps", "forecast"),
    [
        ([], "Fighting: the penalty reaches −2% in 15 rounds."),
        ([do("stance", stance="sprint")], "Sprinting: the penalty reaches −2% in 1 round."),
        ([do("adjust", short=1)], "in about 2 rounds, or 1 at best"),
        ([do("adjust", short=300)], "more than 200 rounds to clear short-term fatigue, or 150 at"),
        ([do("march", km=48, dice=[1, 1])], "about 2 h 12 min: 2 h at best, 4 h at"),
    ],
)
def test_a_runequest_sheet_looks_ahead(steps, forecast):
    assert forecast in said(runequest(*steps, load=12))


def test_the_average_number_of_dice_is_the_mean_over_all_of_them():
    throws = list(product(range(1, 11), repeat=4))
    needed = [next(n for n in range(1, 5) if sum(faces[:n]) >= 4) for faces in throws]
    assert average_rolls(4, 1, 10) == Fraction(sum(needed), len(throws))


def test_a_steady_fight_starts_rested():
    tired = columns(do("heal", points=40))
    assert steady_fight(tired) == [(-1, 8), (-2, 15), (-3, 22), (-4, 29), (-5, 36)]


@given(campaigns())
def test_the_next_penalty_comes_in_the_round_foretold(campaign):
    for _, _, who, _ in list(moments(*campaign))[-4:]:
        foretold = outlook(who)[0].values
        fighting = play(who, *(step.dump() for step in who.system.fights.carrying_on(who.state)[0]))
        for _ in range(foretold.get("count", 20)):
            assert fighting.sheet.penalty >= who.sheet.penalty
            fighting = play(fighting, do("end_round"))
        assert fighting.sheet.penalty == foretold.get("penalty", who.sheet.penalty)
