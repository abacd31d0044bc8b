"""Damage, healing and conditions, through the services and the database."""

import pytest
from django.http import Http404

from characters.services import batches, characters, fights, parties, steps, strikes, wounds
from characters.services.verifying import faults
from rules.reasons import Refused
from rules.systems import SYSTEMS
from rules.wording import say
from rules.wounds import Heal
from tests.cast import join, play, stored, total
from tests.characters.fighters import (
    end_round,
    join_fighter,
    left,
    redo_on_board,
    redo_on_sheet,
    results,
    send_in,
    start_fight,
    state,
    undo_on_board,
    undo_on_sheet,
)

columns_only = pytest.mark.parametrize("system", ["columns"])


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def hero(owner, party):
    yield join_fighter(owner, party, "Borghild")
    assert list(faults()) == []


@pytest.fixture
def orcs(party, hero):
    start_fight(party, hero)
    return send_in(party, 2)


def kept_up(character):
    return stored(character).sheet.in_force


def conditions(character):
    return [say(each.label) for each in state(character).conditions]


@pytest.mark.parametrize(
    ("damage", "ignore_armour", "points"), [(7, False, 10), (7, True, 6), (5, False, 12)]
)
def test_a_blow_loses_the_armour_points_unless_told_not_to(
    hero, owner, damage, ignore_armour, points
):
    steps.play(owner, hero.pk, wounds.blow(hero, damage, ignore_armour=ignore_armour))
    assert left(hero) == points


def test_a_blow_that_the_armour_stops_is_no_step(hero):
    assert wounds.blow(hero, 4, ignore_armour=False) is None


def test_damage_is_undone_and_redone(hero, owner):
    play(owner, hero, "hurt", points=5)
    undo_on_sheet(owner, hero)
    assert left(hero) == 13
    assert results(redo_on_sheet(owner, hero).latest) == ["8 of 13 left"]
    assert left(hero) == 8


def test_a_cancelled_wound_leaves_less_to_heal(hero, owner, system):
    play(owner, hero, "hurt", points=2)
    mistake = play(owner, hero, "hurt", points=7).latest
    play(owner, hero, "heal", points=6)
    strikes.strike(owner, hero.pk, mistake.sequence)
    assert (left(hero), state(hero).long) == (13, 2 if system == "columns" else 0)
    undo_on_sheet(owner, hero)
    assert (left(hero), state(hero).long) == (10, 6 if system == "columns" else 0)


def test_a_cancelled_wound_stays_cancelled_through_the_boards_undo_and_redo(party, gm, hero, owner):
    strikes.strike(owner, hero.pk, play(gm, hero, "hurt", points=5).latest.sequence)
    for _ in range(2):
        undo_on_board(party)
        redo_on_board(party)
        assert left(hero) == 13
    undo_on_board(party)
    assert left(hero) == 13


def test_a_wound_from_before_a_breather_cannot_be_cancelled(hero, owner):
    wound = play(owner, hero, "hurt", points=2).latest
    play(owner, hero, "breather")
    with pytest.raises(Refused, match="too_late"):
        strikes.strike(owner, hero.pk, wound.sequence)


def test_wounds_can_be_corrected_after_the_hit_points_are_removed(hero, owner):
    first = play(owner, hero, "hurt", points=2).latest
    play(owner, hero, "hurt", points=3)
    without = hero.adventurer.characteristics.model_copy(update={"hp": None})
    characters.edit(owner, hero.pk, hero.name, without)
    assert strikes.strike(owner, hero.pk, first.sequence).adventurer.state.damage == 3


@columns_only
@pytest.mark.parametrize("stored_prices", [True, False])
def test_healing_from_before_there_were_hit_points_goes_on_tiring(party, owner, stored_prices):
    hero = join(owner, party, "Corvin")
    attack = play(owner, hero, "act", action="attack").latest
    healing = play(owner, hero, "heal", points=5).latest
    if not stored_prices:  # as healing was stored when it needed none
        del healing.effect_json["prices"]
        healing.save()
    with_hp = hero.adventurer.characteristics.model_copy(update={"hp": 13})
    characters.edit(owner, hero.pk, hero.name, with_hp)
    strikes.strike(owner, hero.pk, attack.sequence)
    assert total(hero) == 5


def test_a_players_character_stays_up_at_0(hero, owner):
    assert not play(owner, hero, "hurt", points=20).is_down


