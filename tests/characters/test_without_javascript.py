"""A form with a preview has a Preview button, and no button shows that needs a script."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Claim
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import Visitor, play, stored
from tests.characters.test_access import address, routes  # noqa: F401
from tests.characters.test_characters import COLUMNS
from tests.pages import Page

WIDTH = Reason("columns.width", fys=21, psy=12)
STRONGER = COLUMNS | {"name": "Ragna", "columns-fys": "21"}
# For each route whose form has a preview: what to type, and what the preview then says.
PREVIEWS = {
    "new_character": (STRONGER, WIDTH),
    "prepare_character": (STRONGER, WIDTH),
    "join_with_new": (STRONGER, WIDTH),
    "edit_character": ({"name": "Ragna", "columns-fys": "21"}, WIDTH),
    "step": ({}, Reason("preview.result")),
    "new_skill": ({"name": "Shield", "value": "9"}, "Action: Parry"),
    "edit_skill": ({"name": "Shield", "action": ""}, "Action: Parry"),
    "use_skill": ({"modifier": "3", "dice": "7"}, "Success: 1 to 12"),
    "damage": ({"damage": "3"}, Reason("wounds.no_hit_points")),
    "heal_comrade": ({"points": "3"}, Reason("columns.healed")),
    "move_item": ({"count": "1"}, "Giving it away: 2 → 1"),
    "take_loot": ({"count": "4"}, "2 → 6 BEP"),
    "give_loot": ({"count": "4"}, "2 → 6 BEP"),
    "paste_loot": ({"text": "3 x Torch 2"}, "In all: 6 BEP"),
    "share_out": ({}, "Left in the pile: Ingot"),
    "march": ({"march-km": "20"}, Reason("dice.needed", count=1, sides=10)),
    "camp": ({"camp-hours": "4"}, Reason("night.too_short", hours=2, needed=8)),
    "house_rules": ({"recovery_per_fys": "5"}, Reason("house.changed")),
}

READING = ("SELECT", "SAVEPOINT", "RELEASE SAVEPOINT")


def preview(visitor, form, typed):
    """Presses Preview, and fails if that writes anything or loses what was typed."""
    before = form.submission("Preview").fields | {name: [typed[name]] for name in typed}
    with CaptureQueriesContext(connection) as queries:
        page = Page(visitor.submit(form, "Preview", typed))
    assert [query for query in queries if not query["sql"].startswith(READING)] == []
    after = page.submission("Preview").fields
    kept = before.keys() & after.keys() - {"csrfmiddlewaretoken", "key"}
    assert kept >= typed.keys() - {"system"}
    assert {name: after[name] for name in kept} == {name: before[name] for name in kept}
    assert (page.invalid_fields, page.response.status_code) == (set(), 200)
    return page


@pytest.fixture
def pages(address, party, hero, gm, owner):  # noqa: F811
    """Every route that has a page, as the GM, a player and a stranger get it."""

    def pages():
        for visitor in (Visitor(gm), Visitor(owner), Visitor()):
            for name, route in routes():
                reply = visitor.get(address(name, route))
                if reply.status_code == 200 and reply["Content-Type"].startswith("text/html"):
                    yield name, Page(reply)

    return pages


@pytest.mark.parametrize("name", PREVIEWS)
def test_preview_shows_the_outcome_saves_nothing_and_keeps_what_was_typed(
    address,  # noqa: F811
    as_gm,
    name,
):
    typed, foreseen = PREVIEWS[name]
    form = as_gm.open(address(name, dict(routes())[name]))
    assert not typed or foreseen not in form
    assert foreseen in preview(as_gm, form, typed)


def test_preview_of_a_step_keeps_the_dice_too(hero, as_owner):
    form = as_owner.open(f"/characters/{hero.pk}/steps/march/")
    page = preview(as_owner, form, {"km": "40", "dice": "7 3"})
    assert Reason("dice.needed", count=2, sides=10) in page
    as_owner.submit(page, "March")
    assert stored(hero).sheet.total == 10


def test_preview_of_a_gear_list_follows_a_correction(hero, as_owner):
    form = as_owner.open(f"/characters/{hero.pk}/gear/import/")
    rows = Page(as_owner.submit(form, "Preview", {"text": "Anvil, 2"}))
    assert "The load will be 2 BEP" in rows
    assert "The load will be 19 BEP" in preview(as_owner, rows, {"load": "19", "mode": "replace"})


def test_every_form_that_previews_as_one_types_has_the_button_and_is_tried_above(pages):
    previewing = {name: page for name, page in pages() if page.select("[hx-trigger^=input]")}
    assert previewing.keys() == PREVIEWS.keys()


@pytest.mark.parametrize(("system", "in_fight"), list(zip(SYSTEMS, [True, False], strict=False)))
def test_no_button_is_dead(pages, party, hero, orc, gm, teammate, as_gm, in_fight):
    play(gm, hero, "adjust", short=30)
    Claim.objects.create(character=hero, user=teammate)
    if in_fight:
        as_gm.start_fight(party, hero, orc)
    seen = list(pages())
    assert {"sheet", "party", "journey", "invite", "picker", "print_sheet"} <= dict(seen).keys()
    assert {name: page.dead_buttons for name, page in seen if page.dead_buttons} == {}
