"""Damage, healing and conditions, from a sheet and from the board."""

import pytest

from characters.services import npcs
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import Visitor, draft, join, play, stored
from tests.pages import Page

both_systems = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture
def hero(owner, party):
    return join(owner, party, "Borghild", hp=13, armour_points=4)


@pytest.fixture
def orc(gm, party, system):
    npcs.add(gm, party.pk, draft("Orc", system, hp=5), 1, hidden=False)
    return party.characters.get(name="Orc")


def left(character):
    return stored(character).adventurer.hit_points.left


@both_systems
def test_the_damage_dialog_takes_off_the_armour_and_shows_it(hero, as_owner):
    dialog = as_owner.follow(as_owner.open(hero), "Damage to Borghild")
    foreseen = Page(as_owner.submit(dialog, "Preview", {"damage": 7}))
    assert "7 − 4 armour = 3. 10 of 13 left" in foreseen
    assert left(hero) == 13
    as_owner.submit(dialog, "Take damage", {"damage": 7})
    assert left(hero) == 10
    as_owner.submit(dialog, "Take damage", {"damage": 7, "ignore_armour": "on", "key": "second"})
    assert left(hero) == 3
    as_owner.undo(hero)
    assert left(hero) == 10


def test_a_blow_that_the_armour_stops_says_so_and_logs_nothing(hero, as_owner):
    before = stored(hero).latest
    reply = Page(as_owner.htmx(f"/characters/{hero.pk}/damage/", damage=4))
    assert "4 − 4 armour = 0. The armour stops it all." in reply.notices
    assert stored(hero).latest == before


@pytest.mark.parametrize("typed", ["", "0", "−3", "2,5", "many", "1001"])
def test_damage_that_is_no_such_number_is_refused_beside_its_field(hero, as_owner, typed):
    reply = Page(as_owner.htmx(f"/characters/{hero.pk}/damage/", damage=typed))
    assert (reply.invalid_fields, left(hero)) == ({"damage"}, 13)


@both_systems
def test_a_party_without_hit_points_sees_none(party, friend, as_gm):
    as_gm.start_fight(party, friend)
    for page in (as_gm.open(party), as_gm.open(friend)):
        assert f"/characters/{friend.pk}/damage/" not in page.paths


@both_systems
def test_an_npc_goes_down_at_0_and_a_players_character_does_not(party, hero, orc, as_gm):
    as_gm.start_fight(party, hero, orc)
    for name in ("Borghild", "Orc"):
        dialog = as_gm.follow(as_gm.open(party), f"Damage to {name}")
        as_gm.submit(dialog, "Take damage", {"damage": 17})
    assert [(left(each), stored(each).is_down) for each in (hero, orc)] == [(0, False), (-12, True)]
    assert "NPCs · 0 of 1 standing" in as_gm.open(party)


@pytest.mark.parametrize(("natural", "long"), [("False", 3), ("True", 0)])
def test_in_columns_healing_is_a_choice_that_previews_its_fatigue(
    owner, hero, as_owner, natural, long
):
    play(owner, hero, "hurt", points=3)
    dialog = as_owner.follow(as_owner.open(f"/characters/{hero.pk}/damage/"), "Heal…")
    typed = {"points": 5, "natural": natural}
    foreseen = Page(as_owner.submit(dialog, "Preview", typed))
    assert (Reason("columns.healed") in foreseen) == bool(long)
    as_owner.submit(dialog, "Record healing", typed)
    assert (left(hero), stored(hero).adventurer.state.long) == (13, long)


@both_systems
def test_a_player_heals_a_comrade_from_their_own_sheet(owner, teammate, hero, friend, orc):
    play(owner, hero, "hurt", points=6)
    healer = Visitor(teammate)
    comrades = healer.follow(healer.open(friend), "Heal a comrade")
    assert "Orc" not in comrades
    dialog = healer.follow(comrades, "Borghild 7 of 13 left")
    reply = Page(healer.submit(dialog, "Record healing", {"points": 4}, htmx=True))
    assert "Borghild: Healed 4 · 11 of 13 left" in reply.notices
    assert Visitor(owner).open(f"/characters/{hero.pk}/log/").lines("by Tove")
    foe = f"/characters/{friend.pk}/comrades/{orc.pk}/heal/"
    assert [healer.get(foe).status_code, healer.htmx(foe, points=1).status_code] == [404, 404]


@both_systems
def test_conditions_show_on_the_sheet_the_board_and_the_roster(party, hero, as_owner, as_gm):
    def shown():
        pages = [as_owner.open(hero).select("#heading")[0]]
        pages += [visitor.open(party).row("Borghild") for visitor in (as_gm, as_owner)]
        return [[text for text in ("prone", "Sharp (2 rounds)") if text in page] for page in pages]

    as_gm.start_fight(party, hero)
    for typed in ({"text": "prone"}, {"text": "Sharp", "rounds": 3}):
        as_owner.submit(as_owner.follow(as_owner.open(hero), "Conditions…"), "Add", typed)
    as_gm.press(party, "End round")
    assert shown() == [["prone", "Sharp (2 rounds)"]] * 3
    as_owner.submit(as_owner.follow(as_owner.open(hero), "Conditions…"), "Remove prone")
    assert shown() == [["Sharp (2 rounds)"]] * 3


def test_the_gm_says_why_someone_is_down(party, hero, orc, as_gm, as_owner):
    as_gm.start_fight(party, hero, orc)
    as_gm.submit(as_gm.follow(as_gm.open(party), "More for Orc"), "Fled")
    assert "Fled" in as_gm.open(party).row("Orc")
    assert "Down" in as_owner.open(party).row("Orc")
    as_gm.press(party, "Up again", row="Orc")
    assert stored(orc).adventurer.state.cause is None


def test_the_roster_has_the_players_hit_points(owner, party, hero, teammate, friend):
    play(owner, hero, "hurt", points=4)
    assert "9 /13" in Visitor(teammate).open(party).row("Borghild")