def test_an_npc_goes_down_at_0_and_gets_up_as_it_was_when_healed(gm, orcs):
    orc, beside = orcs
    assert not play(gm, orc, "hurt", points=12).is_down
    assert play(gm, orc, "hurt", points=3).is_down
    assert kept_up(orc) != kept_up(beside)
    assert play(gm, orc, "heal", points=2, natural=True).is_down
    assert not play(gm, orc, "heal", points=1, natural=True).is_down
    assert kept_up(orc) == kept_up(beside)


def test_the_boards_undo_of_the_last_blow_gets_an_npc_up(party, gm, orcs):
    orc, beside = orcs
    play(gm, orc, "hurt", points=13)
    undo_on_board(party)
    assert (stored(orc).is_down, state(orc)) == (False, state(beside))
    redo_on_board(party)
    assert (stored(orc).is_down, left(orc)) == (True, 0)


def test_an_npc_whose_last_blow_is_cancelled_has_fought_on(party, gm, orcs):
    orc, beside = orcs
    blow = play(gm, orc, "hurt", points=13).latest
    end_round(party)
    send_in(party, 1)
    end_round(party)
    strikes.strike(gm, orc.pk, blow.sequence)
    assert (stored(orc).is_down, state(orc)) == (False, state(beside))


def test_a_late_blow_fells_an_npc_before_its_round_ends(party, gm, orcs):
    orc, beside = orcs
    play(gm, beside, "hurt", points=13)
    pressed = end_round(party)
    steps.play(gm, orc.pk, wounds.blow(orc, 13, ignore_armour=True), pressed=pressed)
    assert stored(orc).latest.late
    assert state(orc) == state(beside)


def test_why_an_npc_is_down_can_be_said_after_the_fight_and_undone(party, gm, orcs):
    orc = play(gm, orcs[0], "hurt", points=13)
    batches.run(gm, party.pk, lambda scene: fights.end_fight(scene, breather=True))
    batches.run(gm, party.pk, lambda scene: fights.set_down(scene, orc.pk, down=True, cause="dead"))
    assert state(orc).cause == "dead"
    undo_on_board(party)
    assert (state(orc).down, state(orc).cause) == (True, None)


def test_a_player_heals_a_comrade_who_can_cancel_it(party, hero, owner, teammate, system):
    friend = join_fighter(teammate, party, "Corvin")
    play(teammate, friend, "hurt", points=5)
    healing = wounds.heal_comrade(owner, hero.pk, friend.pk, Heal(points=3)).latest
    assert (left(friend), healing.author, left(hero)) == (11, owner, 13)
    assert state(friend).long == (3 if system == "columns" else 0)
    strikes.strike(teammate, friend.pk, healing.sequence)
    assert (left(friend), state(friend).long) == (8, 0)


def test_a_foe_or_a_stranger_is_no_comrade(party, hero, owner, outsider):
    [orc] = send_in(party, 1)
    stranger = join_fighter(outsider, parties.start(outsider, "Others", party.system), "Ulf")
    for user, healer, patient in [
        (owner, hero, orc),
        (owner, hero, stranger),
        (outsider, stranger, hero),
        (outsider, hero, hero),
    ]:
        with pytest.raises(Http404):
            wounds.heal_comrade(user, healer.pk, patient.pk, Heal(points=3))


def test_a_condition_comes_back_with_the_round_that_ended_it(party, hero, owner):
    start_fight(party, hero)
    play(owner, hero, "condition", text="prone")
    play(owner, hero, "condition", text="Bladesharp 2", rounds=1)
    end_round(party)
    assert conditions(hero) == ["prone"]
    assert results(stored(hero).latest) == ["Bladesharp 2 has ended"]
    undo_on_board(party)
    assert conditions(hero) == ["prone", "Bladesharp 2 (1 round)"]


def test_a_late_condition_counts_the_round_that_it_missed(party, hero, owner):
    start_fight(party, hero)
    step = hero.system.parse_step({"do": "condition", "text": "Bladesharp 2", "rounds": 3})
    steps.play(owner, hero.pk, step, pressed=end_round(party))
    assert conditions(hero) == ["Bladesharp 2 (2 rounds)"]


def test_removing_a_condition_is_undone_and_redone(hero, owner):
    play(owner, hero, "condition", text="prone")
    play(owner, hero, "end_condition", text="prone")
    undo_on_sheet(owner, hero)
    assert conditions(hero) == ["prone"]
    redo_on_sheet(owner, hero)
    assert conditions(hero) == []
