import re

import pytest

from characters.forms.house_rules import HouseRulesForm
from characters.forms.schema import as_shown
from characters.models import Party
from characters.transfer import export, reading, storing
from rules.reasons import Reason
from rules.systems import SYSTEMS
from rules.wording import MESSAGES, paragraph
from tests.cast import Visitor, play, stored, text


@pytest.fixture
def url(party):
    return f"/parties/{party.pk}/house-rules/"


@pytest.fixture
def untouched(party):
    form = HouseRulesForm(party.house_rules, None)
    return dict(as_shown(form).lists())


def saved(party):
    return Party.objects.get(pk=party.pk).house_rules_json


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rule_is_on_the_page_and_saving_it_untouched_changes_nothing(
    party, url, untouched, as_gm
):
    page = as_gm.get(url).text
    assert all(f'name="{name}"' in page for name in party.system.house_rules.model_fields)
    assert as_gm.post(url, untouched | {"save": 1}).status_code == 302
    assert (saved(party), party.batches.count()) == ({}, 0)


def test_tables_are_edited_as_tables(party, url, untouched, as_gm):
    tables = {
        "row_penalties": ["0", "", "−2", " "],
        "prices": ["3", "", "2", "1", "2"],
        "bm_table": ["½", "0", "", "", "2,5", "-4"],
    }
    as_gm.post(url, untouched | tables | {"save": 1})
    assert saved(party) == {
        "row_penalties": [0, -2],
        "prices": {"attack": 3, "other": 2, "two_handed": 1},
        "bm_table": [["0.5", 0], ["2.5", -4]],
    }


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"row_penalties": ["0", "2"]}, "Row 2: Give a whole number from −100 to 0"),
        ({"row_penalties": ["-1", "0"]}, "cannot be milder"),
        ({"row_penalties": [""]}, "at least one"),
        ({"bm_table": ["1", ""]}, "Row 1: This field is required"),
        ({"bm_table": ["1"]}, "Row 1: This field is required"),
    ],
)
def test_a_bad_table_is_refused_with_its_row(party, url, untouched, as_gm, fault, message):
    assert message in text(as_gm.post(url, untouched | fault | {"save": 1}))
    assert saved(party) == {}


def test_the_gm_compares_before_saving(party, hero, gm, url, untouched, as_gm):
    play(gm, hero, "heal", points=10)
    comparison = text(as_gm.htmx(url, **untouched | {"row_penalties": ["0", "-3"]}))
    assert "Borghild 0 7 columns, BM 0 −1 in 8 −2 in 15" in comparison
    assert "−3 7 columns, BM 0 −3 in 4" in comparison
    assert saved(party) == {}


def test_each_rule_has_a_way_back_to_its_default(url, untouched, as_gm):
    changed = untouched | {"row_penalties": ["-9"], "recovery_per_fys": "5"}
    page = text(as_gm.post(url, changed | {"reset": "row_penalties"}))
    assert ("FYS: 5 (was: 2)" in page, "−9" in page) == (True, False)


def test_a_change_is_logged_shown_to_players_and_leaves_history_alone(
    party, hero, gm, url, untouched, as_gm, as_owner
):
    play(gm, hero, "act", action="attack")
    as_gm.post(url, untouched | {"prices": ["5"], "row_penalties": ["-7"], "save": 1})
    assert "The house rules change The penalty of each row: −7 (was: 0, 0, −1" in as_gm.reads(party)
    assert "House rules are in force" in as_owner.reads(hero)
    assert "Attack 5, Parry 1" in as_owner.reads(url)
    assert "Attack+5" in as_owner.reads(f"/parties/{party.pk}/rules/")
    assert (stored(hero).latest.penalty, stored(hero).sheet.penalty) == (0, -7)
    as_gm.press(party, "undo")
    assert (stored(hero).sheet.total, bool(saved(party))) == (0, True)


def test_a_character_imported_alone_has_its_house_rules_on_every_page(
    party, hero, owner, url, untouched, as_gm, as_owner
):
    def preview(character):
        return as_owner.reads(f"/characters/{character.pk}/edit/")

    by_the_book = preview(hero)
    as_gm.post(url, untouched | {"prices": ["5"], "bm_table": ["9", "-1"], "save": 1})
    alone = storing.store(owner, reading.read(export.of_character(stored(hero))))
    assert preview(alone) == preview(hero) != by_the_book
    assert "Attack+5" in as_owner.reads(stored(alone).rules_url)


@pytest.mark.django_db
@pytest.mark.parametrize("key", SYSTEMS)
def test_the_rules_pages_are_open_and_have_every_paragraph_that_a_reason_links_to(key):
    assert f'href="/rules/{key}/"' in Visitor().get("/").text
    page = Visitor().get(f"/rules/{key}/")
    assert "21 km / 52½% = 40 road km" in text(page)
    ids = set(re.findall(r'<h2 id="(.*?)"', page.text))
    others = tuple(f"{other}." for other in SYSTEMS if other != key)
    linked = {paragraph(Reason(code)) for code in MESSAGES if not code.startswith(others)}
    assert linked - {""} <= ids
