"""Every route that takes a POST, pressed again. A route with no press in `presses` fails."""

import re
from copy import deepcopy

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.messages import ERROR, get_messages
from django.contrib.sessions.models import Session
from django.urls import resolve, reverse

from characters.models import Receipt, User
from tests.cast import HTMX, Visitor
from tests.characters.presses import PRESSES
from tests.characters.test_access import routes
from tests.release.tables import PASSWORD, lay_table

TOKEN = "t" * 32


def test_every_route_that_takes_a_post_has_a_press(as_gm):
    def takes_a_post(name, pattern):
        address = reverse(name, kwargs=dict.fromkeys(re.findall(r":(\w+)>", pattern), 1))
        return "POST" in as_gm.trace(address).get("Allow", "POST")

    posted_to = {name for name, pattern in routes() if takes_a_post(name, pattern)}
    assert posted_to == {case.split()[0] for case in PRESSES}


def every_row():
    models = [*apps.get_app_config("characters").get_models()]
    rows = {model: list(model._base_manager.order_by("pk").values()) for model in models}
    del rows[Receipt]
    return rows | {Session: set(Session.objects.values_list("pk", flat=True))}


def outcome(browser, response):
    """All that the user is told, but for the markup of the screen."""
    said = [(each.level, str(each)) for each in get_messages(response.wsgi_request)]
    assert ERROR not in dict(said)
    has_session = settings.SESSION_COOKIE_NAME in browser.cookies  # or `get_user` would make one
    headers = ("Location", "HX-Redirect", "HX-Trigger", "Screen")
    return {
        "status": response.status_code,
        "headers": [response.get(name) for name in headers],
        "messages": [text for _, text in said if "is added" not in text],
        "shows a dialog": b'id="panel"' in response.content,
        "signed in as": get_user(browser).pk if has_session else None,
    }


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["plain", "htmx"])
@pytest.mark.parametrize("case", PRESSES)
def test_a_repeat_changes_nothing_and_gets_the_first_outcome(db, case, headers):
    gm, player = (User.objects.create_user(name, PASSWORD) for name in ("Greta", "Pia"))
    press = PRESSES[case](lay_table(gm, player, "columns"))
    assert resolve(press.path.partition("?")[0]).url_name == case.split()[0]
    browser = Visitor(press.user, enforce_csrf_checks=True)
    browser.cookies["csrftoken"] = TOKEN
    old_cookies, before = deepcopy(browser.cookies), every_row()

    def send():
        if file := press.fields.get("file"):
            file.seek(0)
        fields = press.fields | {"csrfmiddlewaretoken": TOKEN, "key": "k"}
        return outcome(browser, browser.post(press.path, fields, headers=headers))

    first, after = send(), every_row()
    assert first["status"] in (200, 302)
    assert after != before or case == "language"  # which only sets a cookie

    assert send() == first  # with the first reply's cookies
    browser.cookies = old_cookies
    assert send() == first  # as if that reply had been lost
    assert every_row() == after
