"""From the GM's choice to a player's phone."""

from playwright.sync_api import expect

from characters.models import Item
from tests.browser.screens import press, row


def test_an_npc_that_is_taken_along_shows_its_gear_on_the_roster(
    device, gm, owner, party, hero, orc
):
    Item.objects.create(character=orc, name="Tent", load=6)
    board, roster = device(gm, party, laptop=True), device(owner, party)
    press(board, "More for Orc", "Travels with the party…")
    board.get_by_label("As a follower").check()
    press(board.get_by_role("dialog"), "Save")
    expect(row(board, "Orc")).to_contain_text("Follower")
    expect(roster.get_by_role("heading", name="Travelling with them")).to_be_visible()
    press(roster, "Gear")
    expect(roster.get_by_role("listitem").filter(has_text="Tent")).to_be_visible()
