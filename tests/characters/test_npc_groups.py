"""Groups of NPCs, and putting them away, through the services and the database."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from characters import access
from characters.services import batches, npc_groups, npcs, parties
from characters.services.verifying import faults
from rules.reasons import Refused
from rules.systems import SYSTEMS
from rules.wording import say
from tests.cast import play, stored
from tests.characters.fighters import (
    end_round,
    fighter,
    left,
    now,
    pks,
    redo_on_board,
    send_in,
    start_fight,
    state,
    undo_on_board,
)


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def orcs(party, hero):
    yield send_in(party, 3)
    assert list(faults()) == []


def on_board(party):
    return [each.name for each in batches.Scene.of(now(party)).present if each.npc]


def fighting(party):
    return [each.name for each in batches.Scene.of(now(party)).fighters]


def newest_line(party):
    return say(now(party).latest.effect.title)


ORCS = ["Orc 1", "Orc 2", "Orc 3"]


def test_several_npcs_are_a_group_and_one_is_not(party, gm, orcs):
    assert newest_line(party) == "NPCs added: Orc × 3"
    npcs.add(gm, party.pk, fighter("Mule", party.system_key), 1, hidden=False)
    everyone = list(party.characters.filter(npc=True).order_by("pk"))
    assert npc_groups.names_of(everyone) == "Orc × 3, Mule"


def test_a_leader_is_added_to_a_group_of_the_same_party_only(party, gm, orcs):
    chief, group_pk = fighter("Chief", party.system_key), orcs[0].group_id
    npcs.add(gm, party.pk, chief, 1, hidden=False, group_pk=group_pk)
    assert [each.name for each in orcs[0].group.members.order_by("pk")] == [*ORCS, "Chief"]
    other = parties.start(gm, "Others", party.system)
    with pytest.raises(Http404):
        npcs.add(gm, other.pk, chief, 1, hidden=False, group_pk=group_pk)


def test_a_group_goes_with_its_last_member(party, gm, orcs):
    npc_groups.move_to(gm, orcs[0].pk, None, new_name="Scouts")
    npcs.clear_away(gm, party.pk, pks(orcs[1:]))
    assert [group.name for group in party.groups.all()] == ["Scouts"]
    npc_groups.move_to(gm, orcs[0].pk, None)
    assert not party.groups.exists()


def test_a_group_is_hidden_and_shown_as_one(party, gm, hero, orcs):
    for hidden, seen in [(True, []), (False, ORCS)]:
        version = now(party).roster_version
        npc_groups.set_hidden(gm, party.pk, [hero.pk, *pks(orcs)], hidden=hidden)
        assert [each.name for each in access.seen_by_players(party)] == ["Borghild", *seen]
        assert now(party).roster_version > version


def test_a_group_joins_a_fight_without_those_who_are_down(party, gm, hero, orcs):
    play(gm, orcs[1], "hurt", points=13)
    start_fight(party, hero)
    batches.run(gm, party.pk, lambda scene: npc_groups.joining_fight(scene, pks(orcs)))
    assert fighting(party) == ["Borghild", "Orc 1", "Orc 3"]


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_undo_of_adding_npcs_takes_them_away_and_redo_brings_them_back(party, hero, in_a_fight):
    if in_a_fight:
        start_fight(party, hero)
    before = fighting(party)
    orc, *_ = send_in(party, 3)
    added = fighting(party), state(orc)
    undo_on_board(party)
    assert (on_board(party), fighting(party)) == ([], before)
    redo_on_board(party)
    assert (on_board(party), fighting(party), state(orc)) == (ORCS, *added)
    undo_on_board(party)
    assert (on_board(party), list(faults())) == ([], [])


def test_npcs_that_a_program_adds_stay_unless_it_asks_for_undo(party, gm, hero):
    orc = fighter("Orc", party.system_key)
    npcs.add(gm, party.pk, orc, 2, hidden=False)
    assert not party.batches.exists()
    start_fight(party, hero)
    npcs.add(gm, party.pk, orc, 1, hidden=False)
    undo_on_board(party)
    assert (on_board(party), fighting(party)) == (ORCS, ["Borghild"])


def test_putting_away_is_undone_with_wounds_and_places_in_the_fight(party, gm, hero, orcs):
    start_fight(party, hero, *orcs)
    play(gm, orcs[0], "hurt", points=15)
    npc_groups.put_away(gm, party.pk, [hero.pk, *pks(orcs)])
    assert (newest_line(party), fighting(party)) == ("Put away: Orc × 3", ["Borghild"])
    assert access.seen_by_players(party) == [hero]
    undo_on_board(party)
    assert (fighting(party), left(orcs[0])) == (["Borghild", *ORCS], -2)
    redo_on_board(party)
    assert on_board(party) == []


def test_those_who_are_put_away_play_no_rounds_until_they_are_back(party, gm, hero, orcs):
    start_fight(party, hero, *orcs)
    before = state(orcs[0])
    npc_groups.put_away(gm, party.pk, pks(orcs))
    end_round(party)
    npc_groups.put_away(gm, party.pk, pks(orcs), away=False)
    assert (state(orcs[0]), on_board(party)) == (before, ORCS)


def test_a_second_tap_on_put_away_is_refused_and_so_is_a_player(party, gm, owner, orcs):
    with pytest.raises(PermissionDenied):
        npc_groups.put_away(owner, party.pk, pks(orcs))
    npc_groups.put_away(gm, party.pk, pks(orcs))
    with pytest.raises(Refused, match="already_away"):
        npc_groups.put_away(gm, party.pk, pks(orcs))


def test_fresh_npcs_take_the_numbers_of_those_who_are_put_away(party, gm, orcs):
    npc_groups.put_away(gm, party.pk, pks(orcs))
    fresh = send_in(party, 3)
    assert on_board(party) == ORCS
    assert fresh[0].group != orcs[0].group


def test_undo_of_putting_away_skips_one_that_has_been_deleted(party, gm, orcs):
    npc_groups.put_away(gm, party.pk, pks(orcs))
    npcs.clear_away(gm, party.pk, [orcs[0].pk])
    undo_on_board(party)
    assert on_board(party) == ORCS[1:]


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_the_comings_and_goings_of_hidden_npcs_reach_no_player(party, gm, hero, in_a_fight):
    if in_a_fight:
        start_fight(party, hero)
    before = stored(hero).version, now(party).roster_version
    npc_groups.put_away(gm, party.pk, pks(send_in(party, 2, hidden=True)))
    undo_on_board(party)
    undo_on_board(party)
    redo_on_board(party)
    assert (stored(hero).version, now(party).roster_version) == before
