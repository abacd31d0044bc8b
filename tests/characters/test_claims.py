"""A guest's character moves to a new phone: what each of the three people is told, and keeps."""

import re
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from characters.models import Claim, Party, User
from characters.services import accounts, characters, membership, parties
from rules.reasons import Reason
from rules.systems import SYSTEMS
from tests.cast import HTMX, PASSWORD, Visitor, join, play, stored, total
from tests.characters.test_accounts import sign_in, sign_up
from tests.pages import Page

NOT_FOUND = "Not found"
MOVED = Reason("notice.claimed", name="Ragna")


@pytest.fixture
def asa(db):
    return User.objects.create_guest("Åsa")


@pytest.fixture
def ragna(asa, party):
    return join(asa, party, "Ragna")


@pytest.fixture
def old(asa, ragna):
    return Visitor(asa)


@pytest.fixture
def new(ragna, party):
    return ask_for(ragna, party)


def ask_for(character, party, name="Åsa", phone=None):
    phone = phone or Visitor()
    invitation = Party.objects.get(pk=party.pk).invitation
    phone.waiting = phone.post(f"/join/{invitation}/", {"name": name, "claim": character.pk}).url
    phone.user = User.objects.get(pk=phone.session["_auth_user_id"])
    return phone


def code_on(page):
    [code] = re.findall(r"[Cc]ode:? (\d{4})\b", page.text)
    return code


def test_a_code_tells_two_claims_under_one_name_apart(party, ragna, new, as_gm):
    other = ask_for(ragna, party)
    first, second = (code_on(phone.open(phone.waiting)) for phone in (new, other))
    assert first != second
    assert code_on(as_gm.open(party)) == first
    assert code_on(Page(as_gm.press(party, "Decline"))) == second
    as_gm.press(party, "Approve")
    assert stored(ragna).owner == other.user
    assert Reason("claim.declined", name="Ragna") in new.open(new.waiting)
    logged = Reason("claim.approved", player="Åsa", name="Ragna", number=second)
    assert as_gm.open(f"/parties/{party.pk}/log/").lines(logged)


class TestTheOldPhone:
    @pytest.fixture(autouse=True)
    def approved(self, party, old, new, as_gm):
        as_gm.press(party, "Approve")

    def test_is_told_on_the_sheet_the_roster_and_for_a_waiting_tap(self, party, ragna, old):
        replies = [
            old.get(ragna.get_absolute_url()),
            old.get(f"/characters/{ragna.pk}/gear/", headers=HTMX),
            old.get(party.get_absolute_url()),
            old.get(f"/parties/{party.pk}/roster/"),
            old.tap(ragna, "cast", power=3),
        ]
        for reply in replies:
            page = Page(reply)
            assert (reply.status_code, MOVED in page, NOT_FOUND in page) == (404, True, False)
            assert party.invitation not in reply.text
        assert total(ragna) == 0
        assert MOVED in old.follow(old.open("/"), "Ragna")

    def test_a_stranger_learns_nothing(self, party, ragna, outsider):
        stranger = Visitor(outsider)
        replies = [
            stranger.get(ragna.get_absolute_url()),
            stranger.get(party.get_absolute_url()),
            stranger.post(f"/claims/{ragna.pk}/again/"),
        ]
        nowhere = stranger.reads("/characters/987654/")
        assert {(each.status_code, Page(each).text) for each in replies} == {(404, nowhere)}
        assert stranger.reads(f"/claims/{ragna.pk}/") == stranger.reads("/claims/987654/")

    def test_can_ask_again_even_past_a_password(self, party, ragna, asa, old, new, as_gm):
        waiting = old.submit(old.open(ragna), "Ask for it back").url
        sign_up(new, "Mallory")
        assert code_on(old.open(waiting)) == code_on(as_gm.open(party))
        as_gm.press(party, "Approve")
        assert (stored(ragna).owner, old.get(waiting).url) == (asa, ragna.get_absolute_url())
        assert MOVED in new.open(ragna)

    def test_needs_the_new_link_once_there_is_one(self, party, gm, ragna, old, new):
        sign_up(new, "Mallory")
        link = f"/join/{parties.reset_invitation(gm, party.pk, is_open=True).invitation}/"
        page = old.open(ragna)
        assert ("present invitation" in page, page.buttons("Ask for it back")) == (True, [])
        assert old.post(f"/claims/{ragna.pk}/again/").status_code == 404
        assert "Ragna" not in Visitor().reads(link)
        old.submit(old.open(link), "This is mine")
        assert Claim.objects.get().character == ragna

    def test_is_not_told_an_old_story(self, party, ragna, asa, old, as_gm):
        ask_for(ragna, party, phone=old)
        as_gm.press(party, "Approve")
        characters.delete(asa, ragna.pk)
        assert (NOT_FOUND in old.open(ragna), NOT_FOUND in old.open(party)) == (True, True)

    def test_is_still_told_after_signing_in(self, ragna, old, outsider):
        sign_in(old, "Ulf")
        assert old.open(ragna).buttons("Ask for it back")


