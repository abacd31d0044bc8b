"""The character has FYS 15, PSY 12 and STY 12, so 7 columns, unless a test says otherwise."""

import pytest

from rules.wording import say
from tests.rules.playing import columns, do

ATTACK = do("act", action="attack")
ROUTINE = do("routine", actions=["attack", "parry"])
DEFENCE = do("magic_defence", up=True)


@pytest.mark.parametrize(
    ("character", "rounding", "width"),
    [
        ({"fys": 9, "psy": 8}, "nearest", 4),
        ({"fys": 9, "psy": 9}, "nearest", 5),
        ({"fys": 9, "psy": 11}, "down", 4),
        ({"fys": 9, "psy": 7}, "up", 5),
        ({"fys": 9, "psy": 6}, "up", 4),
        ({"fys": 1, "psy": 1}, "down", 1),
        ({"fys": 16, "people": "dwarf"}, "nearest", 10),
        ({"fys": 16, "people": "orc"}, "nearest", 10),
        ({"fys": 16, "people": "elf"}, "nearest", 7),
    ],
)
def test_the_number_of_columns(character, rounding, width):
    assert columns(**character, house_rules={"column_rounding": rounding}).sheet.grid.width == width


@pytest.mark.parametrize("penalty", range(1, 6))
def test_each_penalty_starts_with_the_first_mark_of_its_row(penalty):
    assert columns(do("adjust", short=14 * penalty)).sheet.penalty == 1 - penalty
    assert columns(do("adjust", short=14 * penalty, long=1)).sheet.penalty == -penalty


@pytest.mark.parametrize(("marks", "exhausted"), [(77, False), (78, True)])
def test_past_the_last_box_the_penalty_stays(marks, exhausted):
    sheet = columns(do("adjust", short=marks)).sheet
    assert (sheet.exhausted, sheet.penalty) == (exhausted, -5)


def test_no_marks_give_no_penalty_whatever_the_first_row_says():
    house_rules = {"row_penalties": [-2, -4]}
    assert columns(house_rules=house_rules).sheet.penalty == 0
    assert columns(ATTACK, house_rules=house_rules).sheet.penalty == -2


@pytest.mark.parametrize(
    ("load", "bm"),
    [(12, 0), ("12.0001", -1), (18, -1), ("18.0001", -2), (24, -2), ("24.0001", -3), (999, -3)],
)
def test_bm_follows_the_load_and_raises_prices(load, bm):
    who = columns(ATTACK, load=load)
    assert (who.sheet.bm.value, who.state.short) == (bm, 1 - bm)


def test_a_written_bm_wins_even_when_it_is_zero():
    assert columns(load=30, bm=0).sheet.bm.value == 0


def test_house_prices_leave_the_rest_at_their_defaults():
    who = columns(ATTACK, do("act", action="dodge"), house_rules={"prices": {"attack": 5}})
    assert who.state.short == 7


@pytest.mark.parametrize(("bm_on_spells", "marks"), [(True, 5), (False, 3)])
def test_bm_is_added_to_a_spell_once(bm_on_spells, marks):
    who = columns(do("cast", power=3), bm=-2, house_rules={"bm_on_spells": bm_on_spells})
    assert who.state.short == marks


@pytest.mark.parametrize(
    ("steps", "change", "hint"),
    [
        ([], -1, "recover 1"),
        ([ATTACK], 0, "no cost"),
        ([ROUTINE], 4, "costs 4"),
        ([ROUTINE, ATTACK], 0, "no cost"),
        ([ROUTINE, do("idle")], -1, "recover 1"),
        ([DEFENCE], 1, "costs 1"),
        ([ROUTINE, DEFENCE], 5, "costs 5"),
    ],
)
def test_ending_a_round_does_what_the_button_says(steps, change, hint):
    before = columns(do("adjust", short=5), *steps, bm=-1)
    ended = columns(do("adjust", short=5), *steps, do("end_round"), bm=-1)
    assert ended.state.short - before.state.short == change
    assert say(before.sheet.round_end) == hint


def test_a_free_action_still_makes_its_round_active():
    free = {"prices": {"attack": 0}}
    assert (
        columns(do("adjust", short=5), ATTACK, do("end_round"), house_rules=free).state.short == 5
    )


def test_a_breather_clears_the_fight_but_not_lu():
    state = columns(do("heal", points=3), ROUTINE, DEFENCE, ATTACK, do("breather")).state
    assert (state.short, state.long, state.routine, state.magic_defence) == (0, 3, (), False)


@pytest.mark.parametrize(
    ("night", "house_rules", "long"),
    [
        ({"hours": 8}, {}, 10),
        ({"hours": "7.0001"}, {}, 40),
        ({"hours": 7}, {}, 41),
        ({"hours": 0}, {"lost_sleep_per_hour": 2}, 56),
        ({"hours": 2, "interrupted": True}, {}, 40),
        ({"in_armour": True}, {}, 40),
        ({"hours": 6}, {"good_night_hours": 6, "recovery_per_fys": 1}, 25),
    ],
)
def test_nights(night, house_rules, long):
    who = columns(do("heal", points=40), do("sleep", **night), house_rules=house_rules)
    assert who.state.long == long


def test_a_correction_takes_the_oldest_lu_first():
    steps = do("heal", points=5), do("sleep"), do("heal", points=4), do("adjust", long=-3)
    assert columns(*steps, do("sleep"), house_rules={"first_night_recovers": False}).state.long == 4


def test_marches_can_be_free_and_then_need_no_dice():
    assert columns(do("march", km=80, dice=[]), house_rules={"march_tires": False}).state.long == 0


def test_the_sheet_says_how_much_to_shed():
    assert say(columns(load="19.5").sheet.shed) == "Shed 1½ BEP, and each action costs 1 less."
    assert columns(load=12).sheet.shed is None
