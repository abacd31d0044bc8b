"""Before a house rule is saved, the GM sees what it would do."""

import pytest

from characters.forms.house_rules import HouseRulesForm
from rules.reasons import Reason
from tests.cast import join, play
from tests.characters.house_rule_changes import each_change
from tests.pages import Page


@pytest.fixture
def compare(party, as_gm):
    def compare(changed):
        if isinstance(changed, dict):
            changed = party.system.house_rules.parse(changed)
        typed = {field.name: field.value() for field in HouseRulesForm(changed, None)}
        reply = as_gm.htmx(f"/parties/{party.pk}/house-rules/", preview=1, **typed)
        assert reply.status_code == 200
        return Page(reply)

    return compare


def differing(page):
    pairs = [[cell.text for cell in row.select("td")] for row in page.select("tbody tr")]
    return [tuple(pair) for pair in pairs if pair[0] != pair[1]]


@each_change
def test_each_house_rule_shows_a_difference(owner, party, system, compare, rule, changed):
    for name, psy in [("Borghild", 13), ("Corvin", 17)]:  # rounded down, and up
        join(owner, party, name, **({"psy": psy} if system == "columns" else {}))
    assert differing(compare(party.house_rules)) == []
    page = compare(changed)
    assert differing(page)
    assert "changes no figure" not in page


@pytest.mark.parametrize(
    ("system", "rules", "saved", "typed"),
    [
        ("columns", {"march_tires": False}, "road: costs 2 to 20", "road: no cost"),
        ("columns", {"recovery_per_fys": 3}, "later one up to 30", "later one up to 45"),
        ("columns", {"first_night_recovers": False}, "recovers up to 30", "recovers up to 0"),
        ("columns", {"lost_sleep_per_hour": 2}, "no sleep: costs 8", "no sleep: costs 16"),
        ("columns", {"bm_on_spells": False}, "BM −1: costs 4", "BM −1: costs 3"),
        ("runequest", {"good_night_hours": 9}, "takes 6 h", "takes 9 h"),
        ("runequest", {"exhausted_at": 40}, "Exhausted at 100", "Exhausted at 40"),
        ("runequest", {"tick_rounding": "whole_sixes"}, "−7% more", "−6% more"),
    ],
)
def test_the_figures_are_the_rules_own_also_before_anyone_has_joined(compare, rules, saved, typed):
    before, after = differing(compare(rules))[-1]
    assert (saved in before, typed in after) == (True, True)


@pytest.mark.parametrize("system", ["runequest"])
def test_what_holds_for_everyone_is_said_once(gm, hero, friend, compare):
    play(gm, hero, "adjust", long=50)
    page = compare({"exhausted_at": 40})
    everyone, borghild, corvin = page.select("tbody")
    assert page.count(Reason("trial.exhausted_at", total=40)) == 1
    assert Reason("trial.exhausted_at", total=40) in everyone
    assert [Reason("trial.exhausted") in each for each in (borghild, corvin)] == [True, False]


def test_a_change_that_touches_no_one_says_so(hero, compare):
    assert "changes no figure" in compare({"column_rounding": "up"})  # she has exactly 7 columns
