"""What is cleared away by itself, and above all what is not."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from characters.models import Beast, Character, Entry, Party, Receipt, User
from characters.services import (
    beast_edits,
    bestiary,
    characters,
    claims,
    gm_writing,
    parties,
    piecemeal,
)
from characters.services.clearing import Cleared, clear_away
from characters.services.example import make_example
from rules.systems import SYSTEMS
from tests.cast import Visitor, draft, join, play

pytestmark = pytest.mark.django_db


def let_days_pass(days):
    User.objects.update(created=F("created") - timedelta(days))
    Session.objects.update(expire_date=F("expire_date") - timedelta(days))


@pytest.fixture
def guest():
    return User.objects.create_guest("Nils")


def test_expired_sessions_go_and_no_one_is_signed_out(owner, gm, monkeypatch):
    monkeypatch.setattr(piecemeal, "ROWS_AT_ONCE", 2)
    for _ in range(5):
        Visitor(gm)
    let_days_pass(2)
    phone = Visitor(owner)
    let_days_pass(364)
    assert clear_away() == Cleared(sessions=5, guests=0)
    assert phone.get("/accounts/").status_code == 200


def test_only_a_receipt_that_has_expired_goes():
    long_ago = timezone.now() - timedelta(days=3000)
    kept = Receipt.objects.create(key=uuid4(), created=long_ago)
    Receipt.objects.create(key=uuid4(), expires=long_ago)
    clear_away()
    assert Receipt.objects.get() == kept


def test_a_guest_who_holds_nothing_goes_a_month_after_their_last_visit(party, owner):
    phone = Visitor()
    phone.post(f"/join/{party.invitation}/", {"name": "Nils"})
    User.objects.create_guest("Signed out")
    let_days_pass(29)
    assert clear_away().guests == 0
    phone.get("/")
    let_days_pass(29)
    assert clear_away().guests == 1
    assert phone.get("/accounts/").status_code == 200
    let_days_pass(31)
    assert clear_away().guests == 1
    assert set(User.objects.all()) == {party.gm, owner}
    assert phone.get("/").status_code == 200


def has_a_character(guest, party):
    characters.create(guest, draft("Mine"))


def runs_a_party(guest, party):
    parties.start(guest, "Mine", SYSTEMS["columns"])


def has_a_bestiary(guest, party):
    bestiary.add(guest, draft("Troll"))


def waits_for_approval(guest, party):
    character = join(User.objects.create_guest("Old phone"), party, "Borghild")
    claims.claim(guest, party.invitation, character.pk)


def has_lost_a_character_to_a_claim(guest, party):
    character, rival = join(guest, party, "Borghild"), User.objects.create_guest("Rival")
    claims.claim(rival, party.invitation, character.pk)
    claims.answer(party.gm, party.pk, rival.claims.get().pk, approved=True)


def has_played(guest, party):
    character = join(guest, party, "Borghild")
    play(guest, character, "act", action="attack")
    characters.delete(guest, character.pk)


@pytest.mark.parametrize(
    "past",
    [
        has_a_character,
        runs_a_party,
        has_a_bestiary,
        waits_for_approval,
        has_lost_a_character_to_a_claim,
        has_played,
    ],
)
def test_a_guest_stays_for_good_who(past, guest, party):
    past(guest, party)
    let_days_pass(3000)
    assert clear_away().guests == 0
    assert User.objects.filter(pk=guest.pk).exists()


def test_a_guest_who_has_only_looked_at_examples_goes_with_them():
    phone = Visitor()
    for system in SYSTEMS:
        assert phone.post("/example/", {"system": system}, follow=True).status_code == 200
    assert clear_away().guests == 0
    let_days_pass(31)
    assert clear_away().guests == 1
    for model in (User, Party, Character, Entry, Beast):
        assert not model._base_manager.exists()


def test_an_account_keeps_its_untouched_example(gm):
    example = make_example(gm, gm, SYSTEMS["runequest"])
    let_days_pass(3000)
    clear_away()
    assert gm.parties.get() == example


def has_tapped(guest, example):
    play(guest, guest.characters.get(), "rest", hours=1)


def has_written_a_note(guest, example):
    gm_writing.write_notes(guest, example.pk, note=example.note, gm_note="An idea")


def has_renamed_it(guest, example):
    parties.rename(guest, example.pk, "Ours")


def has_copied_a_character(guest, example):
    characters.copy(guest, guest.characters.get().pk)


def has_corrected_a_beast(guest, example):
    beast = guest.beasts.earliest("pk")
    beast_edits.correct(guest, beast.pk, replace(bestiary.draft_of(beast), notes="Afraid of fire"))


def has_been_joined(guest, example):
    join(User.objects.create_user("Tove", "a long march"), example, "Corvin")


@pytest.mark.parametrize(
    "touch",
    [
        has_tapped,
        has_written_a_note,
        has_renamed_it,
        has_copied_a_character,
        has_corrected_a_beast,
        has_been_joined,
    ],
)
def test_an_example_stays_for_good_with_a_guest_who(touch, guest):
    example = make_example(guest, guest, SYSTEMS["runequest"])
    touch(guest, example)
    let_days_pass(3000)
    assert clear_away().guests == 0
    assert guest.parties.get() == example
