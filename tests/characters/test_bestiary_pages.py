"""Saving to the bestiary, and its own pages."""

from dataclasses import replace
from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Beast, Item, NpcGroup
from characters.services import allowances, bestiary, npcs
from rules import gear
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import HTMX, Visitor, draft, stored
from tests.characters.test_users_text import HOSTILE
from tests.pages import Page

both_systems = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture
def troll(gm, system):
    skill = SYSTEMS[system].skill
    skills = (skill(name="Club", value=14, note="2D6", pinned=False), skill(name="Hide", value=5))
    items = [gear.Item("1", "Sack", Fraction(1, 2)), gear.Item("2", "Rock", Fraction(2), 3, "1")]
    details = {"skills": skills, "gear": gear.Gear(items), "notes": "Slow", "stat_block": "\nA  b"}
    return bestiary.add(gm, replace(draft("Troll", system, hp=21), **details))


@pytest.fixture
def listing(as_gm, system):
    return lambda: as_gm.open(f"/bestiary/{system}/")


def now(beast):
    return bestiary.draft_of(Beast.objects.get(pk=beast.pk))


@both_systems
def test_it_lists_one_systems_entries_with_their_figures(gm, owner, troll, system, listing):
    bestiary.add(owner, draft("Someone else's", system))
    bestiary.add(gm, draft("Of another world", *SYSTEMS.keys() - {system}))
    (row,) = listing().select("main li")
    assert "Hit points 21" in row
    assert "6½" in row.numbers
    assert "Club 14 (2D6), Hide 5" in row


def test_home_leads_a_gm_to_it_and_is_unchanged_for_a_player(party, hero, as_gm, as_owner):
    assert as_gm.open("/").link("Bestiary") == "/bestiary/columns/"
    assert "Bestiary" not in as_owner.open("/")


def test_it_can_be_found_after_the_last_party_is_gone(troll, as_gm):
    assert "Troll" in as_gm.follow(as_gm.open("/"), "Bestiary")


def test_an_npc_is_saved_once_without_its_number(party, gm, as_gm):
    npcs.add(gm, party.pk, draft("Orc"), 2, hidden=True)
    for orc in party.characters.all():
        reply = as_gm.htmx(f"/characters/{orc.pk}/save-to-bestiary/?on=board")
        assert "Orc is in your bestiary." in Page(reply).notices
    assert [beast.name for beast in gm.beasts.all()] == ["Orc"]


def test_a_full_bestiary_says_so(orc, troll, as_gm, monkeypatch):
    monkeypatch.setattr(allowances, "BEASTS_PER_USER", 1)
    reply = as_gm.post(f"/characters/{orc.pk}/save-to-bestiary/?on=board", follow=True)
    assert Reason("limit.beasts", most=1) in Page(reply).notices


def test_only_the_gm_saves_and_only_npcs(hero, orc, gm, owner, outsider):
    for user, character in [(gm, hero), (owner, hero), (owner, orc), (outsider, orc)]:
        reply = Visitor(user).post(f"/characters/{character.pk}/save-to-bestiary/")
        assert reply.status_code == 404
    assert not Beast.objects.exists()


@both_systems
def test_saving_an_entry_untouched_changes_nothing(troll, as_gm, listing):
    before = list(Beast.objects.values())
    assert as_gm.submit(as_gm.follow(listing(), "Edit Troll"), "Save").status_code == 302
    assert list(Beast.objects.values()) == before


@both_systems
def test_an_entry_is_corrected_and_its_npcs_are_not(party, gm, troll, system, as_gm, listing):
    npcs.add(gm, party.pk, now(troll), 1, hidden=False)
    typed = {"name": "Hill troll", f"{system}-hp": "25", "skill1-value": "15", "notes": "Fast"}
    typed |= {"skill2-leave_out": "on", "skill3-name": "Listen", "skill3-value": "9"}
    page = as_gm.follow(listing(), "Edit Troll")
    for _ in range(2):
        assert as_gm.submit(page, "Save", typed).url == f"/bestiary/{system}/"
    after = now(troll)
    assert (after.name, after.characteristics.hp, after.notes) == ("Hill troll", 25, "Fast")
    skills = [(each.name, each.value, each.pinned) for each in after.skills]
    assert skills == [("Club", 15, False), ("Listen", 9, None)]
    assert party.characters.get().adventurer.hit_points.full == 21


