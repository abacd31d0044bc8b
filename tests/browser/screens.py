"""Using the pages as a person does: by the words on them."""

import re
import time

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 664}
LAPTOP = {"width": 1280, "height": 720}
PAUSE_BEFORE_PRESSING = """target => {
    const last = JSON.parse(sessionStorage.getItem("last-press"));
    if (!last || target.matches("[data-paid-each-time]") && target.matches(":focus")) return 0;
    target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = target.getBoundingClientRect();
    const isFar = Math.hypot(x + width / 2 - last.x, y + height / 2 - last.y) > 40;
    return isFar && last.byPointer ? 0 : Math.max(0, last.time + 520 - Date.now());
}"""


def control(place, name):
    """The button or link whose name starts with these words."""
    starts = re.compile(rf"^{re.escape(name)}(?!\w)".replace("/", r"\/"))
    return place.get_by_role("button", name=starts).or_(place.get_by_role("link", name=starts))


def press(place, *names):
    for name in names:
        deliberately(control(place, name)).click()


def deliberately(target):
    """Pause as a person does, if a press here and now would be the second half of a double tap."""
    time.sleep(target.evaluate(PAUSE_BEFORE_PRESSING) / 1000)
    # Until a new page's scripts have run, a link that would open a dialog leads to a page instead.
    target.page.wait_for_load_state("domcontentloaded")
    return target


def double_tap(target, gap=0.25):
    """Two taps on one spot, which like those of iOS are not counted as a double click.

    They carry their own times, so the gap is the same however busy the machine is.
    """
    deliberately(target).hover()
    box, browser = target.bounding_box(), target.page.context.new_cdp_session(target.page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    first = time.time()
    for moment in (first, first + gap):
        target.page.wait_for_timeout(max(0, moment - time.time()) * 1000)
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": moment}
            browser.send("Input.dispatchMouseEvent", event | spot)


def shortcut(page, keys, name):
    """Press the keys that stand for the button of this name."""
    deliberately(control(page, name))
    page.keyboard.press(keys)


def fill(place, **fields):
    """Each field is named by the first whole words of its label, so "Count" is not "Counts as"."""
    for words, value in fields.items():
        label = re.compile(rf"^{words.replace('_', ' ')}(?!\w)")
        place.get_by_label(label).filter(visible=True).fill(str(value))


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


def waiting(page):
    """The list of waiting presses."""
    return page.locator("#waiting b")


def all_sent(page):
    """Wait until the server has answered every press."""
    page.locator("#waiting[hidden]").wait_for(state="attached")
