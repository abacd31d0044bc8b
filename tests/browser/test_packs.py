"""Packs in a real browser: the switch on Play, and the box beside Sleep the rest."""

from playwright.sync_api import expect

from tests.browser.screens import control, press, row
from tests.characters.packing import equip, load


def test_a_box_that_the_gm_has_cleared_stays_so_while_a_player_picks_up(device, gm, owner, road):
    hero, friend, _ = road.three
    equip(hero)
    equip(friend)
    road.camp({"camp-hours": 12, "camp-woken_after": 1})
    board, phone = device(gm, road.party, laptop=True), device(owner, hero)
    board.get_by_label("Pick up at dawn").uncheck()
    press(phone, "Pick up pack")
    expect(row(board, "Borghild")).not_to_contain_text("on the ground")
    press(board, "Sleep the rest")
    expect(control(board, "Camp…")).to_be_visible()
    assert (load(hero), load(friend)) == (24, 4)
    press(row(board, "Corvin"), "Pick up")
    expect(row(board, "Corvin")).not_to_contain_text("on the ground")
    assert load(friend) == 24