def test_another_load_replaces_the_gear_as_the_form_warns(troll, as_gm, listing):
    page = as_gm.follow(listing(), "Edit Troll")
    assert "replaces its gear: Sack, Rock" in page
    as_gm.submit(page, "Save", {"columns-load": "9"})
    assert [item.load for item in now(troll).all_gear.items.values()] == [9]


def test_an_old_form_is_refused_once_and_keeps_what_was_typed(troll, as_gm, listing):
    old, newer = (as_gm.follow(listing(), "Edit Troll") for _ in range(2))
    as_gm.submit(newer, "Save", {"columns-hp": "30"})
    page = Page(as_gm.submit(old, "Save", {"name": "Ogre"}))
    assert Reason("beast.overtaken") in page
    assert (now(troll).name, now(troll).characteristics.hp) == ("Troll", 30)
    as_gm.submit(page, "Save")
    assert now(troll).name == "Ogre"


def test_deleting_asks_first(troll, as_gm, listing):
    page = as_gm.follow(listing(), "Delete Troll")
    assert Beast.objects.exists()
    for _ in range(2):
        assert as_gm.submit(page, "Delete for good").url == "/bestiary/columns/"
    assert not Beast.objects.exists()


@both_systems
def test_its_download_imports_again(troll, system, as_gm, owner, as_owner, listing):
    file = SimpleUploadedFile("beasts.json", as_gm.get(listing().link("Download")).content)
    assert "Troll" in Page(as_owner.post("/import/", {"file": file}, follow=True))
    mine, theirs = now(troll), bestiary.draft_of(owner.beasts.get())
    assert replace(theirs, gear=None) == replace(mine, gear=None)
    assert theirs.gear.items == mine.gear.items


def test_no_one_else_reaches_an_entry(party, hero, troll, owner, outsider):
    for visitor in (Visitor(owner), Visitor(outsider)):
        for address in (f"/beasts/{troll.pk}/", f"/beasts/{troll.pk}/delete/"):
            assert {visitor.get(address).status_code, visitor.post(address).status_code} == {404}
        for address in ("/bestiary/columns/", "/bestiary/columns/export.json"):
            assert b"Troll" not in visitor.get(address).content


def test_an_unknown_system_has_none(as_gm):
    for path in ("", "paste/", "export.json"):
        assert as_gm.get(f"/bestiary/chess/{path}").status_code == 404


def test_what_the_gm_wrote_stays_text(party, gm, as_gm):
    skill = party.system.skill(name=HOSTILE, value=1, note=HOSTILE[:40])
    npcs.add(
        gm, party.pk, replace(draft(HOSTILE), skills=(skill,), stat_block=HOSTILE), 4, hidden=False
    )
    first, second = party.characters.order_by("pk")[:2]
    Item.objects.create(character=first, name=HOSTILE, load=1)
    NpcGroup.objects.update(name=HOSTILE)
    beast = bestiary.add_npc(gm, first.pk)
    board = party.get_absolute_url()
    as_gm.htmx(f"{board}npcs/put-away/", npcs=second.pk)
    addresses = ["/bestiary/columns/", f"/beasts/{beast.pk}/", f"/beasts/{beast.pk}/delete/"]
    addresses += [f"{board}npcs/{path}/" for path in ("new", "put-away", "away")]
    addresses += [f"{stored(first).get_absolute_url()}{path}/" for path in ("group", "stat-block")]
    for address in addresses:
        for headers in ({}, HTMX):
            page = as_gm.open(address, headers=headers)
            assert (HOSTILE in page, "<x-evil" in page.response.text) == (True, False), address
