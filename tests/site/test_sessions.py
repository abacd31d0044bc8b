import os
import subprocess
import sys
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from tests.cast import PASSWORD, Visitor
from tests.server import heard

OWN = settings.SESSION_COOKIE_NAME
YEAR = timedelta(days=365)
ANOTHER_SITES = "x" * 32


def with_cookies(**cookies):
    visitor = Visitor()
    visitor.cookies.load(cookies)
    return visitor


def test_playing_renews_a_session_once_a_day(hero, as_owner):
    assert OWN not in as_owner.tap(hero, "end_round").cookies
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=364))
    assert as_owner.tap(hero, "end_round").cookies[OWN]["max-age"] == YEAR.total_seconds()
    renewed = Session.objects.get().expire_date
    assert renewed > timezone.now() + YEAR - timedelta(hours=1)
    assert OWN not in as_owner.tap(hero, "end_round").cookies
    assert Session.objects.get().expire_date == renewed


def test_a_session_under_the_shared_name_moves_and_then_outlives_that_cookie(as_owner):
    phone = with_cookies(sessionid=as_owner.session.session_key)
    reply = phone.get("/accounts/")
    assert (reply.status_code, reply.cookies[OWN]["httponly"]) == (200, True)
    phone.cookies["sessionid"] = ANOTHER_SITES
    assert phone.get("/accounts/").status_code == 200
    del phone.cookies["sessionid"]
    assert phone.get("/accounts/").status_code == 200


def test_another_sites_cookie_is_left_alone(owner):
    phone = with_cookies(sessionid=ANOTHER_SITES)
    phone.get("/")
    phone.post("/accounts/login/", {"username": "Olle", "password": PASSWORD})
    assert phone.get("/accounts/").status_code == 200
    phone.post("/accounts/logout/")
    assert phone.get("/accounts/").status_code == 302
    assert phone.cookies["sessionid"].value == ANOTHER_SITES


def test_signing_out_ends_the_session_under_both_names(as_owner):
    session = as_owner.session.session_key
    assert as_owner.post("/accounts/logout/").cookies[OWN].value == ""
    assert with_cookies(sessionid=session).get("/accounts/").status_code == 302


def test_a_late_reply_to_an_ended_session_does_not_delete_the_new_cookie(db):
    assert OWN not in with_cookies(**{OWN: "e" * 32}).get("/").cookies


@pytest.mark.parametrize(
    "cookie", ["sessionid={}", f"sessionid={ANOTHER_SITES}; {OWN}={{}}"], ids=["shared", "own"]
)
def test_a_socket_takes_either_cookie(server, hero, as_owner, cookie):
    headers = {"Cookie": cookie.format(as_owner.session.session_key)}
    with server.listen(f"/live/sheet/{hero.pk}/", headers) as socket:
        assert heard(socket) == hero.version


def test_the_cookies_name_goes_with_the_secret_key_and_not_the_folder(tmp_path):
    def name(folder, secret_key):
        env = {"FATIGUE_DATA_DIR": str(tmp_path / folder), "FATIGUE_SECRET_KEY": secret_key}
        program = "from fatigue_site.settings import SESSION_COOKIE_NAME as name; print(name)"
        return subprocess.check_output([sys.executable, "-c", program], env=os.environ | env)

    assert name("here", "a" * 50) == name("restored", "a" * 50) != name("here", "b" * 50)
