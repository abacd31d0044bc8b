import re
from urllib.parse import urlsplit

from django.db import connection
from playwright.sync_api import expect

from tests.browser import layout
from tests.browser.screens import control, fill, press, row, shows, submit, tab
from tests.cast import PASSWORD


def test_a_new_player_fights_nine_rounds_while_the_gm_watches(device, gm, party):
    board = device(gm, party, laptop=True)
    press(board, "Invite")
    link = board.get_by_label("Invitation link").input_value()
    press(board, "Close")

    phone = device()
    press(phone, "Sign up")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    fill(phone, Name="Åsa", Password_again=PASSWORD)
    press(phone, "Sign up", "New character")
    fill(phone, Name="Ragna", FYS=15, PSY=12)
    expect(phone.get_by_text("7 columns", exact=True)).to_be_visible()
    fill(phone, STY=12)
    press(phone, "Make character")
    phone.goto(urlsplit(link).path)
    press(phone, "Bring Ragna")
    shows(phone, 0, 0)

    loads = []
    for page in (phone, board):
        page.wait_for_load_state()
        page.on("load", loads.append)
    for _ in range(9):
        press(phone, "Attack", "Parry", "End round")
    shows(phone, 18, -1)
    expect(row(board, "Ragna")).to_contain_text("18 marks")
    expect(control(row(board, "Ragna"), "−1")).to_be_visible()
    assert loads == []


def test_a_runequest_character_fights_marches_and_sleeps(device, owner):
    phone = device(owner, "/characters/new/")
    phone.get_by_label("RuneQuest").check()
    fill(phone, Name="Tavrin", STR=12, CON=14, SIZ=13, Total_load=29)
    expect(phone.get_by_text("29 ENC: −9% now, and −7% more every 15 rounds")).to_be_visible()
    press(phone, "Make character", "Fighting", "Rounds…")
    submit(phone, "End several rounds", Rounds=14)
    expect(control(phone, "End round")).to_contain_text("costs 7")
    press(phone, "End round")
    shows(phone, 16, -16)

    tab(phone, "Rest").click()
    press(phone, "Breather", "March…")
    fill(phone, Distance=40)
    expect(phone.get_by_role("dialog")).to_contain_text("2d10")
    submit(phone, "March", Your_own_dice="4 7")
    shows(phone, 20, -20)
    tab(phone, "Log").click()
    expect(phone.get_by_text("Typed in: 4 7")).to_be_visible()

    tab(phone, "Rest").click()
    press(phone, "Sleep…")
    submit(phone, "Sleep")
    shows(phone, 9, -9)
    press(phone, "Undo")
    shows(phone, 20, -20)


def test_spells_and_routines_take_two_taps(device, owner, hero):
    phone = device(owner, hero)
    press(phone, "Spell", "Power 6", "End round", "More…", "Routine: Attack + Parry")
    expect(control(phone, "End round")).to_contain_text("costs 2")
    expect(phone.get_by_role("paragraph").filter(has_text="Attack + Parry")).to_be_visible()
    assert layout.cut_hints(phone) == []
    press(phone, "End round")
    shows(phone, 8, 0)


def test_a_refusal_stays_in_its_form(device, owner, hero):
    phone = device(owner, hero)
    tab(phone, "Gear").click()
    press(phone, "Add an item")
    fill(phone, Name="Torch", Load="a bit")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("“a bit” is not a number")).to_be_visible()
    expect(phone.get_by_label("Load of each")).to_be_focused()
    expect(phone.get_by_label("Name")).to_have_value("Torch")


def test_one_tap_opens_an_example_in_which_the_gm_can_act(device):
    laptop = device(laptop=True)
    press(laptop, "Try an example party Drager og Dæmoner")
    press(laptop, "Fight…")
    submit(laptop, "Start")
    pim = row(laptop, "Pim Thistledown")
    marks = int(re.search(r"(\d+) marks", pim.inner_text())[1])
    press(pim, "Dodge")
    press(laptop, "The site's dice")
    expect(pim).to_contain_text(f"{marks + 2} marks")


def test_a_tap_that_the_server_fails_on_says_so_and_then_counts_once(device, owner, hero):
    page = device(owner, hero)
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE characters_entry RENAME TO out_of_reach")
        try:
            press(page, "Parry")
            expect(page.locator("#waiting")).to_contain_text(
                re.compile("has a fault.*Parry"), use_inner_text=True
            )
        finally:
            cursor.execute("ALTER TABLE out_of_reach RENAME TO characters_entry")
    shows(page, 1, 0)
    expect(page.locator("#waiting")).to_be_hidden()
    assert hero.entries.count() == 1


def test_a_wrong_action_is_cancelled_in_the_sheets_log(device, owner, hero):
    phone = device(owner, hero)
    press(phone, "Dodge", "End round", "Attack")
    shows(phone, 3, 0)
    tab(phone, "Log").click()
    press(phone, "Cancel entry Dodge")
    shows(phone, 1, 0)
    phone.reload()
    press(phone, "Cancel entry Attack")
    shows(phone, 0, 0)
