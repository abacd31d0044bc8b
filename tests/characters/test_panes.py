"""A sheet's five panes, its heading, and the line above its buttons."""

from functools import reduce

import pytest

from characters.models import Item
from characters.pages.sheet import pane_url
from characters.services import characters, skills
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import draft, play, stored, total
from tests.pages import Page

ADDRESSES = {"play": "", "skills": "skills/", "gear": "gear/", "rest": "rest/", "log": "log/"}


@pytest.fixture
def equipped(hero, owner):
    """With something in every pane."""
    pack = Item.objects.create(character=hero, name="Pack", load=1)
    Item.objects.create(character=hero, name="Rope", load=2, inside=pack)
    skills.save_skill(owner, hero.pk, None, hero.system.skill(name="Axe", value=15))
    step = {"do": "cast", "power": 3} if "cast" in hero.system.step_types else {"do": "breather"}
    play(owner, hero, "adjust", short=4, long=9)
    return play(owner, hero, **step)


def part(page, name):
    [found] = page.select(f"#{name}")
    return found


def scene(page):
    [beside_the_name] = page.select("header:has(h1) p")
    return beside_the_name.text


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_address_opens_on_its_pane_and_holds_all_five(equipped, as_owner):
    urls = [equipped.get_absolute_url() + address for address in ADDRESSES.values()]
    for pane, url in zip(ADDRESSES, urls, strict=True):
        page = as_owner.open(url)
        assert page.select("main")[0]["data-pane"] == pane
        assert [tab["href"] for tab in page.select("main > nav a")] == urls
        assert [tab["href"] for tab in page.select("[aria-current=page]")] == [url]
        assert stored(equipped).sheet.amount in page.status
        assert page.buttons("End round")
        assert "Axe" in part(page, "skills")
        assert "Rope" in part(page, "gear")
        assert part(page, "rest").buttons("Breather")
        assert part(page, "log").lines(equipped.latest.effect.title)


class TestWithoutJavaScript:
    @pytest.mark.parametrize("system", SYSTEMS)
    def test_every_button_of_a_pane_comes_back_to_that_pane(self, equipped, as_owner):
        page, tried = as_owner.open(equipped), set()
        for pane, holder in [
            *(("play", h) for h in ("actions", "pickers", "turn")),
            *((p, p) for p in ADDRESSES),
        ]:
            for button in part(page, holder).select("button"):
                sent = button.as_submitted
                assert as_owner.post(sent.url, sent.fields).url == pane_url(equipped, pane)
                tried.add(pane)
        assert tried >= {"play", "gear", "rest"}

    @pytest.mark.parametrize("pane", ADDRESSES)
    def test_undo_and_why_come_back_to_the_pane_that_is_open(self, equipped, as_owner, pane):
        url = pane_url(equipped, pane)
        page = as_owner.open(url)
        assert as_owner.follow(part(page, "standing"), "Why").link("Back") == url
        assert (as_owner.submit(page, "Undo").url, total(equipped)) == (url, 13)

    @pytest.mark.parametrize(
        ("pane", "link", "button", "fields"),
        [
            ("play", "Rounds…", "End", {"count": "2"}),
            ("skills", "Add a skill", "Add", {"name": "Lore", "value": "9"}),
            ("skills", "Edit Axe", "Save", {"value": "9"}),
            ("skills", "Edit Axe", "Delete", {}),
            ("gear", "Add an item", "Add", {"name": "Torch", "load": "1"}),
            ("gear", "Rope > Edit…", "Save", {"load": "3"}),
            ("gear", "Rope > Edit…", "Delete", {}),
            ("rest", "Sleep…", "Sleep", {}),
            ("rest", "March…", "March", {"km": "20"}),
            ("rest", "Toil…", "Toil", {"hours": "2"}),
            ("rest", "Adjust…", "Adjust", {"short": "2"}),
            ("log", "Edit notes", "Save", {"notes": "Fears spiders"}),
        ],
    )
    def test_a_form_comes_back_to_its_pane(self, equipped, as_owner, pane, link, button, fields):
        url, version = pane_url(equipped, pane), stored(equipped).version
        form = reduce(as_owner.follow, link.split(" > "), as_owner.open(url))
        assert form.link("Cancel") == url
        assert as_owner.submit(form, button, fields).url == url
        assert stored(equipped).version > version

    def test_an_imported_list_comes_back_to_gear(self, hero, as_owner):
        url = pane_url(hero, "gear")
        form = as_owner.follow(as_owner.open(url), "Import a list")
        preview = as_owner.submit(form, "Preview", {"text": "Rope, 2"})
        assert as_owner.submit(Page(preview), "Import").url == url
        assert hero.items.get().name == "Rope"

    def test_a_refusal_is_shown_in_the_pane_that_it_came_from(self, equipped, as_owner):
        url = pane_url(equipped, "gear")
        page = as_owner.open(url)
        equipped.items.filter(name="Rope").delete()
        reply = as_owner.submit(page, "Drop Rope", follow=True)
        assert reply.redirect_chain == [(url, 302)]
        assert Reason("gear.no_item") in Page(reply).notices