@pytest.mark.parametrize(
    ("event", "why"),
    [
        (lambda t: membership.remove_player(t.gm, t.party.pk, t.asa.pk), "claim.owner_removed"),
        (lambda t: membership.remove_player(t.gm, t.party.pk, t.pk), "claim.claimant_removed"),
        (lambda t: membership.leave(t.asa, t.ragna.pk), "claim.left"),
        (lambda t: sign_up(t.old, "Åsa"), "claim.refused"),
        (lambda t: sign_in(t.old, "Gudrun"), "claim.refused"),
        (lambda t: parties.reset_invitation(t.gm, t.party.pk, is_open=True), "claim.link_renewed"),
        (lambda t: parties.reset_invitation(t.gm, t.party.pk, is_open=False), "claim.link_closed"),
        (lambda t: t.old.post("/accounts/delete/", {"key": "k"}), "claim.deleted"),
    ],
)
def test_a_claim_that_cannot_succeed_ends_with_its_reason_on_both_sides(
    party, gm, asa, ragna, old, new, as_gm, event, why
):
    join(new.user, party, "Spare")
    stale, code = as_gm.open(party), code_on(new.open(new.waiting))
    event(SimpleNamespace(party=party, gm=gm, asa=asa, ragna=ragna, old=old, pk=new.user.pk))
    why = Reason(why, name="Ragna")
    ended, board = Reason("claim.ended", number=code, why=why), as_gm.open(party)
    assert new.get(new.waiting, headers=HTMX)["HX-Refresh"] == "true"
    assert why in new.open(new.waiting)
    assert (bool(board.lines(ended)), board.buttons("Approve")) == (True, [])
    assert ended in Page(as_gm.submit(stale, "Approve", htmx=True)).notices
    assert not new.user.characters.filter(name="Ragna").exists()


@pytest.mark.parametrize(
    ("event", "why"),
    [
        (lambda gm, ragna: characters.delete(ragna.owner, ragna.pk), "claim.deleted"),
        (lambda gm, ragna: parties.delete(gm, ragna.party_id), "claim.party_deleted"),
        (lambda gm, ragna: parties.hand_over(gm, ragna.party_id, ragna.owner_id), "claim.gms_own"),
    ],
)
def test_the_claimant_is_told_of_other_endings(gm, ragna, new, event, why):
    event(gm, ragna)
    assert Reason(why, name="Ragna") in new.open(new.waiting)
    assert not Claim.objects.exists()


def test_approving_one_claim_ends_its_rival(party, ragna, new, as_gm):
    rival = ask_for(ragna, party)
    rivals_claim = rival.user.claims.get()
    as_gm.press(party, "Approve")
    why = Reason("claim.rival", name="Ragna")
    assert why in rival.open(rival.waiting)
    assert why in Page(as_gm.htmx(f"/parties/{party.pk}/claims/{rivals_claim.pk}/", approve=1))
    assert stored(ragna).owner == new.user


def test_a_claim_follows_a_guest_who_signs_in(party, ragna, new, outsider, as_gm):
    code = code_on(new.open(new.waiting))
    sign_in(new, "Ulf", PASSWORD)
    assert code_on(new.open(new.waiting)) == code
    as_gm.press(party, "Approve")
    assert stored(ragna).owner == outsider


