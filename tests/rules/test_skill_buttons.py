"""Which skills take a button, what it says, and what a press pays."""

import pytest

from rules.skills import on_buttons
from rules.systems import SYSTEMS
from rules.wording import say
from tests.rules.playing import columns, do, on_site, play, runequest, said, skill, take

PINS = {".": {}, "+": {"pinned": True}, "-": {"pinned": False}}
SKILLS = [
    skill("Axe", 14, action="attack"),
    skill("Shield", 12, action="parry"),
    skill("Duck", 9, action="dodge"),
    skill("Fire", 12, action="spell"),
    skill("Listen", 9),
]
END = do("end_round")


@pytest.mark.parametrize(
    ("pins", "places"),
    [
        ("", []),
        ("...", [0, 1, 2]),
        ("........", [0, 1, 2, 3, 4, 5]),
        (".......+", [0, 1, 2, 3, 4, 7]),
        (".-......", [0, 2, 3, 4, 5]),
        (".-.....+", [0, 2, 3, 4, 5, 7]),
        (".....+.+", [0, 1, 2, 3, 5, 7]),
        (".+++++++", [1, 2, 3, 4, 5, 6]),
        ("---", []),
    ],
)
def test_the_first_skills_are_pinned_until_others_are_by_hand(pins, places):
    parse = SYSTEMS["runequest"].skill.parse
    assert on_buttons([parse(skill("Axe", 50, **PINS[pin])) for pin in pins]) == places


def test_in_columns_only_four_skills_with_an_action_take_a_button():
    listed = [skill("Swim", 9), skill("Hide", 9, pinned=True), *SKILLS, SKILLS[0]]
    assert on_buttons([SYSTEMS["columns"].skill.parse(each) for each in listed]) == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("who", "name", "hint"),
    [
        (runequest(do("adjust", long=12), skills=[skill("Axe", 78)]), "Axe", "special 13, crit 3"),
        (runequest(skills=[skill("Axe", 7)]), "Axe", "crit 1"),
        (columns(bm=-1, skills=SKILLS), "Duck", "costs 3"),
    ],
)
def test_a_buttons_second_line(who, name, hint):
    assert say(who.sheet.skill_hint(who.find_skill(name))) == hint


def test_a_skill_with_no_price_has_nothing_to_pay():
    for who in (columns(skills=SKILLS), runequest(skills=[skill("Listen", 40)])):
        assert who.find_skill("Listen").paid() is None


@pytest.fixture(params=["rolled", "paid"])
def press(request):
    """With the site's dice, and with the player's own."""

    def pressing(who, name):
        found = who.find_skill(name)
        step = getattr(found, request.param)(power=3 if found.needs_power else None)
        return take(who, step, 10)[0] if step else who

    return pressing


def fighter(*routine):
    """Each action costs 1 more for the load."""
    return columns(do("routine", actions=list(routine)), bm=-1, skills=SKILLS)


@pytest.mark.parametrize(
    ("routine", "round_", "marks"),
    [
        (["attack", "parry"], ["Axe"], 4),
        (["attack", "parry"], ["Shield"], 4),
        (["attack", "parry"], ["Axe", "Shield"], 4),
        (["attack", "parry"], ["Axe", "Axe"], 6),
        (["attack", "attack", "dodge"], ["Axe"], 7),
        (["attack", "parry"], ["Listen"], 4),
        (["attack", "parry"], ["Axe", "Listen"], 4),
        (["attack", "parry"], ["Duck"], 3),
        (["attack", "parry"], ["Axe", "Duck"], 5),
        (["attack", "parry"], ["Axe", "Fire"], 6),
        (["attack", "parry"], ["Axe", do("act", action="attack")], 4),
        (["attack", "parry"], [do("act", action="attack")], 2),
        (["attack", "parry"], ["Axe", do("idle")], 2),
        (["attack", "parry"], ["Axe", do("go_down")], 2),
        (["attack", "parry"], ["Axe", do("magic_defence", up=True)], 5),
        ([], ["Axe"], 2),
    ],
)
def test_a_round_of_presses_towards_the_routine_takes_the_rest_of_it(press, routine, round_, marks):
    who = fighter(*routine)
    for each in round_:
        who = press(who, each) if isinstance(each, str) else on_site(who, each)
    assert who.state.short + who.sheet.round_change == play(who, END).state.short == marks


def test_an_orc_whose_attack_is_pressed_tires_as_fast_as_the_one_beside_it(press):
    pressed = beside = fighter("attack", "parry")
    for _ in range(9):
        pressed, beside = play(press(pressed, "Axe"), END), play(beside, END)
    assert pressed.state == beside.state


def test_of_several_rounds_the_later_ones_take_the_whole_routine(press):
    who, effect = take(press(fighter("attack", "dodge"), "Axe"), do("end_round", count=3))
    assert who.state.short == 15
    assert said(effect.why)[0] == "The rest of the routine (Dodge) costs 3."


def test_in_a_scenario_a_roll_replaces_the_routine_as_any_action_does():
    assert play(fighter("attack", "parry"), do("roll", skill="Axe"), END).state.short == 2
