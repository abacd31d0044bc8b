import json
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice
from rules.effect import Effect
from rules.preview import preview
from rules.reasons import Refused
from rules.replaying import PastStep, Terms, play_again
from rules.steps import MoveItem
from rules.systems import SYSTEMS
from rules.wording import say
from tests.rules import strategies
from tests.rules.playing import after, do, play
from tests.rules.strategies import campaigns


def moments(system, details, steps, dice=lambda: Dice.rolled(Random(7))):
    """Each step that could be played, with the character before and after it."""
    who = after(system, **details)
    for data in steps:
        step = who.system.read_step(data)
        with suppress(Refused):  # a march past the day's limit, or a wound with no hit points
            before, (who, effect) = who, who.play(step, dice())
            yield before, step, who, effect


@given(
    system=st.sampled_from(["columns", "runequest"]),
    road_km=st.lists(st.integers(1, 20), min_size=1, max_size=4),
    ground=st.sampled_from([("road", 1), ("path", Fraction(3, 4)), ("rough", Fraction(1, 2))]),
    faces=st.lists(st.integers(1, 10), min_size=2, max_size=2),
)
def test_a_day_in_legs_costs_the_same_as_in_one_piece(system, road_km, ground, faces):
    name, pace = ground
    whole = after(system, do("march", km=sum(road_km) * pace, ground=name, dice=faces))
    in_legs, dice = after(system), Dice.showing(faces)
    for km in road_km:
        leg = in_legs.system.parse_step(do("march", km=km * pace, ground=name))
        in_legs, _ = in_legs.play(leg, dice)
    assert in_legs.state == whole.state


@given(campaigns(), strategies.quarters(0, 40))
def test_more_load_never_makes_a_penalty_milder(campaign, extra):
    system, details, steps = campaign
    heavier = details | {"load": Fraction(details["load"]) + Fraction(extra)}
    light = moments(system, details, steps, Dice.highest)
    heavy = moments(system, heavier, steps, Dice.highest)
    for (_, _, lighter_one, _), (_, _, heavier_one, _) in zip(light, heavy, strict=True):
        assert heavier_one.sheet.penalty <= lighter_one.sheet.penalty


@given(campaigns())
def test_fatigue_is_never_negative(campaign):
    for _, _, who, _ in moments(*campaign):
        assert min(who.sheet.fatigue.values()) >= 0


@given(campaigns())
def test_state_steps_and_effects_survive_being_stored_and_read(campaign):
    for _, step, who, effect in moments(*campaign):
        system = who.system
        who.state.check()
        assert system.read_state(json.loads(json.dumps(system.write_state(who.state)))) == who.state
        assert system.read_step(json.loads(json.dumps(step.dump()))) == step
        assert Effect.parse(json.loads(json.dumps(effect.dump()))) == effect


@given(campaigns(), st.integers(2, 40))
def test_several_rounds_at_once_are_the_same_as_one_by_one(campaign, count):
    for _, _, who, _ in list(moments(*campaign))[-3:]:
        at_once = play(who, do("end_round", count=count, dice=[2] * count))
        assert play(who, *[do("end_round", dice=[2])] * count).state == at_once.state


@given(campaigns())
def test_only_the_steps_that_offer_dice_roll_them(campaign):
    for _, step, who, effect in moments(*campaign):
        assert not effect.rolls or type(step) in who.system.rolled_steps


@given(campaigns())
def test_a_real_result_lies_within_its_preview(campaign):
    for before, step, who, _ in moments(*campaign):
        foreseen = preview(before, step)
        assert foreseen.best.sheet.total <= who.sheet.total <= foreseen.worst.sheet.total


@given(campaigns())
def test_every_reason_can_be_put_into_words(campaign):
    for _, _, who, effect in moments(*campaign):
        sheet = who.sheet
        bands = [reason for band in sheet.bands for reason in (band.effect, band.why)]
        hints = [sheet.round_end, sheet.this_round, sheet.this_round_detail, sheet.outlook]
        hints += [sheet.burden, sheet.burden_brief, sheet.in_force, sheet.room, sheet.shed]
        for reason in filter(None, (effect.title, *effect.why, *sheet.why, *hints, *bands)):
            assert "{" not in say(reason)


@given(campaigns())
def test_only_wounds_and_healing_change_damage_and_it_is_never_negative(campaign):
    for before, step, who, _ in moments(*campaign):
        change = {"hurt": 1, "heal": -1}.get(step.do, 0) * getattr(step, "points", 0)
        assert who.state.damage == max(0, before.state.damage + change)


@given(campaigns())
def test_steps_played_again_come_out_the_same_with_no_skills_gear_or_hit_points(campaign):
    played = [each for each in moments(*campaign) if not isinstance(each[1], MoveItem)]
    past = [PastStep(step, e.title, Terms(e.rolls, e.prices)) for _, step, _, e in played]
    again = play_again(after(campaign[0]), past, Dice.showing([]))
    for (_, _, who, effect), now in zip(played, again, strict=True):
        assert (now.state, now.effect.results) == (who.state, effect.results)
        assert not now.added


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_campaigns_really_play_every_step(system):
    played = set()

    @given(campaigns().filter(lambda campaign: campaign[0] == system))
    def collect(campaign):
        played.update(step.do for _, step, _, _ in moments(*campaign))

    collect()
    assert played >= {*SYSTEMS[system].step_types, "go_down", "get_up"}
