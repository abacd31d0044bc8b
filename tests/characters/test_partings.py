"""Signing out, being removed, handing over and deleting an account lose nothing by accident."""

import json

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Approval, Batch, Claim, Entry, Party, User
from characters.services import accounts, characters, claims, membership, parties
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import PASSWORD, Visitor, draft, join, play, stored
from tests.characters.open_screens import OpenScreen
from tests.characters.test_accounts import sign_up
from tests.pages import Page

REMOVED = Reason("notice.removed", party="The Company")
NOW_GM = Reason("notice.now_gm", party="The Company")
NO_ONE = Reason("account.deleted")


@pytest.fixture
def guest(db):
    return User.objects.create_guest("Åsa")


@pytest.fixture
def ragna(guest, party):
    return join(guest, party, "Ragna")


def gm_of(party):
    return Party.objects.get(pk=party.pk).gm


class TestSigningOut:
    def test_a_guest_is_asked_first_and_offered_a_password(self, guest, ragna):
        phone = Visitor(guest)
        question = Page(phone.submit(phone.open("/accounts/"), "Sign out"))
        assert (get_user(phone), "Ragna" in question) == (guest, True)
        assert phone.follow(question, "Set a password").value("username") == "Åsa"
        phone.submit(question, "Sign out for good")
        assert not get_user(phone).is_authenticated

    def test_an_account_is_not_asked(self, as_owner):
        as_owner.submit(as_owner.open("/accounts/"), "Sign out")
        assert not get_user(as_owner).is_authenticated

    def test_a_bare_post_signs_a_guest_out_as_before(self, guest):
        phone = Visitor(guest)
        assert phone.post("/accounts/logout/").url == "/"
        assert not get_user(phone).is_authenticated


class TestARemovedPlayer:
    @pytest.fixture
    def sheet(self, party, gm, hero, owner, as_owner):
        sheet = OpenScreen(as_owner, hero.get_absolute_url())
        membership.remove_player(gm, party.pk, owner.pk)
        return sheet

    def test_is_told_once_on_an_open_sheet(self, sheet, hero, owner):
        assert REMOVED in sheet.poll()
        play(owner, hero, "breather")
        assert REMOVED not in sheet.poll()

    def test_is_told_in_the_answer_to_a_waiting_tap(self, sheet):
        assert REMOVED in sheet.press("Attack")

    def test_is_told_on_a_fresh_sheet_until_they_play_on(self, sheet, hero, owner, as_owner):
        assert REMOVED in as_owner.open(hero).notices
        play(owner, hero, "breather")
        assert REMOVED not in as_owner.open(hero)

    def test_is_told_in_place_of_the_roster(self, sheet, party, as_owner, outsider):
        page = as_owner.open(party)
        assert (page.response.status_code, REMOVED in page) == (404, True)
        assert "Company" not in Visitor(outsider).open(party)

    def test_hears_no_more_of_it_after_coming_back(self, sheet, party, hero, owner, as_owner):
        membership.bring(owner, party.invitation, hero.pk)
        characters.delete(owner, hero.pk)
        assert REMOVED not in as_owner.open(party)


def test_both_are_told_when_a_character_leaves(party, gm, hero, friend, as_owner, as_gm):
    sheet = OpenScreen(as_owner, hero.get_absolute_url())
    membership.leave(gm, hero.pk)
    assert Reason("notice.taken_out", name="Borghild") in sheet.poll()
    membership.leave(friend.owner, friend.pk)
    assert Reason("notice.left", name="Corvin") in Page(as_gm.tap(friend, "breather"))


def test_players_are_told_that_the_party_is_deleted(party, gm, hero, as_owner):
    sheet = OpenScreen(as_owner, hero.get_absolute_url())
    parties.delete(gm, party.pk)
    told = Reason("notice.party_deleted", party="The Company")
    assert (told in sheet.poll(), told in as_owner.open(party)) == (True, True)


