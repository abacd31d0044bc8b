"""Hit points, going down, and conditions."""

import pytest

from rules.dice import Dice
from rules.reasons import Refused
from rules.replaying import PastStep, Terms, play_again
from rules.systems import SYSTEMS
from tests.rules.playing import after, columns, do, on_site, play, runequest, said, skill, take

KEPT_UP = {
    "columns": [do("routine", actions=["attack", "dodge"]), do("magic_defence", up=True)],
    "runequest": [do("stance", stance="sprint")],
}


@pytest.fixture(params=SYSTEMS)
def who(request):
    return after(request.param, hp=13, load=12)


@pytest.fixture
def fighter(who):
    return play(who, *KEPT_UP[who.system.key])


def hurt(points, **more):
    return do("hurt", points=points, **more)


def heal(points, **more):
    return do("heal", points=points, **more)


def cost_of_a_round(who):
    return play(who, do("end_round")).state.short - who.state.short


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ([], 13),
        ([hurt(4), hurt(5)], 4),
        ([hurt(20)], -7),
        ([hurt(20), heal(3)], -4),
        ([hurt(4), heal(3, natural=True)], 12),
        ([hurt(4), heal(30), hurt(1)], 12),
        ([hurt(4), do("end_round", count=50), do("breather"), do("sleep")], 9),
    ],
)
def test_the_hit_points_left(who, steps, left):
    points = play(who, *steps).hit_points
    assert (points.left, points.full) == (left, 13)


def test_damage_gives_no_penalty(who):
    assert play(who, hurt(30)).sheet.summary() == who.sheet.summary()


def test_neither_damage_nor_healing_is_an_action():
    wounded = columns(do("adjust", short=5), hurt(4), heal(2, natural=True), hp=13)
    assert cost_of_a_round(wounded) == -1
    assert cost_of_a_round(play(wounded, do("routine", actions=["dodge"]))) == 2


@pytest.mark.parametrize(
    ("system", "step"), [("columns", hurt(1)), ("runequest", hurt(1)), ("runequest", heal(1))]
)
def test_what_is_refused_with_no_hit_points(system, step):
    with pytest.raises(Refused, match="no_hit_points"):
        after(system, step)


@pytest.mark.parametrize(
    ("steps", "details", "long"),
    [
        ([hurt(9), heal(4)], {"hp": 13}, 4),
        ([hurt(9), heal(30)], {"hp": 13}, 9),
        ([hurt(20), heal(30)], {"hp": 13}, 20),
        ([heal(4)], {"hp": 13}, 0),
        ([hurt(9), heal(4, natural=True)], {"hp": 13}, 0),
        ([heal(30)], {}, 30),
        ([heal(30, natural=True)], {}, 0),
    ],
)
def test_in_columns_drugs_and_magic_cost_a_long_term_mark_for_each_point(steps, details, long):
    assert columns(*steps, **details).state.long == long


def test_in_runequest_healing_does_not_tire():
    assert runequest(hurt(9), heal(9), hp=13).sheet.total == 0


def test_a_wound_says_what_the_armour_stopped(who):
    who, effect = take(who, hurt(3, armour=4))
    assert (who.hit_points.left, said(effect.why)) == (10, ["10 of 13 left", "7 − 4 armour = 3."])


@pytest.mark.parametrize(
    ("points", "npc", "down"),
    [(12, True, False), (13, True, True), (30, True, True), (30, False, False)],
)
def test_only_an_npc_goes_down_at_0_and_then_stops_tiring(fighter, points, npc, down):
    wounded = on_site(fighter, hurt(points, puts_down=npc))
    assert bool(wounded.state.down) == down
    assert cost_of_a_round(wounded) == (0 if down else cost_of_a_round(fighter))


@pytest.mark.parametrize(
    ("damage", "healed", "down"),
    [(15, 2, True), (15, 3, False), (13, 1, False), (12, 5, True)],
)
@pytest.mark.parametrize("natural", [False, True])
def test_only_healing_from_0_or_less_to_above_0_gets_someone_up(who, damage, healed, down, natural):
    healed = on_site(who, hurt(damage), do("go_down"), heal(healed, natural=natural))
    assert healed.state.down == down


def test_with_no_hit_points_healing_gets_no_one_up():
    assert on_site(columns(), do("go_down"), heal(30)).state.down


