"""From an ambush in the night to the next day's march, with no edit form."""

import re

from playwright.sync_api import expect

from characters.models import Party
from characters.services.verifying import faults
from tests.browser.screens import control, fill, press, submit
from tests.cast import stored
from tests.characters.gear_tables import has, in_the_party, stock

EDIT_FORM = re.compile(r"/(gear/(new|[0-9]+)|edit)/($|\?)")


def carried(character):
    return stored(character).sheet.carried


def test_woken_without_packs_they_fight_loot_share_load_the_mule_and_march(
    device, gm, owner, party, hero, friend, orc, mule
):
    for each in (hero, friend):
        stock(each, "Ration", 1, 6, inside=stock(each, "Backpack", 2, role="pack"))
        stock(each, "Mail", 9, role="armour")
    stock(orc, "Penny", "1/200", 401)
    stock(orc, "Anvil", 15)
    at_first = in_the_party(party)
    board, phone = device(gm, party, laptop=True), device(owner, hero)
    asked_for = []
    for page in (board, phone):
        page.on("request", lambda request: asked_for.append(request.url))

    press(board, "Camp…")
    fill(board, Woken_after=2)
    expect(board.get_by_text("with Borghild on watch")).to_be_visible()
    press(board, "Make camp")
    expect(control(phone, "Pick up pack")).to_be_visible()
    assert (carried(hero), carried(friend)) == (9, 0)

    press(board, "Fight…")
    submit(board, "Start")
    press(board, "End round")
    press(board.get_by_role("row", name="Orc"), "Down")
    expect(control(board, "Up again")).to_be_visible()
    press(board, "End fight")
    submit(board, "End the fight")
    expect(control(phone, "Drop pack")).to_be_visible()

    press(board, "Loot the fallen", "Loot pile", "Share out…")
    board.get_by_label("Anvil").select_option(mule.name)
    press(board, "Share out")
    expect(board.get_by_role("heading", name="Party's gear")).to_be_visible()
    assert (has(party), has(mule)) == ([("Penny", 1)], [("Anvil", 1)])

    press(phone, "Gear", "Ration")
    phone.get_by_label("How many?").fill("4")
    expect(phone.get_by_role("dialog")).to_contain_text("15 → 19 BEP")
    press(phone, f"Give : {mule.name}")
    expect(control(phone, "Undo")).to_contain_text("Gave 4 × Ration")

    board.goto(party.get_absolute_url())
    press(board, "Sleep the rest", "March…")
    fill(board, Distance=12)
    board.get_by_label("Leave the loot pile behind").check()
    press(board, "Set off")
    expect(board.get_by_role("heading", name="Day 2 ·")).to_be_visible()

    assert [carried(each) for each in (hero, friend, mule)] == [14, 18, 19]
    assert [stored(each).state.day.road_km for each in (hero, friend, mule)] == [12] * 3
    assert (at_first - in_the_party(Party.objects.get())).total() == 1  # the penny that was left
    assert not [url for url in asked_for if EDIT_FORM.search(url)]
    assert list(faults()) == []
