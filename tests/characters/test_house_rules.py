from fractions import Fraction

import pytest

from characters.models import Party
from characters.transfer import export, reading, storing
from rules.reasons import Reason
from rules.systems import SYSTEMS
from rules.wording import MESSAGES, paragraph, say
from tests.cast import Visitor, play, stored
from tests.pages import Page


@pytest.fixture
def url(party):
    return f"/parties/{party.pk}/house-rules/"


@pytest.fixture
def form(url, as_gm):
    return as_gm.open(url)


def price_of_attack(rules_page):
    return rules_page.row("Attack").numbers[0]


def saved(party):
    return Party.objects.get(pk=party.pk).house_rules_json


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rule_is_on_the_page_and_saving_it_untouched_changes_nothing(party, form, as_gm):
    assert {field["name"] for field in form.select("[name]")} >= set(
        party.system.house_rules.model_fields
    )
    assert as_gm.submit(form, "Save").status_code == 302
    assert (saved(party), party.batches.count()) == ({}, 0)


def test_tables_are_edited_as_tables(party, form, as_gm):
    tables = {
        "row_penalties": ["0", "", "−2", " "],
        "prices": ["3 marks", "", "2", "1 kryds", "2"],
        "bm_table": ["½", "0", "", "", "2,5", "-4"],
    }
    as_gm.submit(form, "Save", tables)
    assert saved(party) == {
        "row_penalties": [0, -2],
        "prices": {"attack": 3, "other": 2, "two_handed": 1},
        "bm_table": [["0.5", 0], ["2.5", -4]],
    }


@pytest.mark.parametrize(
    ("fault", "row", "message"),
    [
        ({"row_penalties": ["0", "2"]}, 2, Reason("input.whole", least=-100, most=0)),
        ({"row_penalties": ["-1", "0"]}, None, Reason("columns.penalties_rise", row=2)),
        ({"row_penalties": [""]}, None, Reason("input.empty")),
        ({"bm_table": ["1", ""]}, 1, "This field is required"),
        ({"bm_table": ["1"]}, 1, "This field is required"),
    ],
)
def test_a_bad_table_is_refused_with_its_row(party, form, as_gm, fault, row, message):
    line = Page(as_gm.submit(form, "Save", fault)).lines(message)[0]
    assert row is None or f"Row {row}" in line
    assert saved(party) == {}


def test_the_gm_compares_before_saving(party, hero, gm, url, form, as_gm):
    play(gm, hero, "heal", points=10)
    typed = form.submission("Save").fields | {"row_penalties": ["0", "-3"]}
    del typed["save"]
    before, after = Page(as_gm.htmx(url, **typed)).row("Borghild").select("td")
    build = Reason("columns.build", count=7, bm=0)
    assert (build in before, build in after) == (True, True)
    # The penalty now, the columns and BM, and then each penalty of a fight with its round.
    assert before.numbers[:7] == ["0", "7", "0", "−1", "8", "−2", "15"]
    assert after.numbers == ["−3", "7", "0", "−3", "4"]
    assert saved(party) == {}


def test_each_rule_has_a_way_back_to_its_default(form, as_gm):
    changed = {"row_penalties": ["-9"], "recovery_per_fys": "5"}
    [reset] = form.select("button[value=row_penalties]")
    page = Page(as_gm.submit(form, reset.text, changed))
    assert page.values["row_penalties"] == form.values["row_penalties"]
    assert page.value("recovery_per_fys") == "5"
    [change] = page.lines(Reason("house.changed"))
    assert (Reason("field.recovery_per_fys") in change, change.numbers) == (True, ["5", "2"])


def test_a_change_is_logged_shown_to_players_and_leaves_history_alone(
    party, hero, gm, url, form, as_gm, as_owner
):
    attack = play(gm, hero, "act", action="attack").latest
    assert "House rules are in force" not in as_owner.open(hero)
    as_gm.submit(form, "Save", {"prices": ["5"], "row_penalties": ["-7"]})
    logged, board = party.batches.get().effect, as_gm.open(party)
    penalties = logged.why[0]
    assert logged.title == Reason("party.house_rules")
    assert penalties.values["rule"] == Reason("field.row_penalties")
    assert all(figures in say(penalties) for figures in ("−7", "0, 0, −1"))
    [line] = board.lines(logged.title)
    assert penalties in as_gm.follow(line, "Why")
    [in_force] = [each for each in as_owner.open(hero).select("details") if "in force" in each]
    assert ("House rules" in in_force, penalties in in_force) == (True, True)
    assert url in as_owner.open(party).paths
    for action, price in [("attack", 5), ("parry", 1)]:
        named = Reason("house.named", name=Reason(f"action.{action}"), value=price)
        assert named in as_owner.open(url)
    assert price_of_attack(as_owner.open(f"/parties/{party.pk}/rules/")) == "5"
    attack.refresh_from_db()
    assert (attack.penalty, stored(hero).latest.penalty, stored(hero).sheet.penalty) == (0, -7, -7)
    as_gm.press(party, "Undo")
    assert (stored(hero).sheet.total, bool(saved(party))) == (0, True)


def test_a_character_imported_alone_has_its_house_rules_on_every_page(
    party, hero, owner, form, as_gm, as_owner
):
    def preview(character):
        return as_owner.reads(f"/characters/{character.pk}/edit/")

    by_the_book = preview(hero)
    as_gm.submit(form, "Save", {"prices": ["5"], "bm_table": ["9", "-1"]})
    alone = storing.store(owner, reading.read(export.of_character(stored(hero))))
    assert preview(alone) == preview(hero) != by_the_book
    assert price_of_attack(as_owner.open(stored(alone).rules_url)) == "5"


@pytest.mark.django_db
@pytest.mark.parametrize("key", SYSTEMS)
def test_the_rules_pages_are_open_and_have_every_paragraph_that_a_reason_links_to(key):
    assert f"/rules/{key}/" in Visitor().open("/").paths
    page = Visitor().open(f"/rules/{key}/")
    assert Reason("travel.leg", km=21, percent=Fraction(105, 2), road_km=40) in page
    ids = {heading["id"] for heading in page.select("h2[id]")}
    others = tuple(f"{other}." for other in SYSTEMS if other != key)
    linked = {paragraph(Reason(code)) for code in MESSAGES if not code.startswith(others)}
    assert linked - {""} <= ids
