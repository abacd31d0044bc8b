"""An open page says what has become of its reader's place in the party."""

from playwright.sync_api import expect

from characters.models import User
from tests.browser.elsewhere import post
from tests.browser.screens import control, fill, press, shows
from tests.cast import join


def test_the_old_phone_is_told_of_a_claim_and_of_its_waiting_tap(device, gm, party):
    ragna = join(User.objects.create_guest("Åsa"), party, "Ragna")
    old, board = device(ragna.owner, ragna), device(gm, party)
    old.context.set_offline(True)
    press(old, "Attack")
    new = device(at=f"/join/{party.invitation}/")
    fill(new, Your_name="Åsa")
    press(new, "This is mine")
    code = new.get_by_text("Tell the GM this code").locator("b").inner_text()
    expect(board.get_by_text(f"Code {code}")).to_be_in_viewport()
    press(board, "Approve")
    shows(new, 0, 0)

    old.context.set_offline(False)
    expect(old.get_by_role("heading", name="You no longer have this sheet")).to_be_visible()
    expect(old.locator("#waiting")).to_be_hidden()
    expect(control(old, "Ask for it back")).to_be_visible()
    shows(new, 0, 0)

    expect(control(board, "Undo")).to_contain_text(code)
    board.wait_for_timeout(700)  # a press that follows sooner counts as the same one
    press(board, "Undo")
    expect(new.get_by_text("The GM has undone the approval")).to_be_visible()


def test_open_pages_tell_the_new_gm_and_a_removed_player(device, server, gm, party, hero, friend):
    new_gms = [device(hero.owner, at) for at in (hero, party)]
    removed = [device(friend.owner, at) for at in (friend, party)]
    post(server, gm, f"/parties/{party.pk}/players/{friend.owner_id}/remove/")
    for page in removed:
        expect(page.get_by_text("The GM has removed you from The Company")).to_be_visible()
    post(server, gm, f"/parties/{party.pk}/players/{hero.owner_id}/hand-over/")
    for page in new_gms:
        expect(page.get_by_text("You are now the GM of The Company")).to_be_visible()
    expect(control(new_gms[1], "Fight…")).to_be_visible()
