import re

import pytest
import segno

from characters.models import Claim, Party, User
from characters.services import characters
from tests.cast import PASSWORD, Visitor, draft, join, play, stored, text
from tests.characters.test_characters import COLUMNS


@pytest.fixture
def link(party):
    return f"/join/{party.invitation}/"


def invitation_shown(visitor, party, host):
    page = visitor.get(f"/parties/{party.pk}/invite/", headers={"Host": host}).text
    return re.search(r'readonly value="(.*?)/join/', page)[1], page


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
    assert shown == site
    assert re.search(r'stroke="#000" d="(.*?)"', segno.make_qr(site + link).svg_inline())[1] in page


def test_where_phones_cannot_reach_the_site_the_invitation_says_how(party, as_gm):
    _, page = invitation_shown(as_gm, party, "localhost:8000")
    assert ("make table" in page, 'class="qr"' in page) == (True, False)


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
    button = dict(re.findall(r'name="(\w+)" value="(\d+)">Play', first.get(link).text))
    assert "0 marks" in text(first.post(link, {"name": "Åsa"} | button, follow=True))
    late = Visitor().post(link, {"name": "Late"} | button, follow=True)
    assert "Someone else has just taken Ragna" in text(late)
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

    def answer(self, as_gm, party, **choice):
        return as_gm.press(party, r"claim-\d+", **{"approve": ""} | choice)

    def test_one_character_moves_when_the_gm_approves(self, party, lost, phone, as_gm):
        assert phone.get(lost.get_absolute_url()).status_code == 404
        assert "Åsa again, on another device, says that Ragna is theirs" in as_gm.reads(party)
        self.answer(as_gm, party)
        assert phone.get(phone.waiting).url == lost.get_absolute_url()
        assert [each.name for each in lost.owner.characters.all()] == ["Åsa's other one"]
        assert int(phone.session["_auth_user_id"]) != lost.owner_id

    def test_the_gm_can_decline(self, party, lost, phone, as_gm):
        as_gm.htmx(f"/parties/{party.pk}/claims/{Claim.objects.get().pk}/")
        assert "Not approved" in phone.reads(phone.waiting)
        assert stored(lost).owner == lost.owner

    def test_a_password_set_meanwhile_protects_the_character(self, party, lost, phone, as_gm):
        lost.owner.set_password(PASSWORD)
        lost.owner.save()
        assert "cannot be claimed" in text(self.answer(as_gm, party))
        assert stored(lost).owner == lost.owner

    def test_an_accounts_character_is_not_even_listed(self, hero, link):
        assert "Borghild" not in Visitor().reads(link)
        Visitor().post(link, {"name": "Mallory", "claim": hero.pk})
        assert not Claim.objects.exists()


def test_the_invitation_can_be_renewed_and_closed(party, link, as_gm):
    def works():
        return Visitor().get(f"/join/{Party.objects.get().invitation}/").status_code == 200

    as_gm.htmx(f"/parties/{party.pk}/invite/reset/")
    assert "does not work" in Visitor().reads(link)
    assert works()
    assert "is closed" in text(as_gm.htmx(f"/parties/{party.pk}/invite/reset/", close=1))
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
    assert "nothing to take back" in text(as_owner.press(party, "undo"))
    assert "End of round 1" in text(as_owner.press(party, "end-round"))
