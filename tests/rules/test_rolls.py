"""Rolling a skill. The faces that are expected are worked out by hand from the rules' text."""

from dataclasses import replace

import pytest

from rules.dice import Dice, Roll
from rules.preview import preview
from rules.reasons import Refused
from rules.replaying import PastStep, Terms, play_again
from rules.rolls import outcome_of
from rules.systems import SYSTEMS
from tests.rules.playing import after, columns, do, on_site, runequest, said, skill, take

AXE, FIRE = skill("Axe", 14, action="attack"), skill("Fire", 12, action="spell")


def outcome(who, *faces, name="Axe", **fields):
    return outcome_of(take(who, do("roll", skill=name, **fields), *faces)[1])


@pytest.mark.parametrize(
    ("chance", "critical", "special", "success", "failure"),  # the last face of each
    [
        (0, 1, 1, 5, 95),
        (4, 1, 1, 5, 95),
        (7, 1, 1, 7, 95),
        (8, 1, 2, 8, 95),
        (10, 1, 2, 10, 95),
        (11, 1, 2, 11, 96),
        (29, 1, 6, 29, 96),
        (30, 2, 6, 30, 96),
        (50, 3, 10, 50, 97),
        (51, 3, 10, 51, 98),
        (66, 3, 13, 66, 98),
        (70, 4, 14, 70, 98),
        (71, 4, 14, 71, 99),
        (95, 5, 19, 95, 99),
        (100, 5, 20, 95, 99),
        (130, 7, 26, 95, 99),
        (999, 50, 95, 95, 99),
    ],
)
def test_every_face_of_a_d100(chance, critical, special, success, failure):
    last = {"critical": critical, "special": special, "success": success, "failure": failure}
    expected = [next((n for n in last if face <= last[n]), "fumble") for face in range(1, 101)]
    who = runequest(skills=[skill("Axe", chance)])
    assert [outcome(who, face) for face in range(1, 101)] == expected


@pytest.mark.parametrize("chance", [0, 1, 2, 10, 18, 19, 20, 35])
def test_every_face_of_a_d20_that_needs_no_second_die(chance):
    who = columns(skills=[skill("Axe", chance)])
    for face in range(2, 20):
        assert outcome(who, face) == ("success" if face <= chance else "failure")


@pytest.mark.parametrize(
    ("value", "perfect", "fumble"),
    [
        (0, [], range(1, 21)),
        (14, range(1, 15), range(15, 21)),
        (19, range(1, 20), [20]),
        (25, range(1, 21), [20]),
    ],
)
@pytest.mark.parametrize("modifier", [-200, 0, 200])
def test_a_1_and_a_20_are_checked_against_the_skills_own_value(value, perfect, fumble, modifier):
    tired = columns(do("adjust", short=75), skills=[skill("Axe", value)])
    for second in range(1, 21):
        lowest, highest = (outcome(tired, face, second, modifier=modifier) for face in (1, 20))
        assert lowest == ("perfect" if second in perfect else "success")
        assert highest == ("fumble" if second in fumble else "failure")


