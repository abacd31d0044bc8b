"""Imports and deletions go in short transactions, and no one sees them half done."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import connection
from django.db.models import F
from django.urls import reverse

from characters.models import Batch, Character, Claim, Entry, Item, Party, Skill, User
from characters.services import (
    accounts,
    allowances,
    caretakers,
    characters,
    claims,
    npc_groups,
    parties,
    piecemeal,
    purging,
    sizes,
)
from characters.services.heavy_work import Busy
from characters.services.verifying import faults
from characters.transfer import export, inserting, reading, storing
from rules.reasons import Reason
from tests.cast import Visitor, draft, join, play, stored
from tests.characters.campaigns import play_campaign
from tests.characters.large_files import member, party_file
from tests.characters.test_export import upload
from tests.pages import Page

FILE = party_file(member(entries=30, items=30, flags=["own"]), member("Ulf", entries=30))


def all_rows():
    return [
        model._base_manager.count() for model in (User, Party, Character, Entry, Batch, Item, Skill)
    ]


@pytest.fixture(autouse=True)
def few_rows_at_once(monkeypatch):
    monkeypatch.setattr(inserting, "ROWS_AT_ONCE", 10)
    monkeypatch.setattr(piecemeal, "ROWS_AT_ONCE", 10)


@pytest.fixture
def between_parts(monkeypatch):
    """Calls the function that it is given before each lot of an import's entries."""

    def watch(function):
        def parts(rows):
            for part in usual(rows):
                if isinstance(part[0], Entry):
                    function()
                yield part

        usual = inserting._parts
        monkeypatch.setattr(inserting, "_parts", parts)

    return watch


def age_caretakers():
    idle = F("last_at_work") - caretakers.CUT_OFF_AFTER - timedelta(seconds=1)
    User._base_manager.update(last_at_work=idle)


def test_an_import_commits_in_parts_that_no_one_sees(transactional_db, owner, between_parts):
    seen = []

    def look():
        assert not connection.in_atomic_block
        visitor = Visitor(owner)
        for each in (*Party.objects.all(), *Character.objects.all()):
            assert visitor.get(each.get_absolute_url()).status_code == 404
        assert "Horde" not in visitor.reads("/")
        assert (list(faults()), list(User.objects.all()), caretakers.clear_cut_off()) == (
            [],
            [owner],
            0,
        )
        seen.append(Entry.objects.count())

    between_parts(look)
    made = upload(Visitor(owner), FILE, key="k")
    assert seen == [0, 10, 20, 30, 40, 50]
    assert "Hild" in Visitor(owner).reads(made.url)
    assert (User._base_manager.get(), owner.characters.get().name) == (owner, "Hild")


def test_an_import_that_fails_midway_leaves_nothing(transactional_db, owner, between_parts):
    before = all_rows()
    between_parts(lambda: 1 / (Entry.objects.count() - 20))
    assert upload(Visitor(owner, raise_request_exception=False), FILE, key="k").status_code == 500
    assert all_rows() == before


def test_an_import_that_was_taken_for_dead_does_not_finish(owner, as_owner, between_parts):
    before = all_rows()
    between_parts(age_caretakers)
    assert Reason("import.cut_off") in Page(upload(as_owner, FILE))
    assert all_rows() == before


def test_the_allowance_is_checked_again_at_the_end(owner, as_owner, between_parts, monkeypatch):
    monkeypatch.setattr(allowances, "CHARACTERS_PER_USER", 2)
    between_parts(lambda: owner.characters.exists() or characters.create(owner, draft("Eager")))
    assert Reason("limit.with_npcs", most=2) in Page(upload(as_owner, FILE))
    assert [each.name for each in Character.objects.all()] == ["Eager"]


