"""From a pasted list, through its preview, to a character's skills."""

import pytest

from characters.services import skills
from rules import skill_lists
from rules.reasons import Reason
from rules.skills import MAX_SKILLS
from rules.systems import SYSTEMS
from tests.cast import Visitor, stored
from tests.characters.test_users_text import HOSTILE
from tests.pages import Page

LIST = "Sword 12 1D8+1\nDodge 9\nListen 7"


@pytest.fixture
def paste(hero, as_owner):
    form = as_owner.open(f"/characters/{hero.pk}/skills/paste/")
    return lambda text: Page(as_owner.submit(form, "Preview", {"text": text}))


def skills_of(hero):
    return [(each.name, each.value, each.note) for each in stored(hero).skill_details.values()]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_corrected_list_is_one_line_in_the_log_and_one_undo(hero, as_owner, paste):
    page = paste(LIST)
    assert (skills_of(hero), hero.entries.count()) == ([], 0)
    for _ in range(2):
        reply = as_owner.submit(page, "Add the skills", {"skill2-value": "10"})
        assert reply.url == f"/characters/{hero.pk}/skills/"
    assert skills_of(hero) == [("Sword", 12, "1D8+1"), ("Dodge", 10, None), ("Listen", 7, None)]
    assert hero.entries.count() == 1
    as_owner.undo(hero)
    assert skills_of(hero) == []


def test_what_was_not_read_is_shown_as_text(hero, as_owner, paste):
    text = f"{LIST}\nSinging badly\n<x-evil>"
    unread = skill_lists.read(hero.system, text).unread
    first = paste(text)
    for page in (first, Page(as_owner.submit(first, "More rows"))):
        assert [line.text for line in page.select(".callout li")] == list(unread)
        assert "Singing badly" in unread
        assert "<x-evil" not in page.response.text


def test_new_values_keep_what_else_a_skill_has(hero, owner, as_owner, paste):
    old = hero.system.skill(name="Sword", value=9, note="2D6", action="two_handed", pinned=True)
    skills.save_skill(owner, hero.pk, None, old)
    page = paste("sword 13")
    assert "Replaces Sword 9." in page
    as_owner.submit(page, "Add the skills")
    assert list(stored(hero).skill_details.values()) == [old.model_copy(update={"value": 13})]


def test_a_faulty_row_adds_nothing_and_loses_nothing(hero, as_owner, paste):
    typed = {"skill1-name": HOSTILE, "skill3-value": "many"}
    page = Page(as_owner.submit(paste(LIST), "Add the skills", typed))
    assert (page.response.status_code, page.invalid_fields) == (422, {"skill3-value"})
    assert Reason("input.whole") in page.errors("skill3-value")
    assert [page.value(name) for name in (*typed, "text")] == [*typed.values(), LIST]
    assert skills_of(hero) == []


def test_a_list_with_every_row_left_out_changes_nothing(hero, as_owner, paste):
    as_owner.submit(paste("Sword 12"), "Add the skills", {"skill1-leave_out": "on"})
    assert (skills_of(hero), hero.entries.count()) == ([], 0)


def test_a_sheet_with_no_room_says_so(hero, owner, as_owner, paste):
    full = [hero.system.skill(name=f"Lore {number}", value=1) for number in range(MAX_SKILLS)]
    skills.add_skills(owner, hero.pk, full)
    page = Page(as_owner.submit(paste(LIST), "Add the skills"))
    assert Reason("skills.too_many", most=MAX_SKILLS) in page
    assert page.value("skill1-name") == "Sword"


def test_it_is_for_those_who_may_open_the_sheet(hero, friend, gm, teammate, outsider, paste):
    page = paste(LIST)
    for user, status in [(teammate, 404), (outsider, 404), (gm, 302)]:
        assert Visitor(user).submit(page, "Add the skills").status_code == status
