"""Filling the loot pile, sharing it out, and where else it shows."""

import io
import zipfile

import pytest

from characters.models import Item
from characters.services import gifts, npc_groups, npcs, parties
from characters.services.verifying import faults
from characters.transfer import export, reading, storing
from rules.holdings import PILE
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import Visitor, stored
from tests.characters import recaps
from tests.characters.fighters import now, pks, send_in, start_fight, undo_on_board
from tests.characters.looting import gear_of, has, lay
from tests.characters.open_screens import OpenScreen
from tests.pages import Page

# Adding


def test_a_typed_item_joins_its_like_and_shows_on_the_board(party, hero, as_gm):
    assert "Loot pile" not in as_gm.open(party)
    lay(party, "Penny", 300, load="1/100")
    board = OpenScreen(as_gm, party.get_absolute_url())
    form = as_gm.follow(board.now, "Add : Loot pile")
    sent = form.submission("Add")
    board.post(sent.url, **sent.fields | {"name": "penny", "load": "0,01", "count": 50})
    board.check()
    assert "Loot pile · 350 × Penny · 3½ BEP" in board.now
    board.press("Undo")
    assert has(party) == {"Penny": 300}


def test_a_pasted_list_names_its_fault_and_keeps_the_text(party, as_gm):
    form = as_gm.follow(as_gm.open(gear_of(party)), "Paste a list")
    again = Page(as_gm.submit(form, "Add", {"text": "3 x Torch 1/4\nAnvil"}))
    assert "Line 2, Anvil" in again.errors("text")
    assert (again.value("text"), has(party)) == ("3 x Torch 1/4\nAnvil", {})
    text = {"text": "Name;Load;Count;Inside\nChest;5;1;\nGem;1;2;Chest"}
    assert "Gem 2 × 1 in Chest 2 In all: 7 BEP" in Page(
        as_gm.submit(again, "Preview", text, htmx=True)
    )
    assert as_gm.submit(again, "Add", text)["Location"] == gear_of(party)
    assert party.pile_items.get(name="Gem").inside.name == "Chest"


def test_its_preview_points_out_what_may_be_a_total_and_leaves_out_a_limit(party, as_gm):
    form = as_gm.follow(as_gm.open(gear_of(party)), "Paste a list")
    text = {"text": "Name;Load\nAxe;1\nBow;2\nCup;3\nHoard;6\nMax load;12"}
    preview = Page(as_gm.submit(form, "Preview", text, htmx=True))
    assert Reason("list.maybe_total", name="Hoard") in preview
    assert "In all: 12 BEP" in preview


# The fallen


@pytest.fixture
def orcs(party, hero):
    """One has fallen, one is dead, one has fled and one stands."""
    orcs = send_in(party, 4, hidden=True)
    Item.objects.filter(character__in=orcs).delete()
    for orc in orcs:
        lay(orc, "Coin", 5)
        lay(orc, "Club")
    start_fight(party, hero, *orcs)
    for orc, cause in zip(orcs, (None, "dead", "fled"), strict=False):
        recaps.put_down(party, orc, cause)
    recaps.end_fight(party)
    return orcs


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("put_away", [False, True])
def test_one_tap_loots_the_fallen_and_one_undoes_it(gm, party, orcs, as_gm, put_away):
    if put_away:
        npc_groups.put_away(gm, party.pk, pks(orcs))
    board = OpenScreen(as_gm, party.get_absolute_url())
    board.press("Loot the fallen : Orc × 2")
    board.check()
    assert has(party) == {"Coin": 10, "Club": 2}
    assert [bool(has(orc)) for orc in orcs] == [False, False, True, True]
    assert board.now.buttons("Loot the fallen") == []
    board.press("Undo")
    assert (has(party), has(orcs[0]), list(faults())) == ({}, {"Coin": 5, "Club": 1}, [])


def test_only_the_fallen_can_be_looted(party, hero, orcs, as_gm):
    lay(hero, "Axe")
    reply = as_gm.htmx(gear_of(party, "loot/"), npcs=[hero.pk, *pks(orcs[2:]), "x"])
    assert (Reason("loot.no_one_to_loot") in Page(reply).notices, has(party)) == (True, {})


@pytest.mark.parametrize("by_marching", [True, False])
def test_those_put_away_leave_the_board_when_the_party_moves_on(
    gm, party, hero, orcs, as_gm, by_marching
):
    npc_groups.put_away(gm, party.pk, pks(orcs))
    if by_marching:
        march = {"kind": "march", "march-km": 5, f"goes_{hero.pk}": "on"}
        as_gm.post(f"/parties/{party.pk}/march/", march)
    else:
        recaps.night(party, [hero])
    assert as_gm.open(party).buttons("Loot the fallen") == []
    as_gm.press(gear_of(party), "Loot the fallen")
    assert has(party) == {"Coin": 10, "Club": 2}


def test_players_are_never_told_whose_it_was(party, hero, orcs, as_gm, as_owner):
    as_gm.press(party, "Loot the fallen")
    as_gm.htmx(gear_of(party, "share/"), among=hero.pk)
    sheet = hero.get_absolute_url()
    pages = [gear_of(party), party.get_absolute_url(), f"{sheet}log/", f"{sheet}export.json"]
    seen = [as_owner.get(each).getvalue() for each in pages]
    with zipfile.ZipFile(io.BytesIO(as_owner.get("/accounts/download.zip").getvalue())) as files:
        seen += map(files.read, files.namelist())
    assert (b"Coin" in b"".join(seen), b"Orc" in b"".join(seen)) == (True, False)