@pytest.mark.parametrize(
    ("who", "modifier", "chance"),
    [
        (runequest(do("adjust", long=12), skills=[skill("Axe", 78)]), -20, 46),
        (runequest(load=6, skills=[skill("Axe", 60, kind="swim")]), 10, 40),
        (runequest(do("adjust", long=90), skills=[skill("Axe", 30)]), 20, 20),  # from 0, not −60
        (runequest(do("adjust", long=90), skills=[skill("Axe", 9, kind="divine")]), -50, 95),
        (columns(do("adjust", short=29), skills=[AXE]), 3, 15),
        (columns(do("adjust", short=75), skills=[skill("Axe", 2)]), 6, 6),
    ],
)
def test_the_chance_is_the_effective_value_plus_the_modifier(who, modifier, chance):
    assert outcome(who, chance, modifier=modifier) == "success"
    assert outcome(who, chance + 1, modifier=modifier) == "failure"


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_chance_is_never_below_0(system):
    who = after(system, skills=[skill("Axe", 14)])
    _, effect = take(who, do("roll", skill="Axe", modifier=-200), 9)
    assert said(effect.results) == ["9 against 0: Failure"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_roll_with_no_action_changes_nothing_even_for_someone_who_is_down(system):
    who = on_site(after(system, skills=[skill("Listen", 9)]), do("go_down"))
    assert take(who, do("roll", skill="Listen"), 7)[0].state == who.state


@pytest.mark.parametrize("action", ["attack", "parry", "dodge", "two_handed", "other"])
@pytest.mark.parametrize("faces", [[2], [19], [20, 20]])
def test_a_roll_takes_its_skills_action_whatever_the_outcome(action, faces):
    details = {"bm": -1, "skills": [skill("Axe", 14, action=action)]}
    rolled = columns(do("roll", skill="Axe", dice=faces), **details)
    assert rolled.state == columns(do("act", action=action), **details).state


@pytest.mark.parametrize(("house_rules", "price"), [({}, 6), ({"bm_on_spells": False}, 4)])
def test_a_spell_costs_its_power_even_if_it_fails(house_rules, price):
    roll = do("roll", skill="Fire", power=4, dice=[19])
    assert columns(roll, bm=-2, skills=[FIRE], house_rules=house_rules).state.short == price


def test_the_marks_that_a_roll_costs_do_not_count_against_it():
    who, effect = take(columns(skills=[FIRE]), do("roll", skill="Fire", power=70), 12)
    assert (outcome_of(effect), who.sheet.penalty) == ("success", -4)


@pytest.mark.parametrize(
    ("system", "value", "faces"),
    [
        (
            "runequest",
            66,
            "Critical: 1 to 3; Special: 4 to 13; Success: 14 to 66; Failure: 67 to 98; "
            "Fumble: 99 to 100",
        ),
        ("runequest", 0, "Critical: 1; Success: 2 to 5; Failure: 6 to 95; Fumble: 96 to 100"),
        (
            "columns",
            14,
            "Success: 1 to 14; Failure: 15 to 20; Perfect: 1, and then at most 14 on a second die; "
            "Fumble: 20, and then at least 15 on a second die",
        ),
        (
            "columns",
            0,
            "Success: 1; Failure: 2 to 20; Fumble: 20, and then at least 1 on a second die",
        ),
    ],
)
def test_the_faces_needed_for_each_outcome(system, value, faces):
    who = after(system, skills=[skill("Axe", value)])
    assert "; ".join(said(who.sheet.faces_needed(who.find_skill("Axe"), 0))) == faces


def test_a_preview_does_not_ask_for_the_second_d20_that_few_rolls_need():
    who = columns(skills=[AXE])
    dice = preview(who, who.find_skill("Axe").rolled()).dice
    assert said([dice]) == ["Dice to roll: 1d20."]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("fields", "faces", "shown"),
    [
        ({"note": "1D8+1"}, [9], ["1D8+1"]),
        ({"note": "1D8+1", "rolls_note": True}, [9, 5], ["1D8+1 gives 6"]),
        ({"note": "knocks down", "rolls_note": True}, [9], ["knocks down"]),
        ({"note": "1D8+1", "rolls_note": True}, [15], []),
    ],
)
def test_a_note_shows_only_with_a_success(system, fields, faces, shown):
    who = after(system, skills=[skill("Axe", 14)])
    _, effect = take(who, do("roll", skill="Axe", **fields), *faces)
    assert said(effect.results)[1:] == shown


def again(now, then, step, *faces):
    """What a step that `then` took does when it is played again for `now`."""
    step = then.system.read_step(step)
    _, effect = take(then, step, *faces)
    past = PastStep(step, effect.title, Terms(effect.rolls, effect.prices))
    return next(play_again(now, [past], Dice.showing([])))


@pytest.mark.parametrize("skills", [[], [skill("Axe", 3)], [skill("Axe", 3, action="spell")]])
@pytest.mark.parametrize(
    ("faces", "result"), [([14], "success"), ([1, 14], "perfect"), ([20, 14], "failure")]
)
def test_a_roll_keeps_its_outcome_and_price_when_its_skill_is_changed_or_gone(
    skills, faces, result
):
    then, now = columns(skills=[AXE], bm=-1), columns(skills=skills)
    replayed = again(now, then, do("roll", skill="Axe"), *faces)
    assert outcome_of(replayed.effect) == result
    assert (replayed.state.short, replayed.state.this_round.deeds) == (2, {"attack": 1})


def test_a_spell_that_is_gone_is_still_paid_for():
    replayed = again(columns(), columns(skills=[FIRE]), do("roll", skill="Fire", power=3), 12)
    assert (outcome_of(replayed.effect), replayed.state.short) == ("success", 3)


def test_a_roll_that_cost_nothing_is_not_charged_for_an_action_given_since():
    then, now = columns(skills=[skill("Axe", 14)]), columns(skills=[AXE])
    assert again(now, then, do("roll", skill="Axe"), 9).state == now.state


@pytest.mark.parametrize("skills", [[], [skill("Axe", 78)]])
def test_a_roll_keeps_its_chance_and_damage_when_the_fatigue_before_it_is_cancelled(skills):
    then = runequest(do("adjust", long=12), skills=[skill("Axe", 78)])
    roll = do("roll", skill="Axe", note="1D8+1", rolls_note=True)
    effect = again(runequest(skills=skills), then, roll, 14, 8).effect
    assert said(effect.results) == ["14 against 66: Success", "1D8+1 gives 9"]
    assert effect.rolls == (Roll(100, 14), Roll(8, 8))


def test_a_late_roll_of_a_skill_that_is_gone_is_refused():
    who = columns(skills=[AXE])
    step = who.find_skill("Axe").rolled()
    late = PastStep(step, step.title, Terms(), Dice.showing([9]))
    with pytest.raises(Refused) as refusal:
        next(play_again(replace(who, find_skill={}.get), [late], Dice.showing([])))
    assert "no skill called “Axe”" in said([refusal.value.reason])[0]
