from dataclasses import replace

import pytest

from characters.models import Party
from characters.services import npcs
from tests.cast import draft
from tests.pages import Page


@pytest.fixture
def wolves(gm, party, hero):
    npcs.add(gm, party.pk, draft("Wolf"), 3, hidden=True)
    return party.characters.filter(npc=True).order_by("pk")


def fighters():
    return set(Party.objects.get().table.fight.fighters)


def start(as_gm, party, **fields):
    as_gm.submit(as_gm.follow(as_gm.open(party), "Fight…"), "Start", fields)


def test_a_group_is_shown_and_hidden_as_one(party, wolves, as_gm, as_owner):
    assert "Wolf · 3, hidden" in as_gm.open(party)
    as_gm.press(party, "Show all")
    assert as_owner.open(party).count("Wolf") == 3
    as_gm.press(party, "Hide all")
    assert "Wolf" not in as_owner.open(party)


@pytest.mark.parametrize(("button", "seen"), [("Join, and show", 3), ("Join, still hidden", 0)])
def test_a_hidden_group_stays_out_of_a_new_fight_and_is_offered_to_be_shown_as_it_joins(
    party, hero, wolves, as_gm, as_owner, button, seen
):
    start(as_gm, party)
    assert fighters() == {hero.pk}
    as_gm.submit(as_gm.follow(as_gm.open(party), "Join the fight"), button)
    assert fighters() == {hero.pk, *(wolf.pk for wolf in wolves)}
    assert "Wolf · 3 of 3 standing" in as_gm.open(party)
    roster = as_owner.open(party)
    assert (roster.one("#roster").count("Wolf"), "Wolf" in roster) == (seen, bool(seen))


def test_the_list_of_fighters_offers_to_show_those_who_are_ticked(party, hero, wolves, as_gm):
    start(as_gm, party, characters=[hero.pk, wolves[0].pk], show="on")
    assert [wolf.hidden for wolf in wolves.all()] == [False, True, True]


def test_another_partys_group_cannot_be_reached(party, wolves, outsider, as_gm):
    other = Party.objects.create(gm=party.gm, name="Other", system_key=party.system_key)
    reply = as_gm.post(f"/parties/{other.pk}/groups/{wolves[0].group_id}/hidden/")
    assert (reply.status_code, wolves.filter(hidden=True).count()) == (404, 3)


def test_an_npc_cannot_be_marked_as_absent_from_its_menu(party, hero, orc, as_gm):
    menus = [as_gm.follow(as_gm.open(party), f"More for {name}") for name in ("Borghild", "Orc")]
    assert ["Mark as absent" in menu for menu in menus] == [True, False]


def test_a_second_group_of_one_name_is_told_apart_by_its_numbers(gm, party, wolves, as_gm):
    npcs.add(gm, party.pk, draft("Wolf"), 2, hidden=False)
    assert "Wolf 4–5 · 2" in as_gm.open(party)


def test_a_leader_stays_out_of_a_fight_that_its_group_is_out_of(gm, party, hero, wolves, as_gm):
    start(as_gm, party)
    npcs.add(gm, party.pk, draft("Warg"), 1, hidden=True, group_pk=wolves[0].group_id)
    assert fighters() == {hero.pk}


def test_a_stat_block_is_one_tap_from_its_row(gm, party, as_gm):
    npcs.add(gm, party.pk, replace(draft("Troll"), stat_block="Fears the sun"), 1, hidden=True)
    assert "Fears the sun" in as_gm.follow(as_gm.open(party).row("Troll"), "Stat block")


def test_one_box_sends_a_whole_group_into_a_new_fight(party, hero, wolves, as_gm):
    form = as_gm.follow(as_gm.open(party), "Fight…")
    [box] = [label for label in form.select("label") if label.text == "Wolf × 3 hidden"]
    ticked = [hero.pk, box.one("input")["value"], wolves[0].pk]
    as_gm.submit(form, "Start", {"characters": ticked})
    assert Party.objects.get().table.fight.fighters == (hero.pk, *(wolf.pk for wolf in wolves))


def test_a_group_is_renamed_from_a_members_menu(party, wolves, as_gm):
    form = as_gm.follow(as_gm.follow(as_gm.open(party), "More for Wolf 2"), "Group…")
    refused = Page(as_gm.submit(form, "Save", {"renamed": "The <pack>", "group": ""}))
    assert "not both" in refused
    as_gm.submit(form, "Save", {"renamed": "The <pack>"})
    assert "The <pack> · 3, hidden" in as_gm.open(party)
    assert [wolf.name for wolf in wolves.all()] == ["Wolf 1", "Wolf 2", "Wolf 3"]


@pytest.mark.parametrize("outing", ["march", "camp"])
def test_foes_are_folded_away_on_an_outing_until_one_is_ticked(party, wolves, as_gm, outing):
    address = f"/parties/{party.pk}/{outing}/"
    fold = as_gm.open(address).one("main details:not([open])")
    assert (len(fold.select(".member")), "Borghild" in fold) == (3, False)
    refused = Page(as_gm.post(address, {f"goes_{wolves[0].pk}": "on"}))
    assert "Wolf 1" in refused.one("main details[open]")