# Sharing out


def share_form(as_gm, party):
    return as_gm.open(gear_of(party, "share/"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_share_out_does_what_it_showed_and_one_undo_takes_it_back(
    party, hero, friend, mule, as_gm
):
    chest = lay(party, "Chest", load=20)
    lay(party, "Gem", inside=chest)
    lay(party, "Ingot", 11, load=5)
    lay(party, "Map")
    before, form = has(party), share_form(as_gm, party)
    assert set(form.values["among"]) == {str(hero.pk), str(friend.pk)}
    choice = {f"item-{chest.pk}": mule.pk}
    foreseen = Page(as_gm.submit(form, "Preview", choice, htmx=True))
    assert "Left in the pile: Ingot, Map" in foreseen
    as_gm.submit(form, "Share out", choice)
    assert [has(each) for each in (hero, friend)] == [{"Ingot": 5}] * 2
    assert (has(mule), has(party)) == ({"Chest": 1, "Gem": 1}, {"Ingot": 1, "Map": 1})
    for each in (hero, mule):
        sheet = stored(each).sheet
        assert f"0 → {sheet.carried}" in foreseen.row(each.name)
        assert sheet.penalty_reason(sheet.penalty) in foreseen.row(each.name)
    as_gm.press(party, "Undo")
    assert (has(party), has(hero), has(mule), list(faults())) == (before, {}, {}, [])


def test_neither_a_beast_nor_a_foe_has_a_share(party, hero, mule, orc, as_gm):
    coins = lay(party, "Coin", 9)
    for fields in ({"among": mule.pk}, {f"item-{coins.pk}": orc.pk}, {}):
        assert as_gm.post(gear_of(party, "share/"), fields).status_code == 422
    assert has(party) == {"Coin": 9}


def test_it_is_refused_once_if_the_pile_has_changed(owner, party, hero, friend, as_gm):
    coins, ring = lay(party, "Coin", 10), lay(party, "Ring")
    form = share_form(as_gm, party)
    gifts.take(owner, hero.pk, coins.pk, PILE, 4)
    lay(party, "Gem", 2)
    again = Page(as_gm.submit(form, "Share out", {f"item-{ring.pk}": friend.pk}))
    assert (Reason("loot.pile_changed") in again, has(friend)) == (True, {})
    as_gm.submit(again, "Share out")
    assert has(friend) == {"Coin": 3, "Gem": 1, "Ring": 1}


def test_undo_says_who_has_too_little_left(owner, party, hero, as_gm):
    lay(party, "Coin", 10)
    as_gm.submit(share_form(as_gm, party), "Share out")
    hero.items.update(count=9)
    reply = Page(as_gm.press(gear_of(party), "Undo"))
    assert Reason("gift.has_too_few", name="Borghild", item="Coin") in reply.notices
    assert (has(party), has(hero)) == ({}, {"Coin": 9})


# Elsewhere


def test_the_recap_says_who_took_what(gm, owner, party, hero, friend, mule, as_gm, as_owner):
    lay(party, "Coin", 10)
    ring, gem, oats = lay(party, "Ring"), lay(party, "Gem"), lay(mule, "Oats", 5)
    as_gm.submit(share_form(as_gm, party), "Share out")
    gifts.take(owner, hero.pk, oats.pk, mule.pk, 2)
    gifts.give(owner, hero.pk, hero.items.get(name="Coin").pk, PILE, 1)
    gifts.give(owner, hero.pk, lay(hero, "Letter").pk, friend.pk)
    gifts.take(owner, hero.pk, gem.pk, PILE)
    as_owner.undo(hero)
    as_gm.htmx(gear_of(party, f"{gem.pk}/give/"), to=friend.pk)
    undo_on_board(party)
    as_gm.htmx(gear_of(party, f"{ring.pk}/give/"), to=mule.pk)
    told = ["Borghild took 4 × Coin, 2 × Oats. Corvin took 5 × Coin. Mule took Ring."]
    assert recaps.opening(as_owner, party) == recaps.opening(as_gm, party) == told
    npcs.set_hidden(gm, mule.pk, hidden=True)
    assert recaps.opening(as_owner, party) == ["Borghild took 4 × Coin. Corvin took 5 × Coin."]


def test_an_imported_party_can_undo_its_way_back_to_the_fallen(party, hero, orcs, as_gm, outsider):
    as_gm.press(party, "Loot the fallen")
    as_gm.submit(share_form(as_gm, party), "Share out")
    twin = now(storing.store(outsider, reading.read(export.of_party(now(party)))))
    assert recaps.opening(Visitor(outsider), twin) == recaps.opening(as_gm, party)
    undo_on_board(twin)
    assert has(twin) == {"Coin": 10, "Club": 2}
    undo_on_board(twin)
    assert (has(twin), has(twin.characters.get(name="Orc 1"))) == ({}, {"Coin": 5, "Club": 1})


def test_the_pile_is_printed_and_is_deleted_with_its_party(gm, party, hero, as_gm):
    lay(party, "Gem", 2, inside=lay(party, "Chest", load=5))
    assert "Loot pile, 7 BEP: Chest" in as_gm.open(f"/parties/{party.pk}/print/")
    assert "loot pile is lost" in as_gm.open(f"/parties/{party.pk}/delete/")
    parties.delete(gm, party.pk)
    assert not Item.objects.exists()
