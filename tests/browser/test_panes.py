"""The sheet's five panes."""

from itertools import combinations

from playwright.sync_api import expect

from characters.models import Item, Skill
from tests.browser.screens import LAPTOP, control, pane, press, row, shows, tab

# Each tab, its address under the character, and the name of its pane.
PANES = {
    "Skills": ("skills/", "Skills"),
    "Gear": ("gear/", "Gear"),
    "Rest": ("rest/", "Rest and travel"),
    "Log": ("log/", "Log and notes"),
    "Play": ("", "Fatigue"),
}
# A control that only this pane has.
OWN = {
    "Skills": "Add a skill",
    "Gear": "Add an item",
    "Rest": "Breather",
    "Log": "Edit notes",
    "Play": "Attack",
}


def is_in(phone, hero, name):
    expect(phone).to_have_url(hero.get_absolute_url() + PANES[name][0])
    expect(tab(phone, name)).to_have_attribute("aria-current", "page")
    for other, label in OWN.items():
        expect(control(phone, label)).to_be_visible(visible=other == name)
    expect(phone.get_by_role("status")).to_be_in_viewport()


def test_each_pane_is_one_tap_away_and_back_returns(device, owner, hero):
    phone, loads = device(owner, hero), []
    phone.on("load", loads.append)
    for name in PANES:
        tab(phone, name).click()
        is_in(phone, hero, name)
    for name in ("Log", "Rest", "Gear", "Skills", "Play"):
        phone.go_back()
        is_in(phone, hero, name)
    assert loads == []
    phone.go_forward()
    phone.reload()
    is_in(phone, hero, "Skills")


def test_panes_open_offline_and_skills_has_the_last_penalty(device, server, owner, gm, hero):
    Skill.objects.create(character=hero, details_json={"name": "Axe", "value": 15})
    phone = device(owner, hero)
    server.act(gm, hero, "heal", points=30)
    shows(phone, 30, -2)
    phone.context.set_offline(True)
    for name in (*PANES, "Skills"):
        tab(phone, name).click()
        is_in(phone, hero, name)
    expect(pane(phone, "Skills").get_by_text("13", exact=True)).to_be_visible()


def test_a_pane_that_was_out_of_sight_catches_up_when_opened(device, owner, hero):
    phone = device(owner, hero)
    press(phone, "Dodge")
    shows(phone, 2, 0)
    tab(phone, "Log").click()
    expect(control(phone, "Cancel entry Dodge")).to_be_visible()
    tab(phone, "Play").click()
    press(phone, "Parry")
    shows(phone, 3, 0)
    phone.set_viewport_size(LAPTOP)
    expect(control(phone, "Cancel entry Parry")).to_be_visible()


def test_a_live_update_leaves_you_where_you_were_in_your_pane(device, server, owner, gm, hero):
    items = Item.objects.bulk_create(
        Item(character=hero, name=f"Torch {number}", load=0) for number in range(30)
    )
    phone = device(owner, hero)
    tab(phone, "Gear").click()
    in_sight = control(phone, "Torch 20")
    in_sight.scroll_into_view_if_needed()
    place = in_sight.bounding_box()
    server.act(gm, hero, "heal", points=15)
    server.act(gm, hero, "drop", item=items[21].pk)
    expect(control(phone, "Pick up Torch 21")).to_be_visible()
    shows(phone, 15, -1)
    is_in(phone, hero, "Gear")
    assert in_sight.bounding_box() == place


def test_without_javascript_a_post_leaves_you_in_your_pane(device, owner, hero):
    Item.objects.create(character=hero, name="Pack", load=1)
    phone = device(owner, hero, java_script_enabled=False)
    tab(phone, "Gear").click()
    press(phone, "Drop Pack")
    expect(control(phone, "Pick up Pack")).to_be_visible()
    is_in(phone, hero, "Gear")
    press(phone, "Undo")
    expect(control(phone, "Drop Pack")).to_be_visible()
    is_in(phone, hero, "Gear")


def test_on_a_laptop_the_panes_stand_side_by_side(device, owner, hero):
    laptop = device(owner, hero, laptop=True)
    for label in OWN.values():
        expect(control(laptop, label)).to_be_in_viewport()
    play, gear, rest = (pane(laptop, PANES[n][1]).bounding_box() for n in ("Play", "Gear", "Rest"))
    for left, right in combinations((play, gear, rest), 2):
        assert left["x"] + left["width"] <= right["x"]
    press(laptop, "Dodge")
    expect(control(laptop, "Cancel entry Dodge")).to_be_visible()


def test_an_npcs_sheet_is_one_tap_from_the_board_and_one_back(device, gm, party, orc):
    page = device(gm, party)
    press(row(page, "Orc"), "Orc")
    press(page, "Dodge")
    shows(page, 2, 0)
    tab(page, "Gear").click()
    press(page, "Back to the board")
    expect(row(page, "Orc")).to_contain_text("2 marks")
