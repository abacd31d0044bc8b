"""A party's rules page says what holds for that party, and its pages lead there."""

import re
from urllib.parse import urlsplit

import pytest

from characters.models import Item
from characters.services import house_rules, membership
from characters.transfer import export, reading, storing
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, play, stored
from tests.characters.fighters import join_fighter, use
from tests.characters.house_rule_changes import each_change
from tests.pages import Page
from tests.release import pages


def passages(page):
    """Each paragraph that states a rule, without the label that says whose rule it is."""
    labels = r"^(Our reading|House rule)\. "
    for note in page.element.select("p > small"):
        note.decompose()
    return {re.sub(labels, "", each.text) for each in page.select("main p:not(.worked)")}


def marked(page):
    return [each for each in page.select("p") if each.text.startswith("House rule.")]


@pytest.fixture
def rules_under(gm, party, as_gm):
    def rules_under(**rules):
        house_rules.save(gm, party.pk, party.system.house_rules.parse(rules))
        return as_gm.open(f"/parties/{party.pk}/rules/")

    return rules_under


@each_change
def test_each_house_rule_has_a_passage_of_its_own_that_says_it_is_one(
    gm, owner, party, hero, as_owner, rule, changed
):
    by_the_book = as_owner.open(f"/parties/{party.pk}/rules/")
    assert marked(by_the_book) == []
    usual = passages(by_the_book)
    house_rules.save(gm, party.pk, changed)
    alone = storing.store(owner, reading.read(export.of_character(stored(hero))))
    for whose in (party, hero, alone):
        page = as_owner.open(f"{whose.get_absolute_url()}rules/")
        assert marked(page)
        assert all(Reason(f"field.{rule}") in each for each in marked(page))
        assert passages(page) - usual, "the passage only repeats what holds by default"


@pytest.mark.parametrize(
    ("system", "rules", "untrue", "true"),
    [
        ("columns", {"column_rounding": "up"}, "rounded to the nearest", "rounded up"),
        ("columns", {"column_rounding": "down"}, "rounded to the nearest", "rounded down"),
        ("columns", {"march_tires": False}, "1d10", "no dice are rolled"),
        ("columns", {"march_tires": False}, "Hard marches cost", "toil cost no marks"),
        ("columns", {"march_tires": False}, "is paid once a day", "legs add up"),
        ("columns", {"bm_on_spells": False}, "makes a spell cost more", "only its power"),
        ("columns", {"first_night_recovers": False}, "already counts", "from the second on"),
        ("columns", {"lost_sleep_per_hour": 0}, "Lost sleep also costs", "costs no marks"),
        ("columns", {"recovery_per_fys": 0}, "A day recovers", "Not even a good night"),
        ("columns", {"good_night_hours": 7}, "is 8 hours", "is 7 hours"),
        ("runequest", {"load_threshold": "as_printed"}, "the average", "half of CON"),
        ("runequest", {"load_points": "excess"}, "all ENC counts", "above the threshold counts"),
        ("runequest", {"tick_rounding": "whole_sixes"}, "rounded down at the end", "each full 6"),
        ("runequest", {"exhausted_at": 40}, "exhausted at 100", "exhausted at 40"),
    ],
)
def test_what_a_house_rule_replaces_is_no_longer_said(rules_under, rules, untrue, true):
    assert untrue in rules_under()
    page = rules_under(**rules)
    assert (untrue in page, true in page) == (False, True)


@pytest.mark.parametrize(
    ("system", "rules", "said"),
    [
        ("columns", {"prices": {"dodge": 7}}, "Dodge costs 7"),
        ("columns", {"bm_on_spells": False}, "Spell costs its power"),
        ("runequest", {"exhausted_at": 40}, "Exhausted at 40"),
        ("runequest", {"minimum_tick": 9}, "By a house rule, tiring costs at least 9"),
    ],
)
def test_a_printed_sheet_states_the_partys_rules(rules_under, hero, as_owner, rules, said):
    rules_under(**rules)
    assert said in as_owner.open(f"/characters/{hero.pk}/print/")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rules_link_of_a_party_or_a_member_leads_to_the_partys_rules(
    gm, owner, party, friend, orc, rules_under
):
    hero = join_fighter(owner, party, "Borghild")
    Item.objects.create(character=hero, name="Rope", load=1)
    play(owner, hero, "march", km=21)
    use(owner, hero, "Axe")
    theirs = rules_under(good_night_hours=3).select("main")[0].text
    everywhere = pages.of_party(party) + pages.of_character(stored(hero), forms=True)
    for user, paths in [(owner, everywhere), (gm, everywhere + pages.paths(orc))]:
        visitor, links = Visitor(user), set()
        for path in paths:
            response = visitor.get(path)
            if response.status_code == 200 and "html" in response["Content-Type"]:
                links |= {urlsplit(link["href"]).path for link in Page(response).select("a[href]")}
        why = visitor.open(f"/characters/{hero.pk}/why/", headers=HTMX)
        to_rules = {link for link in links | why.paths if "/rules/" in link}
        assert len(to_rules) > 1
        assert {visitor.open(link).select("main")[0].text for link in to_rules} == {theirs}


def test_the_examples_speak_of_no_typed_dice(rules_under):
    assert "typed di" not in rules_under(march_tires=False)


def test_other_pages_lead_to_the_rules_of_the_site(owner, party, hero, as_owner):
    assert as_owner.open("/accounts/").link("Rules") == "/rules/"
    membership.remove_player(party.gm, party.pk, owner.pk)
    assert as_owner.open(party).link("Rules") == "/rules/"


def test_an_invitation_leads_to_its_partys_rules(party, outsider, rules_under):
    rules_under(good_night_hours=3)
    join = f"/join/{party.invitation}/"
    for visitor, path in [(Visitor(), join), (Visitor(outsider), f"{join}new/")]:
        rules = visitor.follow(visitor.open(path), "Rules")
        assert "follows the house rules of The Company" in rules
        assert not any(link.startswith("/parties/") for link in rules.paths)
    assert Visitor().get("/join/guessed/rules/").status_code == 404
