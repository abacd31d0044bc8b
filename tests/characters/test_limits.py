import pytest

from characters.models import Character, Party, User
from characters.services import allowances, characters
from rules.reasons import Reason
from tests.cast import PASSWORD, Visitor, draft
from tests.pages import Page

pytestmark = pytest.mark.django_db


def sign_in(name, password, address="10.0.0.1"):
    form = {"username": name, "password": password}
    return Visitor(REMOTE_ADDR=address).post("/accounts/login/", form)


def sign_up(name, visitor=None):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return (visitor or Visitor()).post("/accounts/signup/", form)


def test_thirty_clumsy_people_behind_one_address_all_get_in(party):
    for number in range(30):
        phone = Visitor()
        for _ in range(3):
            assert phone.get("/join/last-weeks-code/").status_code == 404
            assert sign_in(f"Player {number}", "forgotten").status_code == 200
        assert phone.post(f"/join/{party.invitation}/", {"name": "Guest"}).status_code == 302
        assert sign_up(f"Player {number}", phone).status_code == 302
        assert sign_in(f"Player {number}", PASSWORD).status_code == 302


def test_wrong_passwords_stop_one_name_at_one_address(owner, gm):
    for spelling in ("Olle", "OLLE ", "ｏlle", "olle" + " " * 300, " olle") * 2:
        assert sign_in(spelling, "guess").status_code == 200
    refusal = sign_in("Olle", PASSWORD)
    assert (refusal.status_code, 0 < int(refusal["Retry-After"]) <= 900) == (429, True)
    assert "15 minutes" in Page(refusal)
    assert sign_in("Gudrun", PASSWORD).status_code == 302
    assert sign_in("Olle", PASSWORD, "10.0.0.2").status_code == 302


def change_password(visitor, old, new="a longer march"):
    form = {"old_password": old, "new_password1": new, "new_password2": new}
    return visitor.post("/accounts/password/", form)


def delete_account(visitor, password):
    return visitor.post("/accounts/delete/", {"password": password})


@pytest.mark.parametrize("try_password", [change_password, delete_account])
def test_a_borrowed_session_gets_ten_guesses_at_all_addresses_together(try_password, owner):
    phones = [Visitor(owner, REMOTE_ADDR=f"10.0.1.{number}") for number in range(11)]
    assert 429 not in [try_password(phone, "guess").status_code for phone in phones[:10]]
    assert try_password(phones[10], PASSWORD).status_code == 429
    assert sign_in("Olle", PASSWORD).status_code == 302


def test_the_pages_that_check_a_password_share_the_tries(owner):
    phone = Visitor(owner, REMOTE_ADDR="10.0.0.1")
    for _ in range(5):
        change_password(phone, "guess")
        delete_account(phone, "guess")
    assert sign_in("Olle", PASSWORD).status_code == 429


def test_a_poor_new_password_or_an_empty_field_is_no_guess(as_owner):
    for _ in range(10):
        change_password(as_owner, PASSWORD, "short")
        delete_account(as_owner, "")
    assert change_password(as_owner, PASSWORD).status_code == 302


def test_guesses_at_many_names_stop_a_whole_ipv6_network():
    codes = [sign_in(f"name {n}", "guess", f"2001:db8::{n:x}").status_code for n in range(151)]
    assert codes == [200] * 150 + [429]


def test_new_accounts_and_new_guests_are_limited(party):
    assert [sign_up(f"name {n}").status_code for n in range(101)] == [302] * 100 + [429]
    joins = [Visitor().post(f"/join/{party.invitation}/", {"name": "G"}) for _ in range(101)]
    assert [reply.status_code for reply in joins] == [302] * 100 + [429]
    assert Visitor().post("/example/", {"system": "columns"}).status_code == 429
    assert User.objects.count() == 201


def test_after_many_guesses_no_invitation_is_looked_up(party, as_owner):
    for number in range(75):
        assert as_owner.get(f"/join/guess{number}/").status_code == 404
        assert as_owner.get(f"/join/guess{number}/new/").status_code == 404
    assert as_owner.get(f"/join/{party.invitation}/").status_code == 429


def test_with_sign_up_closed_only_an_invitation_lets_anyone_in(settings, party):
    assert {"/example/", "/accounts/signup/"} <= Visitor().open("/").paths
    settings.SIGN_UP, visitor = False, Visitor()
    for page in ("/", "/accounts/login/"):
        assert "closed" in visitor.open(page)
        assert "/accounts/signup/" not in visitor.get(page).text
    assert "/example/" not in visitor.open("/").paths
    assert sign_up("Eve").status_code == 403
    assert visitor.post("/example/", {"system": "columns"}).status_code == 403
    visitor.post(f"/join/{party.invitation}/", {"name": "Åsa"})
    assert sign_up("Åsa", visitor).status_code == 302
    assert User.objects.count() == 2


def fill_with(number, **fields):
    model = Character.objects.earliest("pk")
    same = {"system_key": model.system_key, "characteristics_json": model.characteristics_json}
    Character.objects.bulk_create(Character(name="One", **same | fields) for _ in range(number))


def test_a_full_account_gets_no_more_characters(hero, owner, party, gm, as_owner):
    prepared = characters.prepare(gm, party.pk, draft("Prepared"))
    fill_with(allowances.CHARACTERS_PER_USER - 1, owner=owner)
    for reply in (
        as_owner.post(f"/characters/{hero.pk}/copy/"),
        as_owner.post(f"/join/{party.invitation}/", {"take": prepared.pk}),
        as_owner.post("/example/", {"system": "columns"}),
    ):
        assert Reason("limit.characters", most=500) in Page(reply)
    assert (owner.characters.count(), owner.parties.count()) == (500, 0)


def test_a_full_party_gets_no_more_characters(orc, owner, party, as_gm, as_owner):
    fill_with(allowances.CHARACTERS_PER_PARTY - 1, party=party)
    mine = characters.create(owner, draft("Mine"))
    for reply in (
        as_gm.post(f"/characters/{orc.pk}/copy/"),
        as_owner.post(f"/join/{party.invitation}/", {"bring": mine.pk}),
    ):
        assert Reason("limit.party_size", most=300) in Page(reply)
    assert party.characters.count() == 300


def test_a_gm_with_too_many_parties_gets_no_more(gm, as_gm):
    Party.objects.bulk_create(Party(gm=gm) for _ in range(allowances.PARTIES_PER_USER))
    reply = as_gm.post("/parties/new/", {"name": "One more", "system": "columns"})
    assert Reason("limit.parties", most=100) in Page(reply)
    assert gm.parties.count() == 100