class TestHeading:
    def test_an_npcs_sheet_is_one_tap_from_the_board_and_back(self, party, orc, as_gm):
        sheet = as_gm.follow(as_gm.open(party), "Orc")
        assert sheet.select("h1")[0].text == "Orc"
        assert sheet.link("Back to the board") == party.get_absolute_url()

    def test_only_the_gm_has_the_way_back(self, hero, orc, as_gm, as_owner):
        assert "Back to the board" in as_gm.open(hero).response.text
        assert "Back to the board" not in as_owner.open(hero).response.text
        assert as_owner.get(orc.get_absolute_url()).status_code == 404

    @pytest.mark.parametrize("system", SYSTEMS)
    def test_it_shows_a_round_only_in_a_fight(self, party, hero, friend, as_gm, as_owner):
        assert scene(as_owner.open(hero)) == "Day 1"
        as_gm.start_fight(party, hero)
        as_gm.press(party, "End round")
        assert [scene(as_gm.open(each)) for each in (hero, friend)] == ["Round 2", "Day 1"]
        as_gm.htmx(f"/parties/{party.pk}/fight/end/")
        assert scene(as_owner.open(hero)) == "Day 1"

    @pytest.mark.parametrize("system", SYSTEMS)
    def test_a_lone_player_counts_rounds_until_a_breather(self, owner, as_owner, system):
        alone = characters.create(owner, draft("Hermit", system))
        assert scene(as_owner.open(alone)) == ""
        as_owner.press(alone, "End round")
        assert scene(as_owner.open(alone)) == "Round 2"
        as_owner.press(alone, "Breather")
        assert scene(as_owner.open(alone)) == ""


class TestLineAboveTheButtons:
    @pytest.fixture
    def line(self, hero, as_owner):
        return lambda: part(as_owner.open(hero), "last-result")

    def test_it_shows_the_last_result_and_a_new_penalty(self, hero, owner, line):
        play(owner, hero, "cast", power=3)
        assert Reason("step.cast", power=3) in line()
        assert Reason("log.penalty_now") not in line()
        play(owner, hero, "cast", power=12)
        assert Reason("log.penalty_now", penalty=Reason("columns.penalty", penalty=-1)) in line()
        assert Reason("step.cast", power=3) not in line()

    def test_it_names_what_was_undone(self, hero, owner, as_owner, line):
        play(owner, hero, "cast", power=3)
        as_owner.undo(hero)
        assert Reason("log.undo", step=Reason("step.cast", power=3)) in line()

    def test_once_the_round_has_ended_it_shows_what_is_in_force(
        self, party, hero, owner, as_gm, line
    ):
        as_gm.start_fight(party, hero)
        in_force = play(owner, hero, "routine", actions=["dodge", "parry"]).sheet.in_force
        play(owner, hero, "cast", power=3)
        assert (Reason("step.cast") in line(), in_force in line()) == (True, False)
        as_gm.press(party, "End round")
        assert (Reason("step.cast") in line(), in_force in line()) == (False, True)

    def test_an_archived_sheet_says_so_there_and_offers_restore(self, hero, owner, as_owner, line):
        play(owner, hero, "cast", power=3)
        as_owner.submit(as_owner.open(hero), "Archive")
        assert ("archived" in line(), Reason("step.cast") in line()) == (True, False)
        as_owner.submit(line(), "Restore")
        assert (stored(hero).archived, line().buttons("Restore")) == (False, [])
        assert Reason("step.cast", power=3) in line()
