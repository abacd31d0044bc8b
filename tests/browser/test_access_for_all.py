import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Character, Item, Journey, Skill, User
from characters.services import npcs
from characters.services.example import make_example
from rules.systems import SYSTEMS
from tests.browser.screens import LAPTOP, control, fill, press, shows
from tests.cast import Visitor, draft, join, play

pytestmark = pytest.mark.browser

RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
SYSTEMS_OWN = """
    {sheet} {sheet}edit/ {sheet}why/ {sheet}print/ {party} {party}camp/ {party}house-rules/
    {party}rules/
"""
SHARED = """
    / /accounts/ /accounts/password/ /accounts/delete/ /language/ /import/ /rules/ /nowhere/
    /characters/new/ /parties/new/ {sheet}log/ {sheet}steps/march/ {sheet}steps/routine/
    {sheet}gear/new/ {sheet}gear/import/ {sheet}skills/new/ {sheet}notes/ {sheet}files/
    {sheet}delete/ {party}roster/ {party}log/ {party}invite/ {party}fight/ {party}npcs/new/
    {party}march/ {party}journey/ {party}settings/ {party}print/
"""


@pytest.fixture
def tour(device, gm, owner, system):
    """Goes to every page, for a GM and for a visitor."""

    def go(**options):
        party = make_example(gm, owner, SYSTEMS[system])
        first = party.characters.earliest("pk")
        npcs.add(gm, party.pk, draft("Orc", system), 1, hidden=True)
        join(User.objects.create_guest("Åsa"), party, "Ragna")
        Journey.objects.create(party=party, legs_json=[{"km": 70}, {"do": "river"}])
        names = {"sheet": first.get_absolute_url(), "party": party.get_absolute_url()}
        page = device(gm, **options)
        for url in (SYSTEMS_OWN + SHARED * (system == "columns")).format(**names).split():
            page.goto(url)
            yield page
        Visitor(gm).start_fight(party, *party.characters.all())
        for url in names.values():
            page.goto(url)
            yield page
        page.locator("#why, .score").first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        yield page
        if system == "columns":
            page.goto(f"{names['sheet']}gear/import/")
            page.locator("textarea").fill("Rope 2\nAnvil")
            page.locator("main .main").click()
            expect(page.locator(".listed")).to_have_count(2)
            yield page
            page.context.clear_cookies()
            for url in ("/", "/accounts/login/", "/accounts/signup/", f"/join/{party.invitation}/"):
                page.goto(url)
                yield page

    return go


@pytest.mark.parametrize("system", SYSTEMS)
def test_axe_finds_nothing_light_or_dark(tour):
    found, axe = [], Axe()
    for page in tour():
        for scheme, size in (("dark", None), ("light", LAPTOP)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size or {"width": 390, "height": 664})
            for fault in axe.run(page, options=RULES).response["violations"]:
                found.append((page.url, scheme, fault["id"], fault["nodes"][0]["html"][:120]))
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("language", ["da", "sv"])
def test_nothing_overflows_at_320_px(tour, language):
    spills = """() => [document.documentElement, ...document.querySelectorAll("button, .button, dialog")]
        .filter(e => e.scrollWidth > e.clientWidth + 1 || (e.matches("button, .button") && e.scrollHeight > e.clientHeight + 2))
        .map(e => e.innerText.slice(0, 40))"""  # noqa: E501
    pages = tour(viewport={"width": 320, "height": 568}, locale=language)
    found = [f"{page.url} {spilt}" for page in pages if (spilt := page.evaluate(spills))]
    assert not found, "\n".join(found)


def test_a_fight_is_played_by_keyboard_and_the_grid_is_one_sentence(device, owner, hero):
    page = device(owner, hero, laptop=True)

    def tab_to(name):
        for _ in range(60):
            if control(page, name).evaluate("e => e === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"{name} cannot be reached")

    for name in ("Attack", "Attack", "Spell", "E3", "End round"):
        tab_to(name)
    shows(page, 5, 0)
    expect(control(page, "End round")).to_be_focused()
    tree = page.locator("figure.grid").aria_snapshot()
    assert 'img "5 of 77 boxes marked: 0 long-term and 5 short-term. Penalty 0."' in tree


def test_without_javascript_a_character_is_made_fights_marches_and_undoes(device, owner):
    page = device(owner, "/characters/new/", java_script_enabled=False)
    fill(page, Name="Ragna", FYS=15, PSY=12, STY=12)
    press(page, "Make character", "Attack", "Attack", "Spell", "E2", "End round", "March…")
    fill(page, Distance=20, Your_own_dice=9)
    press(page, "March")
    shows(page, 13, 0)
    press(page, "Undo March")
    shows(page, 4, 0)


def test_a_suggested_item_brings_its_load(device, owner, hero):
    Item.objects.create(character=hero, name="Torch", load="1/4")
    page = device(owner, hero)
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
