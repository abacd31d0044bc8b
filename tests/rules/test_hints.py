"""The few words that a sheet has for a button or a cell of the board."""

import pytest
from django.utils import translation

from rules.forecasts import rested_after
from rules.wording import say
from tests.rules.playing import columns, do, play, runequest

ATTACK, PARRY = do("act", action="attack"), do("act", action="parry")
ROUTINE = do("routine", actions=["attack", "parry"])
DEFENCE = do("magic_defence", up=True)
TIRED = do("adjust", short=5)
FIGHT, SPRINT, REST = (do("stance", stance=each) for each in ("strenuous", "sprint", "rest"))


def said(reason):
    return reason and say(reason)


@pytest.mark.parametrize(
    ("steps", "cell", "detail", "awaited"),
    [
        ([], "Has not acted", "no cost", True),
        ([TIRED], "Has not acted", "would recover 1", True),
        ([DEFENCE], "Has not acted", "magic defence, costs 1", True),
        ([ATTACK, PARRY, PARRY], "Attack + Parry ×2", "cost 6", False),
        ([PARRY, ATTACK, PARRY], "Attack + Parry ×2", "cost 6", False),
        ([ROUTINE], "Routine", "Attack + Parry, costs 4", False),
        ([ROUTINE, ATTACK], "Attack", "cost 2", False),
        ([TIRED, ROUTINE, do("idle")], "Sits out", "would recover 1", False),
    ],
)
def test_this_round_in_columns(steps, cell, detail, awaited):
    sheet = columns(*steps, bm=-1).sheet
    assert (say(sheet.this_round), say(sheet.this_round_detail)) == (cell, detail)
    assert sheet.is_awaited == awaited


@pytest.mark.parametrize(
    ("steps", "detail", "round_end", "outlook"),
    [
        ([], "no cost", "no cost", "not tiring now"),
        ([FIGHT, do("end_round", count=6)], "6 of 15 rounds fought", "no cost", "−12% in 9 rounds"),
        (
            [FIGHT, do("end_round", count=14)],
            "14 of 15 rounds fought",
            "costs 4",
            "−12% in 1 round",
        ),
        ([SPRINT], "costs 4 a round", "costs 4", "−12% in 1 round"),
        ([TIRED, REST], "would recover 0–2", "recover 0–2", "can recover to −8%"),
        ([REST], "no cost", "no cost", "not tiring now"),
    ],
)
def test_this_round_in_runequest(steps, detail, round_end, outlook):
    sheet = runequest(*steps, load=24).sheet
    assert say(sheet.this_round_detail) == detail
    assert say(sheet.round_end) == round_end
    assert say(sheet.outlook) == outlook
    assert not sheet.is_awaited


def test_a_load_too_light_to_tire_promises_no_penalty():
    sheet = runequest(FIGHT, load=5).sheet
    assert say(sheet.outlook) == "too light a load to tire"
    assert [say(hint) for _, _, hint in sheet.stances][:2] == ["no cost", "no cost"]


@pytest.mark.parametrize(
    ("who", "sentence"),
    [
        (columns(), None),
        (columns(ROUTINE), "Routine: Attack + Parry, costs 2 a round."),
        (columns(DEFENCE), "Magic defence is up, and costs 1 a round."),
        (columns(ROUTINE, DEFENCE), "Attack + Parry and magic defence cost 3 a round."),
        (runequest(load=12), None),
        (runequest(FIGHT, load=12), "Fighting costs 2 every 15 rounds."),
        (runequest(SPRINT, load=12), "Sprinting costs 2 a round."),
        (runequest(SPRINT), "Sprinting: no cost, with so light a load."),
        (runequest(REST), "Resting recovers 0–2 a round."),
    ],
)
def test_what_is_in_force(who, sentence):
    assert said(who.sheet.in_force) == sentence


