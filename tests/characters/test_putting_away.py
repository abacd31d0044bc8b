"""Putting NPCs away, bringing them back, and deleting them."""

import pytest

from characters.services import npc_groups, npcs
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, draft, play, stored
from tests.pages import Page


@pytest.fixture
def foes(gm, party, system, hero, as_gm):
    """Hidden orcs who are all down, wolves of whom one is, and a mule."""
    for name, number, hidden in [("Orc", 2, True), ("Wolf", 3, False), ("Mule", 1, False)]:
        npcs.add(gm, party.pk, draft(name, system), number, hidden=hidden)
    foes = {each.name: each for each in party.characters.filter(npc=True)}
    as_gm.start_fight(party, hero, *(foes[name] for name in foes if name != "Mule"))
    for name in ("Orc 1", "Orc 2", "Wolf 1"):
        as_gm.htmx(f"/parties/{party.pk}/fight/down/{foes[name].pk}/", down="true")
    return foes


@pytest.fixture
def address(party):
    return f"/parties/{party.pk}/npcs/put-away/"


def away(party):
    return sorted(party.characters.filter(archived=True).values_list("name", flat=True))


def ticked(page):
    return [label.text for label in page.select("label:has([checked])")]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("htmx", [True, False])
def test_groups_that_are_all_down_are_ticked_and_undo_brings_them_back(
    party, foes, as_gm, address, htmx
):
    page = as_gm.open(address, headers=HTMX if htmx else {})
    assert ticked(page) == ["Orc × 2 down, hidden"]
    assert "Wolf × 3 2 of 3 standing" in page
    for _ in range(2):
        assert as_gm.submit(page, "Put away", htmx=htmx).status_code == (200 if htmx else 302)
    assert away(party) == ["Orc 1", "Orc 2"]
    as_gm.press(party, "Undo")
    assert away(party) == []
    assert stored(foes["Orc 1"]).is_down


def test_the_address_can_name_a_group_or_some_of_one(party, foes, as_gm, address):
    def opened(*names):
        return as_gm.open(address, data={"npcs": [foes[name].pk for name in names]})

    assert ticked(opened("Wolf 1", "Wolf 2", "Wolf 3")) == ["Wolf × 3 2 of 3 standing"]
    page = opened("Wolf 1", "Mule")
    assert ticked(page) == ["Wolf 1 down", "Mule"]
    assert "Wolf 1" in page.select("details[open]")[0]
    as_gm.submit(page, "Put away")
    assert away(party) == ["Mule", "Wolf 1"]


def test_a_program_posts_one_id_at_a_time(party, foes, as_gm, address):
    as_gm.htmx(address, npcs=[foes["Wolf 2"].pk, foes["Wolf 3"].pk])
    assert away(party) == ["Wolf 2", "Wolf 3"]


def test_no_one_and_a_players_character_are_refused(party, foes, hero, as_gm, address):
    assert "Choose at least one" in Page(as_gm.htmx(address)).errors("npcs")
    page = Page(as_gm.htmx(address, npcs=[hero.pk, foes["Mule"].pk]))
    assert (page.response.status_code, ticked(page), away(party)) == (422, ["Mule"], [])


def test_those_put_away_come_back_as_they_left(party, gm, foes, as_gm, address):
    play(gm, foes["Mule"], "adjust", long=7)
    npc_groups.put_away(gm, party.pk, [foes[name].pk for name in ("Mule", "Orc 1", "Orc 2")])
    page = as_gm.follow(as_gm.open(address), "NPCs who are put away (3)")
    assert (ticked(page), "Wolf" in page) == ([], False)
    as_gm.submit(page, "Bring back", {"npcs": foes["Mule"].pk}, htmx=True)
    assert (away(party), stored(foes["Mule"]).sheet.total) == (["Orc 1", "Orc 2"], 7)


@pytest.mark.parametrize("htmx", [True, False])
def test_deleting_is_a_second_step_and_takes_only_those_put_away(party, gm, foes, as_gm, htmx):
    npc_groups.put_away(gm, party.pk, [foes[name].pk for name in ("Mule", "Orc 1", "Orc 2")])
    page = as_gm.follow(as_gm.open(f"/parties/{party.pk}/npcs/away/"), "Tick them all")
    on_the_board = {"npcs": foes["Wolf 2"].pk}
    assert as_gm.submit(page, "Delete for good", on_the_board, htmx=htmx).status_code == 422
    for _ in range(2):
        reply = as_gm.submit(page, "Delete for good", htmx=htmx, follow=True)
        assert "Deleted for good: Orc × 2, Mule." in Page(reply).notices
    left = party.characters.filter(npc=True).order_by("pk")
    assert [each.name for each in left] == ["Wolf 1", "Wolf 2", "Wolf 3"]
    assert as_gm.press(party, "Undo").status_code < 500


def test_the_settings_count_those_put_away_and_list_the_others(party, gm, foes, as_gm):
    npc_groups.put_away(gm, party.pk, [foes["Orc 1"].pk, foes["Orc 2"].pk])
    page = as_gm.open(f"/parties/{party.pk}/settings/")
    assert ("Wolf 1" in page, "Orc 1" in page) == (True, False)
    assert "Orc × 2" in as_gm.follow(page, "NPCs who are put away (2)")


@pytest.mark.parametrize("path", ["put-away", "away"])
def test_it_is_for_the_gm_alone(party, foes, owner, outsider, path):
    address = f"/parties/{party.pk}/npcs/{path}/"
    for user, status in [(owner, 403), (outsider, 404)]:
        assert Visitor(user).get(address).status_code == status
        assert Visitor(user).post(address, {"npcs": foes["Mule"].pk}).status_code == status
    assert away(party) == []
