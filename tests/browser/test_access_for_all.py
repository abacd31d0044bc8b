import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Character, Item, Skill
from characters.services import npcs
from rules.systems import SYSTEMS
from tests.browser import layout
from tests.browser.screens import LAPTOP, PHONE, control, fill, press, shows, tab
from tests.browser.tour import Tour
from tests.cast import draft, play

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Describing each element that passes, and sending that to Python, would take most of the time.
FIND_VIOLATIONS = """runOnly => axe
    .run({ runOnly, resultTypes: ["violations"], selectors: false })
    .then(found => found.violations.map(({ id, nodes }) => [id, nodes[0].html.slice(0, 120)]))"""


@pytest.fixture
def tour(gm, owner, system, server):
    return Tour(gm, owner, system)


@pytest.mark.parametrize("system", SYSTEMS)
def test_axe_finds_nothing_light_or_dark(device, gm, tour):
    page, found = device(gm), []
    page.add_init_script(Axe().axe_script)
    for stop in tour.stops(page):
        for scheme, size in (("light", LAPTOP), ("dark", PHONE)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            # All of the page, or axe takes a field that scrolls under a sticky bar for a small one.
            height = page.evaluate("document.documentElement.scrollHeight")
            page.set_viewport_size(size | {"height": height})
            found += [(stop, scheme, *fault) for fault in page.evaluate(FIND_VIOLATIONS, RULES)]
    assert not found, "\n".join(map(str, found))
    page.locator("main").evaluate("main => main.append(document.createElement('button'))")
    assert ["button-name", "<button></button>"] in page.evaluate(FIND_VIOLATIONS, RULES)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("language", ["da", "sv"])
def test_nothing_overflows_at_320_px_and_no_button_breaks_a_word(device, gm, tour, language):
    page, found = device(gm, locale=language), []
    for stop in tour.stops(page):
        for size in (LAPTOP, PHONE):
            page.set_viewport_size(size)
            if broken := layout.broken_words(page):
                found.append(f"{stop} at {size['width']} px: {broken}")
        page.set_viewport_size({"width": 320, "height": 568})
        if spilt := layout.scrolling_sideways(page, but=".scrolls") + layout.spilling(page):
            found.append(f"{stop} {spilt}")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("system", SYSTEMS)
def test_with_large_text_nothing_scrolls_sideways_and_buttons_can_be_reached(device, gm, tour):
    page, found = device(gm, locale="sv"), []
    # The browser's own setting, which media queries in em follow, as they do not a style sheet's.
    settings = page.context.new_cdp_session(page)
    settings.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    for stop in tour.stops(page):
        assert page.evaluate("matchMedia('(max-width: 13em)').matches")
        for size in (LAPTOP, PHONE):
            page.set_viewport_size(size)
            if faults := layout.scrolling_sideways(page) + layout.out_of_reach(page):
                found.append(f"{stop} at {size['width']} px: {faults}")
    assert not found, "\n".join(found)


def test_without_javascript_no_dead_button_shows(device, gm, party, hero, as_gm):
    Item.objects.create(character=hero, name="Pack", load=1)
    as_gm.start_fight(party, hero)
    sheet, board = hero.get_absolute_url(), party.get_absolute_url()
    page = device(gm, sheet, laptop=True, java_script_enabled=False)
    for url in (sheet, f"{sheet}print/", f"{sheet}options/", board, f"{board}invite/"):
        assert page.goto(url).ok
        assert (url, layout.needing_scripts(page)) == (url, [])


def test_a_fight_is_played_by_keyboard_and_the_grid_is_one_sentence(device, owner, hero):
    page = device(owner, hero, laptop=True)

    def tab_to(name):
        for _ in range(60):
            if control(page, name).evaluate("e => e === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"{name} cannot be reached")

    for name in ("Attack", "Attack", "Spell", "Power 3", "End round"):
        tab_to(name)
    shows(page, 5, 0)
    expect(control(page, "End round")).to_be_focused()
    tree = page.get_by_role("figure").first.aria_snapshot()
    assert 'img "5 of 77 boxes marked: 0 long-term and 5 short-term. Penalty 0."' in tree


def test_without_javascript_a_character_is_made_fights_marches_and_undoes(device, owner):
    page = device(owner, "/characters/new/", java_script_enabled=False)
    fill(page, Name="Ragna", FYS=15, PSY=12, STY=12)
    press(page, "Make character", "Attack", "Attack", "Spell", "Power 2", "End round")
    tab(page, "Rest").click()
    press(page, "March…")
    fill(page, Distance=20, Your_own_dice=9)
    press(page, "March")
    shows(page, 13, 0)
    press(page, "Undo March")
    shows(page, 4, 0)


def test_a_suggested_item_brings_its_load(device, owner, hero):
    Item.objects.create(character=hero, name="Torch", load="1/4")
    page = device(owner, hero)
    tab(page, "Gear").click()
    press(page, "Add an item")
    fill(page, Name="Torch")
    expect(page.get_by_label("Load of each")).to_have_value("0.25")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_fullest_sheet_and_party_print_on_one_a4_page(device, gm, party, hero):
    long_name = "A very long name " * 5
    Character.objects.update(name=long_name)
    Item.objects.bulk_create(Item(character=hero, name=long_name, load=1) for _ in range(60))
    details = {"name": long_name, "value": 50}
    Skill.objects.bulk_create(Skill(character=hero, details_json=details) for _ in range(60))
    npcs.add(gm, party.pk, draft("Orc", party.system_key), 20, hidden=False)
    play(gm, hero, "adjust", short=30, long=9)
    page, sheet = device(gm, locale="da"), hero.get_absolute_url()
    for url in (f"{sheet}print/", f"{sheet}print/?blank", f"/parties/{party.pk}/print/"):
        page.goto(url)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_the_manifest_and_its_icons_are_served(device):
    page = device()
    manifest = page.request.get(page.locator("[rel=manifest]").get_attribute("href"))
    icons = [page.request.get(f"/static/{icon['src']}") for icon in manifest.json()["icons"]]
    assert [icon.headers["content-type"] for icon in icons] == ["image/png"] * 2
