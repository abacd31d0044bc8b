"""The preview of a gear list follows every choice, and never loses the list."""

from playwright.sync_api import expect

from tests.browser.screens import press


def previewed(device, owner, hero, text):
    page = device(owner, f"/characters/{hero.pk}/gear/import/")
    page.get_by_label("Paste or type your list").fill(text)
    press(page, "Preview")
    return page


def test_columns_are_assigned_and_rows_corrected_without_leaving_the_page(device, owner, hero):
    page = previewed(device, owner, hero, "Namn\tSkydd\tVikt\nMössa\t1\t0,5\nBrynja\t4\t8")
    result = page.locator("#resulting-load")
    page.get_by_label("Vikt").focus()
    page.get_by_label("Vikt").select_option(label="Load of each")
    expect(result).to_contain_text("will be 8½ BEP")
    expect(page.get_by_label("Vikt")).to_be_focused()
    for box in page.get_by_label("Leave out").all():
        box.check()
    expect(result).to_contain_text("Every row is left out")
    page.get_by_label("Leave out").last.uncheck()
    pages = page.evaluate("history.length")
    page.locator("[name=load]").last.fill("9")
    page.keyboard.press("Enter")
    expect(result).to_contain_text("will be 9 BEP")
    assert (page.evaluate("history.length"), hero.items.count()) == (pages, 0)
    expect(page.get_by_label("Leave out").first).to_be_checked()
    press(page, "Import")
    page.wait_for_url("**/#gear")
    assert list(hero.items.values_list("name", "load")) == [("Brynja", 9)]


def test_back_from_the_preview_has_the_text(device, owner, hero):
    page = previewed(device, owner, hero, "Rope 2")
    expect(page.locator("#resulting-load")).to_contain_text("will be 2 BEP")
    page.go_back()
    expect(page.get_by_label("Paste or type your list")).to_have_value("Rope 2")


def test_back_to_the_preview_has_the_corrections_and_their_load(device, owner, hero):
    page = previewed(device, owner, hero, "Rope 2")
    page.locator("[name=load]").fill("5")
    press(page, "Cancel")
    page.wait_for_url("**/#gear")
    page.go_back()
    expect(page.locator("[name=load]")).to_have_value("5")
    expect(page.locator("#resulting-load")).to_contain_text("will be 5 BEP")


def test_back_after_importing_counts_what_was_imported(device, owner, hero):
    page = previewed(device, owner, hero, "Rope 2")
    press(page, "Import")
    page.wait_for_url("**/#gear")
    page.go_back()
    expect(page.locator("#resulting-load")).to_contain_text("will be 4 BEP")