@pytest.mark.parametrize("system", ["columns", "runequest"])
def test_a_deleted_party_is_gone_at_once_and_cleared_later(party, hero, friend, gm, monkeypatch):
    party = play_campaign(party, 1)
    npc = characters.prepare(gm, party.pk, draft("Ulf", party.system_key))
    with monkeypatch.context() as patch:
        patch.setattr(purging, "purge", Mock(side_effect=Busy))
        parties.delete(gm, party.pk)
    for url in (party.get_absolute_url(), npc.get_absolute_url(), f"/join/{party.invitation}/"):
        assert Visitor(gm).get(url).status_code == 404
    assert Visitor(hero.owner).get(f"{hero.get_absolute_url()}log/").status_code == 200
    kept = export.of_character(stored(hero))
    assert (list(faults()), caretakers.clear_cut_off()) == ([], 0)

    age_caretakers()
    assert caretakers.clear_cut_off() == 1
    assert (Party.objects.count(), Batch.objects.count(), list(faults())) == (0, 0, [])
    assert set(Character._base_manager.all()) == {hero, friend}
    assert len(reading.read(kept).characters[0].log) == hero.entries.count()


@pytest.fixture
def clearing_is_put_off(monkeypatch):
    monkeypatch.setattr(purging, "purge", Mock(side_effect=Busy))


@pytest.fixture
def guests_hero(party):
    return join(User.objects.create_guest("Gus"), party, "Borghild")


def test_a_claim_ends_at_once_with_its_character(party, guests_hero, outsider, clearing_is_put_off):
    claims.claim(outsider, party.invitation, guests_hero.pk)
    characters.delete(guests_hero.owner, guests_hero.pk)
    page = Visitor(outsider).open(reverse("await_approval", args=[guests_hero.pk]))
    assert Reason("claim.deleted", name="Borghild") in page


def test_a_deleted_account_is_not_named_by_a_character_that_is_yet_to_be_cleared_away(
    party, gm, guests_hero, outsider, clearing_is_put_off
):
    play(guests_hero.owner, guests_hero, "breather")
    claims.claim(outsider, party.invitation, guests_hero.pk)
    claims.answer(gm, party.pk, Claim.objects.get().pk, approved=True)
    characters.delete(outsider, guests_hero.pk)
    accounts.delete(guests_hero.owner)
    assert not party.entries.filter(author_name="Gus").exists()


def test_no_lines_are_kept_for_a_party_that_is_deleted(owner, clearing_is_put_off):
    storing.store(owner, reading.read(FILE))
    accounts.delete(owner)
    assert not Character._base_manager.exclude(stub_in=None).exists()


@pytest.mark.parametrize("what", ["party", "character"])
def test_a_deletion_commits_before_its_rows_go(transactional_db, owner, monkeypatch, what):
    party = storing.store(owner, reading.read(FILE))
    subject = party if what == "party" else owner.characters.get()
    usual, left = piecemeal.writing, []

    def writing():
        assert not connection.in_atomic_block
        left.append(Item.objects.count())
        return usual()

    monkeypatch.setattr(piecemeal, "writing", writing)
    owner.characters.update(owner=None if what == "party" else owner)
    Visitor(owner).post(f"{subject.get_absolute_url()}delete/", {"key": "k"})
    assert sorted(set(left)) == [10, 20, 30]
    assert (User._base_manager.get(), Item.objects.count()) == (owner, 0)


@pytest.mark.parametrize("key", ["k", ""])
def test_npcs_are_cleared_away_after_their_form_lets_go_of_the_lock(
    transactional_db, gm, party, orc, monkeypatch, key
):
    """Waiting for a turn under the lock would stop the large job that has the turn, too."""
    usual, locked = sizes.turn_for, []

    def turn_for(caretaker):
        locked.append(connection.in_atomic_block)
        return usual(caretaker)

    monkeypatch.setattr(sizes, "turn_for", turn_for)
    npc_groups.put_away(gm, party.pk, [orc.pk])
    Visitor(gm).htmx(f"/parties/{party.pk}/npcs/away/", npcs=orc.pk, delete=1, key=key)
    assert (locked, Character.objects.count()) == ([False], 0)


def test_an_export_shows_one_moment(transactional_db, owner, hero, monkeypatch):
    usual = export._gear

    def while_a_player_adds_an_item(*arguments):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(add_item).result()
        return usual(*arguments)

    def add_item():
        Item.objects.create(character=hero, name="Rope", load=0)
        connection.close()

    play(owner, hero, "breather")
    url = f"{hero.party.get_absolute_url()}export.json"
    before = Visitor(hero.party.gm).get(url).content
    monkeypatch.setattr(export, "_gear", while_a_player_adds_an_item)
    assert Visitor(hero.party.gm).get(url).content == before
    assert hero.items.exists()