@pytest.mark.parametrize(
    ("who", "burden", "room"),
    [
        (columns(load=7), "no extra cost", "room for 5 more"),
        (columns(load=18), "each action costs 1 more", "no room for more"),
        (columns(load=25), "each action costs 3 more", None),
        (columns(load=7, bm=-2), "each action costs 2 more", None),
        (runequest(load=5), "no penalty, even in a long fight", "room for 8 more"),
        (runequest(load=12), "no penalty now, but −2% every 15 rounds", "room for 1 more"),
        (runequest(load=24), "−8% now, and −4% more every 15 rounds", None),
        (runequest(load=4, str=3, con=3), "−1% now, and no more from fighting", None),
    ],
)
def test_what_the_load_does(who, burden, room):
    assert (say(who.sheet.burden), said(who.sheet.room)) == (burden, room)


def test_shedding_what_the_sheet_says_takes_the_load_penalty_away():
    shed = runequest(load="26.45").sheet.shed
    assert say(shed) == "Shed 13.45 ENC to be rid of the −8% that the load gives."
    assert runequest(load=13).sheet.penalty == 0
    assert runequest(load=13).sheet.shed is None


GEAR = [
    {"name": "Armour", "load": 12},
    {"name": "Pack", "load": 1},
    {"name": "Tent", "load": 5, "inside": "Pack"},
    {"name": "Spoon", "load": 0},
]


@pytest.mark.parametrize(
    ("system", "dropped", "item", "hint"),
    [
        (columns, [], "Pack", "BM −1 → 0"),
        (columns, ["Pack"], "Pack", "BM 0 → −1"),
        (columns, [], "Spoon", "no change"),
        (columns, ["Pack"], "Tent", "no change"),
        (columns, ["Tent", "Pack"], "Tent", "no change"),
        (runequest, [], "Pack", "−11% → −5%"),
        (runequest, ["Tent"], "Tent", "−5% → −11%"),
        (runequest, ["Pack"], "Armour", "you tire less"),
        (runequest, ["Pack", "Armour"], "Armour", "you tire more"),
        (runequest, [], "Spoon", "no change"),
    ],
)
def test_what_dropping_or_picking_up_would_change(system, dropped, item, hint):
    who = play(system(TIRED, gear=GEAR), *(do("drop", item=name) for name in dropped))
    assert say(who.sheet.change_on_moving(who.gear.packed[item])) == hint


def test_a_spells_hint_counts_the_load_only_if_the_house_rules_do():
    assert say(columns(bm=-1).sheet.spell_hint) == "costs power + 1"
    free = columns(bm=-1, house_rules={"bm_on_spells": False})
    assert say(free.sheet.spell_hint) == "costs its power"


@pytest.mark.parametrize(
    ("who", "words"),
    [
        (runequest(load=24), "rested"),
        (columns(TIRED), "rested after a breather"),
        (columns(do("heal", points=31)), "rested after 2 good nights"),
        (runequest(do("adjust", long=90)), "rested after 1 good night"),
        (columns(do("heal", points=901)), "needs over 30 good nights"),
    ],
)
def test_when_a_character_will_be_rested(who, words):
    assert say(rested_after(who)) == words


@pytest.mark.parametrize("language", ["en", "sv", "da"])
def test_hints_fit_their_places(language):
    mage, sprinter = columns(TIRED, load=14), runequest(TIRED, SPRINT, load=24)
    sheets = [columns().sheet, mage.sheet, sprinter.sheet, play(sprinter, REST).sheet]
    on_buttons = [mage.sheet.spell_hint, mage.sheet.magic_defence_hint]
    on_buttons += [sheet.round_end for sheet in sheets]
    on_buttons += [who.sheet.change_on_moving(who.gear.packed["Pack"]) for who in (mage, sprinter)]
    room = {
        16: on_buttons,
        13: [hint for _, _, hint in sprinter.sheet.stances],
        24: [sheet.burden_brief for sheet in sheets],
        60: [sheet.breather_hint for sheet in sheets],
    }
    with translation.override(language):
        too_long = [say(hint) for most in room for hint in room[most] if len(say(hint)) > most]
    assert too_long == []
