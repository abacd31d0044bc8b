import pytest
import segno
from bs4 import BeautifulSoup

from characters.models import Claim, Party, User
from characters.services import characters
from rules.reasons import Reason
from tests.cast import PASSWORD, Visitor, draft, join, play, stored
from tests.characters.test_characters import COLUMNS
from tests.characters.test_gm_undo import undo_regardless
from tests.pages import Page


@pytest.fixture
def link(party):
    return f"/join/{party.invitation}/"


def invitation_shown(visitor, party, host):
    page = visitor.open(f"/parties/{party.pk}/invite/", headers={"Host": host})
    [address] = page.select("input[readonly]")
    return address["value"], page


def qr_codes(page):
    return [path["d"] for path in page.select("[role=img] path[stroke]")]


@pytest.mark.parametrize(
    ("public", "host", "site"),
    [
        ("", "localhost:8123", "http://192.168.1.20:8123"),
        ("", "10.0.0.4:8123", "http://10.0.0.4:8123"),
        ("https://club.test", "localhost:8123", "https://club.test"),
    ],
)
def test_the_invitation_has_an_address_that_phones_can_reach(
    settings, party, link, as_gm, public, host, site
):
    settings.PUBLIC_URL, settings.LAN_ADDRESSES = public, ["192.168.1.20", "10.0.0.4"]
    settings.ALLOWED_HOSTS = ["localhost", *settings.LAN_ADDRESSES]
    shown, page = invitation_shown(as_gm, party, host)
    assert shown == site + link
    expected = BeautifulSoup(segno.make_qr(shown).svg_inline(), "html.parser").path["d"]
    assert qr_codes(page) == [expected]


def test_where_phones_cannot_reach_the_site_the_invitation_says_how(party, as_gm):
    _, page = invitation_shown(as_gm, party, "localhost:8000")
    assert ("make table" in page, qr_codes(page)) == (True, [])


def test_a_guest_types_a_name_and_makes_a_character(party, link):
    phone = Visitor()
    assert phone.post(link, {"name": " "}).status_code == 422
    sheet = phone.post(phone.post(link, {"name": "Åsa"}).url, COLUMNS).url
    guest = party.characters.get().owner
    assert (guest.display_name, guest.is_guest, phone.get(sheet).status_code) == ("Åsa", True, 200)
    assert phone.session.get_expiry_age() > 180 * 24 * 3600


@pytest.mark.parametrize("first_is_a_guest", [True, False])
def test_the_first_to_take_a_prepared_character_has_it(party, gm, link, as_owner, first_is_a_guest):
    characters.prepare(gm, party.pk, draft("Ragna"))
    first = Visitor() if first_is_a_guest else as_owner
    pages = [(visitor, visitor.open(link)) for visitor in (first, Visitor())]
    sheet, late = (
        visitor.submit(page, "Play Ragna", {"name": "Åsa"}, follow=True) for visitor, page in pages
    )
    assert Reason("columns.amount", total=0) in Page(sheet).status
    assert party.characters.get().owner_id == int(first.session["_auth_user_id"])
    assert Reason("claim.too_late", name="Ragna") in Page(late)
    assert not Claim.objects.exists()


class TestOnANewPhone:
    @pytest.fixture
    def lost(self, party):
        guest = User.objects.create_guest("Åsa")
        join(guest, party, "Åsa's other one")
        return join(guest, party, "Ragna")

    @pytest.fixture
    def phone(self, lost, link):
        phone = Visitor()
        phone.waiting = phone.post(link, {"name": "Åsa again", "claim": lost.pk}).url
        return phone

    def test_one_character_moves_when_the_gm_approves(self, party, lost, phone, as_gm):
        assert phone.get(lost.get_absolute_url()).status_code == 404
        [claim] = [each for each in as_gm.open(party).select("[role=group]") if "Approve" in each]
        assert ("Åsa again" in claim, "Ragna" in claim) == (True, True)
        as_gm.press(party, "Approve")
        assert phone.get(phone.waiting).url == lost.get_absolute_url()
        assert [each.name for each in lost.owner.characters.all()] == ["Åsa's other one"]
        assert int(phone.session["_auth_user_id"]) != lost.owner_id

    def test_the_gm_can_decline(self, party, lost, phone, as_gm):
        as_gm.press(party, "Decline")
        assert not Claim.objects.exists()
        assert "Not approved" in phone.open(phone.waiting)
        assert stored(lost).owner == lost.owner

    def test_a_password_set_meanwhile_protects_the_character(self, party, lost, phone, as_gm):
        lost.owner.set_password(PASSWORD)
        lost.owner.save()
        assert Reason("claim.refused", name="Ragna") in Page(as_gm.press(party, "Approve")).notices
        assert stored(lost).owner == lost.owner

    def test_an_accounts_character_is_not_even_listed(self, hero, link):
        assert "Borghild" not in Visitor().reads(link)
        Visitor().post(link, {"name": "Mallory", "claim": hero.pk})
        assert not Claim.objects.exists()


def test_the_invitation_can_be_renewed_and_closed(party, link, as_gm):
    def works():
        return Visitor().get(f"/join/{Party.objects.get().invitation}/").status_code == 200

    as_gm.htmx(f"/parties/{party.pk}/invite/reset/")
    old = Visitor().open(link)
    assert (old.response.status_code, "invitation" in old) == (404, True)
    assert works()
    closed = as_gm.htmx(f"/parties/{party.pk}/invite/reset/", close=1)
    assert ("closed" in Page(closed), "/join/" in closed.text) == (True, False)
    assert not works()


def test_a_removed_player_keeps_their_characters(party, hero, owner, as_gm, as_owner):
    join(owner, party, "Second")
    as_gm.post(f"/parties/{party.pk}/players/{owner.pk}/remove/")
    assert (party.characters.count(), owner.characters.count()) == (0, 2)
    assert as_owner.get(party.get_absolute_url()).status_code == 404


def test_the_party_is_handed_to_a_player_and_to_no_one_else(
    party, hero, orc, owner, outsider, as_gm, as_owner
):
    play(owner, hero, "cast", power=2)
    as_gm.start_fight(party, hero, orc)
    assert as_gm.post(f"/parties/{party.pk}/players/{outsider.pk}/hand-over/").status_code == 404
    as_gm.post(f"/parties/{party.pk}/players/{owner.pk}/hand-over/")
    assert as_gm.get(orc.get_absolute_url()).status_code == 404
    assert Reason("undo.nothing") in undo_regardless(as_owner, party).notices
    assert Reason("fight.round_ended", round=1) in Page(as_owner.press(party, "End round"))
