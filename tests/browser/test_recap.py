import pytest
from playwright.sync_api import expect

from tests.browser.screens import control, press, submit
from tests.characters.recaps import let_pass, march


@pytest.mark.parametrize("laptop", [False, True])
def test_it_is_in_sight_and_follows_the_gm_without_moving_a_button(
    device, gm, owner, party, hero, laptop
):
    march(party, [hero], 5, to="Ravenhold")
    let_pass()
    board, roster = device(gm, party, laptop=laptop), device(owner, party, laptop=laptop)
    for page in (board, roster):
        expect(page.get_by_text("Travelled 5 km to Ravenhold.")).to_be_in_viewport()
    buttons = control(board, "More for Borghild"), control(roster, "Home")
    places = [button.bounding_box() for button in buttons]

    line = "The ferry sank with all hands. " * 9
    press(board, "Menu")
    press(board.get_by_role("dialog"), "Add a line…")
    board.get_by_label("Players may read it").check()
    submit(board, "Add", What_happened=line)
    recaps = [page.get_by_role("region", name="Recap") for page in (board, roster)]
    for recap in recaps:
        expect(recap).to_contain_text("Ravenhold.")
        expect(recap).to_contain_text(line.strip())
    assert [button.bounding_box() for button in buttons] == places
    lines_shown = "box => box.clientHeight / parseFloat(getComputedStyle(box).lineHeight)"
    assert board.locator(".recap-lines").evaluate(lines_shown) % 1 == 0

    press(board, "Undo")
    for recap in recaps:
        expect(recap).not_to_contain_text("ferry")
