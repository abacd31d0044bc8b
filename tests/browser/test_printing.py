"""How the printouts fit their paper."""

import re

import pytest

from characters.models import Item, Skill
from characters.services import characters, npcs
from rules.conditions import MAX_CONDITIONS
from rules.systems import SYSTEMS
from tests.cast import draft, play

LONG = "A very long name " * 5
A4_TEXT_WIDTH = {"width": 688, "height": 1017}


def on_paper(page, url):
    page.set_viewport_size(A4_TEXT_WIDTH)
    page.emulate_media(media="print")
    page.goto(url)
    return page


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("conditions", [1, MAX_CONDITIONS])
def test_a_sheet_with_every_wound_and_note_is_still_one_page(device, gm, hero, conditions):
    scores = hero.adventurer.characteristics.model_copy(update={"hp": 1000, "armour_points": 1000})
    characters.edit(gm, hero.pk, LONG.strip(), scores)
    Item.objects.bulk_create(Item(character=hero, name=LONG, load=1) for _ in range(20))
    details = {"name": "Axe", "value": 50, "note": LONG[:40]}
    Skill.objects.bulk_create(Skill(character=hero, details_json=details) for _ in range(20))
    play(gm, hero, "adjust", long=200)
    for number in range(conditions):
        play(gm, hero, "condition", text=f"{number} {LONG}"[:40], rounds=1000)
    for locale in ("en", "sv", "da"):
        page = on_paper(device(gm, locale=locale), f"{hero.get_absolute_url()}print/")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_a_wide_grid_has_boxes_that_a_pencil_can_hit(device, gm, hero):
    scores = hero.adventurer.characteristics.model_copy(update={"fys": 150})
    characters.edit(gm, hero.pk, hero.name, scores)
    page = on_paper(device(gm), f"{hero.get_absolute_url()}print/?blank")
    sides = page.locator("[role=img] i").evaluate_all(
        "boxes => boxes.map(box => Math.min(box.offsetWidth, box.offsetHeight))"
    )
    assert len(sides) == 52 * 11
    assert min(sides) >= 3 / 25.4 * 96  # 3 mm


def test_a_long_name_is_cut_before_its_number(device, gm, party):
    npcs.add(gm, party.pk, draft(LONG.strip()), 12, hidden=False)
    page = on_paper(device(gm), f"{party.get_absolute_url()}print/")
    overhang = page.get_by_role("rowheader").last.evaluate(
        """cell => {
            const number = document.createRange();
            number.selectNode(cell.querySelector("b").lastChild);
            const room = cell.getBoundingClientRect().right - number.getBoundingClientRect().right;
            return [number.toString().trim(), room < 0];
        }"""
    )
    assert overhang == ["12", False]
