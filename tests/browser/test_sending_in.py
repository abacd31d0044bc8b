"""From a stat block to the board, and from the bestiary to the board."""

import pytest
from playwright.sync_api import expect

from characters.services import bestiary
from tests.browser.screens import control, fill, press
from tests.cast import draft


def names(party):
    return list(
        party.characters.filter(archived=False).order_by("pk").values_list("name", flat=True)
    )


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pasted_beast_is_sent_in_four_strong_with_three_taps(device, gm, party, scripts):
    board, text = device(gm, party, java_script_enabled=scripts), "\nOrc\nFYS 13 PSY 9\n\n Rude. "
    press(board, "Add NPCs", "Paste a stat block")
    fill(board, Stat_block=text)
    press(board, "Preview")
    expect(board.get_by_label("STY")).to_be_focused()
    fill(board, STY=14)
    press(board, "Add NPCs")
    expect(control(board, "Orc").first).to_be_visible()

    press(board, "Add NPCs")
    board.get_by_role("radio", name="4", exact=True).click()
    press(board, "Orc FYS")
    expect(control(board, "Orc 4").first).to_be_visible()
    assert {npc.stat_block for npc in party.characters.all()} == {text}


def test_by_keyboard_enter_sends_in_only_the_beast_that_has_focus(device, gm, party):
    for name in ("Bear", "Wolf"):
        bestiary.add(gm, draft(name))
    board = device(gm, party, laptop=True)
    press(board, "Add NPCs")
    expect(board.get_by_role("radio", name="1", exact=True)).to_be_focused()
    for key in ("ArrowRight", "Enter"):
        board.keyboard.press(key)
    expect(board.get_by_text("Choose which one to send in.")).to_be_visible()
    for _ in range(5):
        if not control(board, "Wolf").evaluate("button => button === document.activeElement"):
            board.keyboard.press("Tab")
    board.keyboard.press("Enter")
    expect(board.get_by_role("dialog")).to_be_hidden()
    assert names(party) == ["Wolf 1", "Wolf 2"]
