"""From a fallen foe to a player's phone, with every screen left open."""

from playwright.sync_api import expect

from tests.browser.screens import control, press
from tests.cast import join
from tests.characters import recaps
from tests.characters.fighters import start_fight
from tests.characters.looting import gear_of, has, lay


def test_the_gm_loots_a_player_takes_some_and_the_rest_is_shared_out(
    device, gm, owner, party, hero, orc
):
    second = join(owner, party, "Ylva")
    lay(orc, "Ingot", 9, load=2)
    start_fight(party, hero, orc)
    recaps.put_down(party, orc)
    recaps.end_fight(party)
    board, phone = (
        device(gm, party, laptop=True),
        device(owner, gear_of(party, f"?for={second.pk}")),
    )

    press(board, "Loot the fallen")
    press(phone, "Take…")
    phone.get_by_label("How many of the 9?").fill("4")
    expect(phone.get_by_role("dialog")).to_contain_text("0 → 8 BEP")
    press(phone.get_by_role("dialog"), "Take")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(control(board, "Loot pile")).to_contain_text("5 × Ingot")
    assert has(second) == {"Ingot": 4}

    press(board, "Loot pile", "Share out…")
    board.get_by_role("checkbox", name="Ylva").uncheck()
    expect(board.get_by_text("Nothing is left in the pile.")).to_be_visible()
    press(board, "Share out")
    expect(phone.get_by_text("The pile is empty.")).to_be_visible()
    assert has(hero) == {"Ingot": 5}

    press(board, "Undo", "Give…", "Remove from the pile")
    expect(control(board, "Undo")).to_contain_text("Removed from the loot pile: 5 × Ingot")
    assert (has(party), has(hero)) == ({}, {})