class TestHandingOver:
    def test_a_guest_is_first_asked_to_set_a_password(self, party, gm, guest, ragna, as_gm):
        phone, address = Visitor(guest), f"/parties/{party.pk}/players/{guest.pk}/hand-over/"
        screens = [OpenScreen(phone, each.get_absolute_url()) for each in (ragna, party)]
        assert "wants to hand" not in phone.open("/")
        asked = as_gm.submit(as_gm.open(address), "Ask them to set a password", follow=True)
        assert (gm_of(party), "has been asked" in Page(asked).notices) == (gm, True)
        assert all(Reason("notice.set_password") in screen.poll() for screen in screens)
        assert "wants to hand The Company" in phone.open("/")
        sign_up(phone, "Åsa")
        as_gm.submit(as_gm.open(address), "Hand the party over")
        assert gm_of(party) == guest

    def test_a_bare_post_hands_over_to_a_guest_as_before(self, party, guest, ragna, as_gm):
        assert as_gm.post(f"/parties/{party.pk}/players/{guest.pk}/hand-over/").url == "/"
        assert gm_of(party) == guest

    def test_each_open_page_tells_the_new_gm(self, party, gm, hero, friend, owner, as_owner):
        sheet, roster, party_page = (
            OpenScreen(as_owner, url)
            for url in (
                hero.get_absolute_url(),
                f"/parties/{party.pk}/roster/",
                f"/parties/{party.pk}/",
            )
        )
        teammates = OpenScreen(Visitor(friend.owner), party.get_absolute_url())
        parties.hand_over(gm, party.pk, owner.pk)
        assert [NOW_GM in each.poll() for each in (sheet, roster, teammates)] == [True, True, False]
        # The reply is for another screen, at which the page reloads.
        reply = as_owner.get(party_page.url, headers=party_page.headers)
        assert reply["Screen"].startswith("party-")
        assert NOW_GM in as_owner.open(party).notices
        assert NOW_GM not in as_owner.open(party)

    def test_the_former_gms_pages_say_why_they_are_closed(self, party, gm, hero, orc, as_gm):
        parties.hand_over(gm, party.pk, hero.owner_id)
        told = Reason("notice.handed_over", party="The Company")
        assert all(told in as_gm.open(each) for each in (party, hero, orc))


class TestDeletingAnAccount:
    def test_names_each_party_and_offers_to_hand_it_over(self, party, gm, hero, owner, as_gm):
        parties.start(gm, "The Loners", SYSTEMS["runequest"])
        page = as_gm.open("/accounts/delete/")
        assert all(words in page for words in ("The Company", "The Loners", "house rules"))
        question = as_gm.follow(page, "Make GM : Olle, The Company")
        page = Page(as_gm.submit(question, "Hand the party over", follow=True))
        assert ("The Company" in page, "The Loners" in page) == (False, True)
        as_gm.submit(page, "Delete for good", {"password": PASSWORD})
        assert list(Party.objects.values_list("name", "gm")) == [("The Company", owner.pk)]

    def test_a_player_is_not_warned_of_parties(self, hero, as_owner):
        assert "house rules" not in as_owner.open("/accounts/delete/")

    def test_a_gms_lines_stay_and_lose_the_name(self, party, gm, hero, friend, owner, as_gm):
        parties.hand_over(gm, party.pk, owner.pk)
        play(owner, friend, "heal", points=3)
        play(owner, hero, "cast", power=2)
        Visitor(owner).start_fight(party, hero, friend)
        parties.hand_over(owner, party.pk, friend.owner_id)
        accounts.delete(owner)
        heir = Visitor(friend.owner)
        log = heir.open(f"/parties/{party.pk}/log/")
        for line in (
            Reason("step.heal", points=3),
            Reason("step.cast", power=2),
            Reason("party.handed_over", name=NO_ONE),
            Reason("party.handed_over", name="Tove"),
        ):
            assert log.lines(line)
        assert "Olle" not in everything_logged()
        assert "Gudrun" in everything_logged()
        file = SimpleUploadedFile("p.json", heir.get(f"/parties/{party.pk}/export.json").content)
        assert heir.post("/import/", {"file": file}).status_code == 302

    @pytest.mark.parametrize("is_deleted", [False, True], ids=["played on", "character deleted"])
    def test_both_sides_of_a_claim_lose_theirs(self, party, gm, guest, ragna, is_deleted):
        play(guest, ragna, "cast", power=2)
        claimant = User.objects.create_guest("Berit")
        claims.claim(claimant, party.invitation, ragna.pk)
        claims.answer(gm, party.pk, Claim.objects.get().pk, approved=True)
        play(claimant, ragna, "cast", power=3)
        if is_deleted:
            characters.delete(claimant, ragna.pk)
        accounts.delete(guest)
        assert ("Åsa" in everything_logged(), "Berit" in everything_logged()) == (False, True)
        accounts.delete(claimant)
        assert "Berit" not in everything_logged()
        approved = Reason("claim.approved", player=NO_ONE, name="Ragna")
        assert Visitor(gm).open(f"/parties/{party.pk}/log/").lines(approved)

    def test_a_namesake_keeps_theirs(self, party, guest, ragna):
        namesake = User.objects.create_guest("Åsa")
        play(guest, ragna, "breather")
        play(namesake, join(namesake, party, "Sigrid"), "breather")
        accounts.delete(guest)
        assert list(Entry.objects.exclude(author_name="").values_list("author")) == [(namesake.pk,)]


def everything_logged():
    rows = [row for model in (Entry, Batch, Approval) for row in model.objects.values()]
    return json.dumps(rows, default=str, ensure_ascii=False)


def test_the_gm_restores_an_archived_character_that_has_no_player(party, gm, as_gm):
    hireling = characters.prepare(gm, party.pk, draft("Hireling"))
    characters.set_archived(gm, hireling.pk, archived=True)
    as_gm.submit(as_gm.open(f"/parties/{party.pk}/settings/"), "Restore Hireling")
    assert not stored(hireling).archived
