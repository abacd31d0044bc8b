"""Party's gear: what each reader sees of it, taking from it, and the GM's giving."""

import pytest

from characters.services import gifts, npcs
from characters.services.verifying import faults
from rules.holdings import PILE
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import Visitor, join, stored
from tests.characters.fighters import now
from tests.characters.looting import gear_of, has, lay
from tests.characters.open_screens import OpenScreen
from tests.pages import Page


def dialog(visitor, party, link, query=""):
    return visitor.follow(visitor.open(gear_of(party, query)), link)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_player_sees_the_cost_takes_some_and_undoes_it_on_the_sheet(party, hero, as_owner):
    lay(party, "Ingot", 9, load=10)
    form = dialog(as_owner, party, "Take… Ingot")
    assert "0 → 90" in form
    foreseen = Page(as_owner.submit(form, "Preview", {"count": 4}, htmx=True))
    assert "0 → 40" in foreseen
    assert stored(hero).sheet.change_on_carrying(40) in foreseen
    reply = as_owner.submit(form, "Take", {"count": 4}, htmx=True)
    assert (has(hero), has(party)) == ({"Ingot": 4}, {"Ingot": 5})
    assert "Took 4 × Ingot from the loot pile" in Page(reply).notices
    assert "close-dialog" in reply["HX-Trigger"]
    sheet = stored(hero).sheet
    assert sheet.penalty_reason(sheet.penalty) in foreseen
    as_owner.undo(hero)
    assert (has(hero), has(party)) == ({}, {"Ingot": 9})


def test_a_container_is_taken_from_a_companion_with_its_contents(party, hero, mule, as_owner):
    lay(mule, "Oats", 3, inside=lay(mule, "Sack"))
    reply = as_owner.submit(dialog(as_owner, party, "Take… Sack"), "Take")
    assert (has(hero), has(mule)) == ({"Sack": 1, "Oats": 3}, {})
    assert reply["Location"] == gear_of(party)


def test_someone_was_quicker(party, hero, friend, teammate, as_owner):
    potions = lay(party, "Potion", 3)
    form = dialog(as_owner, party, "Take… Potion")
    gifts.take(teammate, friend.pk, potions.pk, PILE, 2)
    again = Page(as_owner.submit(form, "Take", htmx=True))
    assert "Someone was quicker. What is left: 1 × Potion." in again.errors("count")
    gifts.take(teammate, friend.pk, potions.pk, PILE)
    late = as_owner.submit(again, "Take", {"count": 1}, htmx=True)
    assert (late.status_code, Reason("loot.gone") in Page(late)) == (422, True)
    assert (has(hero), has(friend)) == ({}, {"Potion": 3})


def test_a_lone_item_that_has_become_a_stack_gives_only_one(party, hero, as_owner):
    gem = lay(party, "Gem")
    form = dialog(as_owner, party, "Take… Gem")
    party.pile_items.filter(pk=gem.pk).update(count=5)
    as_owner.submit(form, "Take")
    assert has(hero) == {"Gem": 1}


@pytest.mark.parametrize("count", ["", "0", "-1", "10", "1.5", "many"])
def test_a_bad_count_takes_nothing(party, hero, as_owner, count):
    lay(party, "Coin", 9)
    again = Page(as_owner.submit(dialog(as_owner, party, "Take… Coin"), "Take", {"count": count}))
    assert (again.invalid_fields, has(hero)) == ({"count"}, {})


def test_players_neither_see_nor_take_other_gear(gm, party, hero, friend, orc, mule, as_owner):
    npcs.set_hidden(gm, mule.pk, hidden=True)
    crowns = [lay(each, "Crown") for each in (friend, orc, mule)]
    for visitor, query in ((as_owner, f"?q=crown&for={friend.pk}"), (Visitor(gm), "?on=roster")):
        markup = visitor.get(gear_of(party, query)).text
        assert [name for name in ("Crown", "Corvin", "Orc", "Mule") if name in markup] == []
    for crown in crowns:
        reply = as_owner.htmx(f"/characters/{hero.pk}/take/{crown.pk}/")
        assert Reason("loot.gone") in Page(reply)
    assert has(hero) == {}


def test_what_a_companion_has_at_home_is_listed_and_cannot_be_taken(party, hero, mule, as_owner):
    hay = lay(mule, "Hay", inside=lay(mule, "Manger", at_home=True))
    page = as_owner.open(gear_of(party))
    assert ("Manger" in page, "Take…" in page) == (True, False)
    assert as_owner.htmx(f"/characters/{hero.pk}/take/{hay.pk}/").status_code == 422


