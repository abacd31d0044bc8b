"""What leaves a receipt, and who is answered from it."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import F

from characters.models import Item, Receipt, User
from characters.services import membership
from characters.transfer import reading
from characters.web.idempotency import Press
from tests.cast import PASSWORD, Visitor, play, text, total

TOKEN = "t" * 32


def attack(visitor, hero, **fields):
    return visitor.tap(hero, "act", action="attack", key="k", **fields)


def test_a_repeat_shows_the_screen_as_it_now_stands(hero, owner, as_owner):
    first = attack(as_owner, hero, at=1)
    play(owner, hero, "cast", power=7)
    repeat = attack(as_owner, hero, at=1)
    assert total(hero) == 8
    assert repeat["Screen"] != first["Screen"]
    assert "8 marks" in text(repeat)


def test_a_key_is_its_users_own(hero, as_owner, as_gm):
    attack(as_owner, hero)
    attack(as_gm, hero)
    assert total(hero) == 2


def test_a_repeat_shows_nothing_to_someone_who_has_lost_access(hero, owner, as_gm):
    attack(as_gm, hero)
    membership.leave(owner, hero.pk)
    repeat = attack(as_gm, hero)
    assert (repeat.status_code, repeat.has_header("Screen")) == (404, False)
    assert text(repeat) == text(as_gm.tap(hero, "act", action="attack", key="new"))


def test_the_repeat_of_an_added_item_says_so_and_asks_for_the_next(hero, as_owner):
    for _ in range(2):
        reply = as_owner.htmx(f"/characters/{hero.pk}/gear/new/", name="Torch", load=1, key="k")
        assert "Torch is added" in text(reply)
        assert b'name="load"' in reply.content
    assert Item.objects.count() == 1


@pytest.mark.parametrize("htmx", [False, True])
def test_a_refusal_an_invalid_form_and_a_preview_leave_no_receipt(hero, party, as_gm, htmx):
    sheet, board = hero.get_absolute_url(), party.get_absolute_url()
    march = {"kind": "march", f"goes_{hero.pk}": "on", "march-km": 5}
    for url, fields in [
        (f"{sheet}undo/", {"entry": 1}),
        (f"{board}fight/round/", {"tap": 1, "round": 1}),
        (f"{board}journey/", {"press": "walk", "stamp": "9.9.9", "km": 5}),
        (f"{sheet}steps/march/", {"km": "far"}),
        (f"{board}march/", march | {"preview": 1}),
    ]:
        as_gm.post(url, fields | {"key": "k"}, headers={"HX-Request": "true"} if htmx else {})
        assert not Receipt.objects.exists(), url


def test_a_fault_takes_the_change_back_so_that_the_retry_counts(hero, owner, monkeypatch):
    phone = Visitor(owner, raise_request_exception=False)
    with monkeypatch.context() as patch:
        patch.setattr("characters.web.outcome.sheet_update", lambda *_: 1 / 0)
        assert attack(phone, hero).status_code == 500
    assert (total(hero), Receipt.objects.count()) == (0, 0)
    assert attack(phone, hero).status_code == 200
    assert total(hero) == 1


def test_no_change_commits_without_its_receipt(transactional_db, hero, owner, monkeypatch):
    monkeypatch.setattr(Press, "write_receipt", lambda *_: 1 / 0)
    assert attack(Visitor(owner, raise_request_exception=False), hero).status_code == 500
    assert total(hero) == 0


@pytest.mark.sqlite
def test_slow_work_holds_no_lock(transactional_db, hero, as_owner, monkeypatch):
    locked = []

    def watched(function):
        def call(*args, **options):
            locked.append(connection.connection.in_transaction)
            return function(*args, **options)

        return call

    monkeypatch.setattr(User, "set_password", watched(User.set_password))
    monkeypatch.setattr(reading, "read", watched(reading.read))
    monkeypatch.setattr(Press, "write_receipt", watched(Press.write_receipt))
    file = SimpleUploadedFile(
        "hero.json", as_owner.get(f"/characters/{hero.pk}/export.json").getvalue()
    )
    assert as_owner.post("/import/", {"file": file, "key": "k"}).status_code == 302
    assert sign_up(browser()).status_code == 302
    assert locked == [False, True, False, True]


def browser(token=TOKEN):
    visitor = Visitor(enforce_csrf_checks=True)
    visitor.cookies["csrftoken"] = token
    return visitor


def post(visitor, url, **fields):
    token = visitor.cookies["csrftoken"].value
    return visitor.post(url, {"key": "k", "csrfmiddlewaretoken": token, **fields})


def sign_up(visitor):
    fields = {"username": "Nils", "password1": PASSWORD, "password2": PASSWORD}
    return post(visitor, "/accounts/signup/", **fields)


def sign_in(visitor, password=PASSWORD):
    return post(visitor, "/accounts/login/", username="Olle", password=password)


def test_another_browser_is_not_handed_the_session(party):
    phones = [browser("a" * 32), browser("b" * 32)]
    for phone in phones:
        post(phone, f"/join/{party.invitation}/", name="Nils")
    assert len({get_user(phone).pk for phone in phones} - {None}) == 2


def test_nor_is_the_same_browser_after_a_minute(party):
    phones = [browser(), browser()]
    for phone in phones:
        post(phone, f"/join/{party.invitation}/", name="Nils")
        Receipt.objects.update(expires=F("expires") - timedelta(seconds=61))
    assert len({get_user(phone).pk for phone in phones} - {None}) == 2
    assert Receipt.objects.count() == 2  # the second guest's, for the old and the new CSRF cookie


def test_nor_is_a_wrong_password(owner):
    sign_in(browser())
    again = browser()
    sign_in(again, "a wrong guess")
    assert not get_user(again).is_authenticated


def test_signing_in_after_signing_out_is_no_repeat(owner):
    phone = browser()
    for _ in range(2):
        sign_in(phone)
        assert get_user(phone) == owner
        post(phone, "/accounts/logout/")
        assert not get_user(phone).is_authenticated


def test_a_receipt_tells_nothing_of_a_password_without_the_secret_key(owner, settings):
    def keys_of_signing_in():
        Receipt.objects.all().delete()
        sign_in(browser())
        assert PASSWORD not in str(list(Receipt.objects.values()))
        return set(Receipt.objects.values_list("key", flat=True))

    keys = keys_of_signing_in()
    assert keys & keys_of_signing_in()
    settings.SECRET_KEY = "another"
    assert not keys & keys_of_signing_in()
