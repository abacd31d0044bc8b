"""While sign-up is off, those who are invited can play, but cannot bring in strangers."""

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from characters.models import Party, User
from characters.services import characters, parties
from characters.transfer import export
from rules.reasons import Reason
from tests.cast import PASSWORD, Visitor, draft, join
from tests.pages import Page

NEW_PARTY = {"name": "Mine", "system": "columns"}
SET_PASSWORD = {"username": "Nils", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(params=["guest", "with a password"])
def phone(request, settings, gm, party):
    settings.SIGN_UP, phone = False, Visitor()
    spare = characters.prepare(gm, party.pk, draft("Spare"))
    phone.post(f"/join/{party.invitation}/", {"name": "Nils", "take": spare.pk})
    if request.param == "with a password":
        assert phone.post("/accounts/signup/", SET_PASSWORD).status_code == 302
    return phone


def upload(visitor, content):
    return visitor.post("/import/", {"file": SimpleUploadedFile("any.json", content)})


def hand_over(as_gm, party, phone, **fields):
    return as_gm.post(f"/parties/{party.pk}/players/{get_user(phone).pk}/hand-over/", fields)


def test_there_is_no_way_to_a_party_of_their_own(phone, gm, as_gm, party):
    for reply in (
        phone.post("/parties/new/", NEW_PARTY),
        phone.post("/example/", {"system": "columns"}),
        upload(phone, export.of_party(Party.objects.get())),
    ):
        assert Reason("party.gms_only") in Page(reply)
    for fields in ({}, {"needs_password": 1}):
        refusal = Page(hand_over(as_gm, party, phone, **fields))
        assert Reason("party.plays_only", name="Nils") in refusal
    assert Party.objects.get().gm == gm


def test_no_page_offers_what_would_be_refused(phone, as_gm, party):
    question = as_gm.open(f"/parties/{party.pk}/players/{get_user(phone).pk}/hand-over/")
    assert Reason("party.plays_only", name="Nils") in question
    phone.post(f"/characters/{get_user(phone).characters.get().pk}/leave/")
    home = phone.open("/")
    assert not {"/parties/new/", "/example/"} & home.paths
    assert "start one yourself" not in home
    assert phone.get("/parties/new/").status_code == 403
    assert "/parties/new/" in as_gm.open("/").paths


def test_they_play_and_make_and_import_characters(phone, party):
    player = get_user(phone)
    second = join(player, party, "Second")
    assert phone.tap(second, "act", action="attack").status_code == 200
    assert upload(phone, export.of_character(second)).status_code == 302
    assert player.characters.count() == 3


def test_the_host_can_let_one_who_has_a_password_be_a_gm(phone, as_gm, party):
    if (player := get_user(phone)).is_guest:
        with pytest.raises(CommandError, match="password first"):
            call_command("allow_gm", "--id", player.pk)
        phone.post("/accounts/signup/", SET_PASSWORD)
    call_command("allow_gm", "nils")
    phone.post("/parties/new/", NEW_PARTY)
    hand_over(as_gm, party, phone)
    assert player.parties.count() == 2


def test_opening_sign_up_lets_everyone_be_a_gm(phone, settings):
    settings.SIGN_UP = True
    assert phone.post("/parties/new/", NEW_PARTY).status_code == 302


def test_those_who_came_while_it_was_open_keep_what_they_have(settings, party):
    guest, phone = User.objects.create_guest("Åsa"), Visitor()
    theirs = parties.start(guest, "Theirs", party.system)
    phone.post(f"/join/{party.invitation}/", {"name": "Nils"})
    phone.post("/accounts/signup/", SET_PASSWORD)
    settings.SIGN_UP = False
    assert phone.post("/parties/new/", NEW_PARTY).status_code == 302
    assert Visitor(guest).get(f"/parties/{theirs.pk}/invite/").status_code == 200
    assert Visitor().post(f"/join/{theirs.invitation}/", {"name": "Bo"}).status_code == 302
