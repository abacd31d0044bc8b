"""`check` tells a state that steps could have given from one in an edited file."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules import journeys
from rules.dice import Dice
from rules.reasons import Refused
from rules.systems import SYSTEMS
from tests.rules.playing import runequest

SEVEN = ["attack"] * 7
IN_ANY_SYSTEM = [
    {"short": -1},
    {"long": 2**63},
    {"round": 0},
    {"day": {"road_km": "81"}},
    {"day": {"road_km": "61", "mounted_km": "61"}},
    {"night": {"hours": "-1"}},
    {"night": {"hours": f"1/{10**550}"}},
    {"night": {"hardships": ["wolves"]}},
    {"night": {"hardships": ["hungry", "hungry"]}},
    {"conditions": [{"text": "prone", "rounds": 0}]},
]
IMPOSSIBLE = [
    *((system, state) for system in SYSTEMS for state in IN_ANY_SYSTEM),
    ("columns", {"routine": SEVEN}),
    ("columns", {"last_routine": SEVEN}),
    ("columns", {"set_aside": {"routine": SEVEN}}),
    ("columns", {"long": 3, "settled": 4}),
    ("columns", {"this_round": {"deeds": {"attack": -1}}}),
    ("runequest", {"long": 10**7, "credit": "20000"}),
    ("runequest", {"count": 15}),
]


@pytest.mark.parametrize(("system", "state"), IMPOSSIBLE)
def test_a_state_that_no_steps_give_is_refused(system, state):
    with pytest.raises(Refused):
        SYSTEMS[system].read_state(state).check()


def test_a_rest_rolls_few_dice_whatever_credit_is_stored():
    who = runequest()
    who = replace(who, state=replace(who.state, long=10**7, credit=Fraction(20_000)))
    _, effect = who.play(who.system.parse_step({"do": "rest", "hours": 24}), Dice.lowest())
    assert len(effect.rolls) == 24 * 3 + 1


def test_a_stored_route_has_the_forms_limit_and_what_walks_have_made_room_for():
    journeys.check_stored(journeys.MAX_LEGS, walks=0)
    journeys.check_stored(2 * journeys.MAX_LEGS + 1, walks=1)
    with pytest.raises(Refused):
        journeys.check_stored(journeys.MAX_LEGS + 1, walks=0)
