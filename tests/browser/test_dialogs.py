"""Menus, pickers and forms are modal dialogs."""

import pytest
from playwright.sync_api import expect

from tests.browser import layout
from tests.browser.elsewhere import end_round, post, start_fight
from tests.browser.screens import all_sent, control, fill, in_round, press, row, shows, tab

# The screen, and the control on it that opens the dialog.
DIALOGS = [
    ("sheet", "Menu"),
    ("sheet", "Spell…"),
    ("sheet", "More…"),
    ("sheet", "Why?"),
    ("board", "Menu"),
    ("board", "More for Borghild"),
    ("board", "End fight…"),
]


def modal(page):
    return page.get_by_role("dialog").and_(page.locator(":modal"))


@pytest.fixture
def screens(party, hero, as_gm):
    as_gm.start_fight(party, hero)
    return {"sheet": hero.get_absolute_url(), "board": party.get_absolute_url()}


@pytest.mark.parametrize(("screen", "name"), DIALOGS)
def test_a_dialog_outlasts_an_update_and_closes_in_three_ways(
    device, server, gm, party, hero, screens, screen, name
):
    before = f"/characters/{hero.pk}/rest/"
    page = device(gm, before)
    page.goto(screens[screen])
    opener = control(page, name).first
    ways = [
        lambda: page.keyboard.press("Escape"),
        page.go_back,
        lambda: press(modal(page), "Close"),
    ]
    for number, close in enumerate(ways, start=1):
        opener.click()
        expect(modal(page).locator(":focus")).to_have_count(1)
        # A new load changes the prices in the pickers.
        post(server, gm, f"/characters/{hero.pk}/gear/new/", name="Anvil", load=12, count=1)
        end_round(server, party, number)
        in_round(page, number + 1)
        expect(modal(page).locator(":focus")).to_have_count(1)
        close()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(opener).to_be_focused()
        expect(page).to_have_url(screens[screen])
    page.go_back()
    expect(page).to_have_url(before)


def test_a_tap_on_the_dimmed_page_plays_nothing(device, gm, hero, screens):
    page = device(gm, has_touch=True, at=hero)
    for screen, name in DIALOGS:
        page.goto(screens[screen])
        beneath = layout.boxes(page)["Attack" if screen == "sheet" else "End round"]
        control(page, name).first.tap()
        expect(modal(page)).to_be_visible()
        # Beside a dialog that is as wide as the phone, only a strip of the page is left.
        box, x, y = modal(page).bounding_box(), beneath["left"] + 4, beneath["top"] + 4
        page.touchscreen.tap(x, y if y < box["y"] or x < box["x"] else box["y"] - 4)
        if name == "End fight…":  # a form stays, or what was typed in it would be lost
            press(modal(page), "Close")
        expect(modal(page)).to_have_count(0)
        all_sent(page)
        in_round(page, 1)
    assert not hero.entries.filter(batch=None).exists()


def test_a_choice_in_a_picker_plays_and_closes_it(device, gm, party, screens):
    board = device(gm, party, laptop=True)
    press(row(board, "Borghild"), "Spell…")
    press(modal(board), "Power 3")
    expect(row(board, "Borghild")).to_contain_text("3 marks")
    expect(control(row(board, "Borghild"), "Spell…")).to_be_focused()


def test_one_dialog_leads_to_another_and_one_back_closes_it(device, owner, hero):
    phone = device(owner, hero)
    press(phone, "Spell…", "Higher power…")
    expect(modal(phone).get_by_label("Power")).to_be_focused()
    expect(phone.get_by_role("dialog")).to_have_count(1)
    phone.go_back()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(control(phone, "Spell…")).to_be_focused()


def test_a_closed_dialog_leaves_no_step_between_two_panes(device, owner, hero):
    phone = device(owner, hero)
    press(phone, "Menu", "Close")
    tab(phone, "Rest").click()
    press(phone, "Sleep…", "Close")
    phone.go_back()
    expect(control(phone, "Attack")).to_be_visible()
    expect(phone).to_have_url(hero.get_absolute_url())


def test_a_picker_stays_open_when_a_fight_starts(device, server, owner, party, hero):
    phone = device(owner, hero)
    press(phone, "Spell…")
    start_fight(server, party, hero)
    in_round(phone, 1)
    press(modal(phone), "Power 2")
    shows(phone, 2, 0)


def test_without_javascript_the_menu_and_the_pickers_open_and_close(device, owner, hero):
    phone = device(owner, hero, java_script_enabled=False)
    for name, inside in {"Menu": "Archive", "Spell…": "Power 1", "More…": "Sit out"}.items():
        expect(control(phone, inside)).to_be_hidden()
        press(phone, name)
        expect(control(phone, inside)).to_be_in_viewport()
        press(phone, "Close")
        expect(control(phone, inside)).to_be_hidden()
    press(phone, "Spell…", "Power 2")
    shows(phone, 2, 0)
    expect(control(phone, "Power 2")).to_be_hidden()


def test_without_javascript_a_form_has_a_preview_button(device, owner, hero):
    phone = device(owner, f"/characters/{hero.pk}/rest/", java_script_enabled=False)
    press(phone, "Heal…")
    fill(phone, Hit_points=17)
    press(phone, "Preview")
    expect(phone.get_by_role("main")).to_contain_text("−1")
    assert not hero.entries.exists()