def test_an_ended_claim_does_not_stand_in_the_way_of_undo(party, gm, ragna, new, as_gm):
    as_gm.start_fight(party, ragna)
    parties.reset_invitation(gm, party.pk, is_open=True)
    as_gm.undo(party)
    assert stored(ragna).fight is None


@pytest.mark.parametrize("system", SYSTEMS)
class TestOwnSteps:
    def check(self, phone, character):
        """The GM's step is signed, and the player's own is not, and is theirs to undo."""
        lines = phone.open(character).lines(Reason("step.adjust"))
        assert ["by Gudrun" in line for line in lines] == [False, True]
        assert not any("by Åsa" in line for line in lines)
        phone.undo(character)
        assert total(character) == 1

    @pytest.fixture(autouse=True)
    def played(self, gm, asa, ragna):
        play(gm, ragna, "adjust", short=1)
        play(asa, ragna, "adjust", short=4)

    def test_after_a_claim(self, party, ragna, new, as_gm):
        as_gm.press(party, "Approve")
        self.check(new, ragna)

    def test_after_a_new_name(self, ragna, old):
        sign_up(old, "Åsa Lind")
        self.check(old, ragna)

    def test_after_an_import(self, party, as_gm):
        file = SimpleUploadedFile("p.json", as_gm.get(f"/parties/{party.pk}/export.json").content)
        as_gm.post("/import/", {"file": file})
        copy, phone = Party.objects.latest("pk"), Visitor()
        phone.submit(phone.open(f"/join/{copy.invitation}/"), "Play Ragna", {"name": "Å"})
        self.check(phone, copy.characters.get())


@pytest.mark.parametrize("system", SYSTEMS)
class TestUndoingAnApproval:
    @pytest.fixture(autouse=True)
    def approved(self, party, asa, ragna, old, new, as_gm):
        play(asa, ragna, "adjust", short=1)
        as_gm.press(party, "Approve")

    def authors(self, character):
        return [entry.author for entry in character.entries.order_by("sequence")]

    def test_gives_back_the_character_and_its_steps(self, party, asa, ragna, old, new, as_gm):
        play(new.user, ragna, "adjust", short=4)
        sign_up(new, "Mallory")
        approval = Reason("claim.approved", player="Åsa", name="Ragna")
        assert approval in as_gm.open(party).button("Undo")
        as_gm.undo(party)
        assert (stored(ragna).owner, self.authors(ragna)) == (asa, [asa, new.user])
        assert old.tap(ragna, "adjust", short=1).status_code == 200
        undone, page = Reason("notice.approval_undone", name="Ragna"), new.open(ragna)
        assert (undone in page, page.buttons("Ask for it back")) == (True, [])
        assert undone in new.open(new.waiting)
        assert "another device" not in old.open("/")

    def test_redo_approves_again(self, party, asa, ragna, old, new, as_gm):
        as_gm.undo(party)
        as_gm.press(party, "Redo")
        assert (stored(ragna).owner, self.authors(ragna)) == (new.user, [new.user])
        assert MOVED in old.open(ragna)
        as_gm.undo(party)
        assert (stored(ragna).owner, self.authors(ragna)) == (asa, [asa])
        call_command("verify")

    def test_says_so_if_the_character_has_gone(self, party, ragna, new, as_gm):
        membership.leave(new.user, ragna.pk)
        assert Reason("claim.moved_on") in Page(as_gm.undo(party)).notices
        assert stored(ragna).owner == new.user

    def test_says_so_if_its_player_has_gone(self, party, asa, ragna, new, as_gm):
        accounts.delete(asa)
        assert Reason("claim.no_account", name="Ragna") in Page(as_gm.undo(party)).notices
        assert stored(ragna).owner == new.user

    def test_the_log_loses_a_deleted_claimants_name_there_too(self, party, new, as_gm):
        as_gm.undo(party)
        accounts.delete(new.user)
        nameless = Reason("claim.approved", player=Reason("account.deleted"), name="Ragna")
        assert as_gm.open(f"/parties/{party.pk}/log/").lines(Reason("log.undo", step=nameless))
