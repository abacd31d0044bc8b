"""Play fits a phone, and a fight of twelve fits a laptop, with no scrolling."""

import pytest
from playwright.sync_api import expect

from characters.models import Item, Party
from characters.services import house_rules, npcs
from characters.services.example import make_example
from rules.systems import SYSTEMS
from tests.browser import layout
from tests.browser.screens import LAPTOP, PHONE, control, row
from tests.cast import draft, join, play

LANGUAGES = ("en", "sv", "da")


def in_each_language(page):
    for language in LANGUAGES:
        page.context.add_cookies([{"name": "django_language", "value": language, "url": page.url}])
        page.reload()
        expect(page.locator("html")).to_have_attribute("lang", language)
        yield language


def misfits(page, screen, *, least=0):
    boxes = layout.boxes(page)
    assert len(boxes) > 10
    found = {
        "scrolls": layout.scrolling_down(page, but=".party-log") + layout.scrolling_sideways(page),
        "cut off": layout.spilling(page) + layout.cut_hints(page),
        "broken": layout.broken_words(page),
        "covered": layout.covered(page),
        "too small": [n for n, box in boxes.items() if min(box["width"], box["height"]) < least],
        "outside": [
            name
            for name, box in boxes.items()
            if box["bottom"] > screen["height"] or box["right"] > screen["width"]
        ],
    }
    return [f"{fault}: {names}" for fault, names in found.items() if names]


@pytest.mark.parametrize("system", SYSTEMS)
def test_play_fits_a_phone_in_and_out_of_a_fight(device, gm, owner, as_gm, system):
    party = make_example(gm, owner, SYSTEMS[system])
    phone, found = device(owner, party.characters.get(owner=owner)), []

    def look(scene):
        for language in in_each_language(phone):
            found.extend(f"{scene}, {language}, {m}" for m in misfits(phone, PHONE, least=44))

    look("alone")
    as_gm.start_fight(party, *party.characters.all())
    look("in a fight")
    assert not found, "\n".join(found)


def test_a_penalty_of_nine_digits_is_whole_and_leaves_room_for_its_neighbours(device, gm, owner):
    hero = make_example(gm, owner, SYSTEMS["runequest"]).characters.get(owner=owner)
    Item.objects.create(character=hero, name="Anvil", load=10_000, count=41)
    play(owner, hero, "stance", stance="sprint")
    play(owner, hero, "end_round", count=1000)
    phone = device(owner, hero)
    for selector in (".penalty", "#why", "#hit-points"):
        expect(phone.locator(selector)).to_be_in_viewport(ratio=1)
    assert phone.locator(".penalty").evaluate("figure => figure.scrollWidth <= figure.clientWidth")


def test_a_grid_of_thirty_rows_shrinks_and_the_buttons_stay(device, gm, owner, party, hero):
    phone = device(owner, hero)
    grid = phone.get_by_role("img", name="boxes marked")
    usual = grid.bounding_box(), layout.boxes(phone)
    thirty = party.system.house_rules(row_penalties=tuple(-(n // 2) for n in range(30)))
    house_rules.save(gm, party.pk, thirty)
    phone.reload()
    last_row = grid.get_by_text("−14").last.bounding_box()
    assert (grid.bounding_box(), layout.boxes(phone)) == usual
    assert last_row["y"] + last_row["height"] <= usual[0]["y"] + usual[0]["height"] + 1
    assert misfits(phone, PHONE, least=44) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_twelve_fighters_fit_a_laptop(device, gm, owner, party, hero, as_gm, system):
    for name in ("Corvin", "Ilvane", "Pim"):
        join(owner, party, name, load=20)
    npcs.add(gm, party.pk, draft("Broo", system, load=45), 8, hidden=True)
    as_gm.start_fight(party, *party.characters.all())
    play(gm, hero, "adjust", short=30)
    assert len(Party.objects.get().table.fight.fighters) == 12
    board = device(gm, party, laptop=True)
    expect(control(row(board, "Broo 8"), "Down")).to_be_in_viewport(ratio=1)
    found = [
        f"{language}, {misfit}"
        for language in in_each_language(board)
        for misfit in misfits(board, LAPTOP)
    ]
    assert not found, "\n".join(found)
