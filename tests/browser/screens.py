"""Using the pages as a person does: by the words on them."""

import re

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 664}
LAPTOP = {"width": 1280, "height": 720}


def control(place, name):
    """The button or link whose name starts with these words."""
    starts = re.compile(rf"^{re.escape(name)}(?!\w)".replace("/", r"\/"))
    return place.get_by_role("button", name=starts).or_(place.get_by_role("link", name=starts))


def press(place, *names):
    for name in names:
        control(place, name).click()


def fill(place, **fields):
    for label, value in fields.items():
        field = place.get_by_label(re.compile(f"^{label.replace('_', ' ')}")).filter(visible=True)
        field.fill(str(value))


def submit(page, name, **fields):
    """Fill in the open panel, and send it."""
    panel = page.get_by_role("dialog")
    fill(panel, **fields)
    press(panel, name)
    expect(panel).to_be_hidden()


def shows(page, total, penalty):
    penalty = str(penalty).replace("-", "−")
    expect(page.get_by_role("status")).to_have_text(
        re.compile(rf"^\s*Penalty\s+{penalty}%?\s+{total} (mark|point)s?\s*$")
    )


def row(board, name):
    return board.get_by_role("row").filter(has=board.get_by_role("link", name=name, exact=True))


def tab(sheet, name):
    return sheet.get_by_role("navigation").get_by_role("link", name=name, exact=True)


def pane(sheet, name):
    return sheet.get_by_role("region", name=name)


def in_round(page, number):
    """The sheet's heading, or the board's, names this round."""
    heading = page.locator("main header").get_by_text(f"Round {number}", exact=True)
    expect(heading).to_be_visible()


def all_sent(page):
    """Wait until the server has answered every tap."""
    page.locator("#waiting[hidden]").wait_for(state="attached")