def test_for_says_who_takes_and_where_back_leads(owner, party, hero, as_owner):
    second = join(owner, party, "Ylva")
    lay(party, "Coin", 2)
    page = as_owner.open(gear_of(party))
    assert ("Taking for Borghild" in page, page.link("Back")) == (True, party.get_absolute_url())
    page = as_owner.follow(page, "Take for Ylva")
    reply = as_owner.submit(as_owner.follow(page, "Take… Coin"), "Take", {"count": 1}, htmx=True)
    assert has(second) == {"Coin": 1}
    assert Page(reply).link("Back") == f"/characters/{second.pk}/gear/"


def test_the_gm_loads_the_mule_removes_the_rest_and_undoes_both(party, hero, mule, as_gm):
    lay(party, "Ingot", 9)
    form = dialog(as_gm, party, "Give… Ingot")
    assert "0 → 9 BEP" in form.row("Mule")
    as_gm.submit(form, "Give : Mule", {"count": 4})
    dialog_of_pile = as_gm.follow(as_gm.open(gear_of(party)).one("#holder-0"), "Give… Ingot")
    as_gm.submit(dialog_of_pile, "Remove from the pile")
    assert (has(party), has(mule)) == ({}, {"Ingot": 4})
    screen = OpenScreen(as_gm, gear_of(party, "?q=ingot"))
    for button, pile in (("Undo", 5), ("Undo", 9), ("Redo", 5)):
        screen.press(button)
        screen.check(button)
        assert has(party) == {"Ingot": pile}
    assert list(faults()) == []


def test_the_gm_gives_from_a_companion_to_a_foe_or_the_pile(party, orc, mule, as_gm):
    oats = lay(mule, "Oats", 5)
    form = dialog(as_gm, party, "Give… Oats")
    as_gm.submit(form, "Give : Orc", {"count": 1})
    as_gm.submit(form, "Give : Loot pile", {"count": 2})
    for fields in ({}, {"to": mule.pk}, {"to": 10**17}, {"to": "²"}, {"remove": 1}):
        assert as_gm.htmx(gear_of(party, f"{oats.pk}/give/"), **fields).status_code == 422
    assert [has(each) for each in (orc, party, mule)] == [{"Oats": 1}, {"Oats": 2}, {"Oats": 2}]


@pytest.mark.parametrize("wanted", ["ÄNTERHAKE", "ænd", " a\u0308nter ", "BRØD", "%"])
def test_the_gm_finds_who_has_it_in_any_letter_case(party, hero, friend, as_gm, wanted):
    lay(hero, "Änterhake, TÆNDSTÅL, brød 5%", inside=lay(hero, "Sack", dropped=True))
    lay(friend, "Rope")
    [found] = as_gm.open(gear_of(party), data={"q": wanted}).select("#found li")
    assert found.text == "Borghild Änterhake, TÆNDSTÅL, brød 5% in Sack not carried"


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_gm_sees_who_has_room(party, hero, orc, as_gm):
    lay(hero, "Rope")
    room = as_gm.open(gear_of(party, "?q=anvil"))
    assert stored(hero).sheet.room in room.row("Borghild")
    assert ("No one has “anvil”" in room, "Orc" in room) == (True, False)
    lay(hero, "Anvil", load=500)
    assert "past the threshold" in as_gm.open(gear_of(party)).row("Borghild")


def test_open_screens_follow_but_a_hidden_npc_stirs_no_players(gm, party, hero, mule, as_owner):
    screens = [OpenScreen(each, gear_of(party)) for each in (as_owner, Visitor(gm))]
    Visitor(gm).htmx(gear_of(party, "new/"), name="Gem", load=1, count=2)
    gifts.take(gm, mule.pk, party.pile_items.get().pk, PILE, 1)
    npcs.set_hidden(gm, mule.pk, hidden=True)
    for screen in screens:
        screen.check()
        assert "Gem" in screen.now
    version = now(party).roster_version
    Visitor(gm).htmx(f"/characters/{mule.pk}/gear/new/", name="Map", load=0, count=1)
    assert now(party).roster_version == version
    assert as_owner.get(gear_of(party), headers=screens[0].headers).status_code == 204