def test_getting_up_restores_what_was_set_aside_also_after_more_blows(fighter):
    blow = hurt(13, puts_down=True)
    up = on_site(fighter, blow, blow, do("go_down", cause="dead"), heal(14, natural=True))
    assert (up.state.down, up.state.cause) == (False, None)
    assert cost_of_a_round(up) == cost_of_a_round(fighter) > 0


def test_a_further_blow_or_a_breather_keeps_the_cause(who):
    down = on_site(who, do("go_down", cause="fled"), hurt(20, puts_down=True), do("breather"))
    assert (down.state.down, down.state.cause) == (True, "fled")


def test_rolling_a_skill_with_an_action_gets_someone_up():
    who = columns(*KEPT_UP["columns"], skills=[skill("Axe", 14, action="attack")])
    up = play(on_site(who, do("go_down")), do("roll", skill="Axe"))
    assert (up.state.down, up.state.routine, up.state.magic_defence) == (
        False,
        ("attack", "dodge"),
        True,
    )


@pytest.mark.parametrize("step", [hurt(3), heal(3)])
def test_damage_and_healing_can_be_cancelled_until_a_breather(who, step):
    then, can_cancel = play(who, step), who.system.fights.can_cancel
    assert can_cancel(step["do"], then.state, play(then, do("end_round")).state)
    assert not can_cancel(step["do"], then.state, play(then, do("breather")).state)


def test_without_a_cancelled_wound_a_potion_tires_only_for_what_is_left_to_heal():
    who = columns(hurt(2), hp=13)
    step = who.system.parse_step(heal(10))
    _, effect = take(play(who, hurt(7)), step)
    past = PastStep(step, effect.title, Terms(effect.rolls, effect.prices))
    assert (effect.long, next(play_again(who, [past], Dice.showing([]))).state.long) == (9, 2)


PRONE, SHARP = do("condition", text="prone"), do("condition", text="Bladesharp 2", rounds=3)


def labels(who):
    return said(each.label for each in who.state.conditions)


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ([], ["prone", "Bladesharp 2 (3 rounds)"]),
        ([do("end_round")] * 2, ["prone", "Bladesharp 2 (1 round)"]),
        ([do("end_round")] * 3, ["prone"]),
        ([do("end_round", count=1000)], ["prone"]),
        ([do("breather")], ["prone"]),
        ([do("sleep")], ["prone"]),
        ([do("go_down"), do("end_round")], ["prone", "Bladesharp 2 (2 rounds)"]),
        ([do("fresh_round")], ["prone", "Bladesharp 2 (3 rounds)"]),
        ([do("end_condition", text="Prone")], ["Bladesharp 2 (3 rounds)"]),
        ([do("end_condition", text="Bladesharp 2")], ["prone"]),
        ([do("end_round"), SHARP], ["prone", "Bladesharp 2 (3 rounds)"]),
    ],
)
def test_how_long_conditions_last(who, steps, left):
    assert labels(on_site(who, PRONE, SHARP, *steps)) == left


@pytest.mark.parametrize("step", [do("end_round", count=3), do("breather")])
def test_the_step_that_ends_a_condition_says_so(who, step):
    _, effect = take(on_site(who, PRONE, SHARP), step)
    assert said(effect.results) == ["Bladesharp 2 has ended"]


def test_a_condition_changes_no_figure(fighter):
    plain, marked = (on_site(fighter, *more, do("end_round")) for more in ([], [PRONE, SHARP]))
    assert marked.sheet.summary() == plain.sheet.summary()


def test_a_thirteenth_condition_is_refused_but_one_can_be_renewed(who):
    full = on_site(who, *(do("condition", text=f"cut {n}") for n in range(12)))
    assert "cut 3 (2 rounds)" in labels(on_site(full, do("condition", text="cut 3", rounds=2)))
    with pytest.raises(Refused, match="too_many"):
        on_site(full, PRONE)


@pytest.mark.parametrize("system", ["columns", "runequest"])
@pytest.mark.parametrize(("offered", "healed"), [(2, 2), (5, 3)])
def test_healing_is_named_for_the_points_that_it_healed(system, offered, healed):
    _, effect = take(after(system, do("hurt", points=3), hp=13), do("heal", points=offered))
    assert said([effect.title]) == [f"Healed {healed}"]
