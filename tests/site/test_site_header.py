import time

import pytest

from tests.cast import Visitor


def is_now(header):
    return abs(int(header) / 1000 - time.time()) < 60


@pytest.mark.parametrize(
    ("method", "url", "headers", "status"),
    [
        ("get", "/", {}, 200),
        ("get", "/accounts/", {}, 302),
        ("get", "/rules", {}, 301),
        ("get", "/", {"Host": "elsewhere.test"}, 400),
        ("post", "/example/", {}, 403),
        ("get", "/nowhere/", {}, 404),
    ],
)
def test_every_reply_says_that_it_is_this_sites_and_when(db, method, url, headers, status):
    reply = getattr(Visitor(enforce_csrf_checks=True), method)(url, headers=headers)
    assert reply.status_code == status
    assert is_now(reply["Fatigue-Sheet"])


def test_so_does_a_fault(db, monkeypatch):
    monkeypatch.setattr("characters.views.home.render", lambda *_: 1 / 0)
    reply = Visitor(raise_request_exception=False).get("/")
    assert reply.status_code == 500
    assert is_now(reply["Fatigue-Sheet"])


def test_so_does_the_refusal_of_a_large_body(server):
    reply = server.request("/example/", {"a": "b"}, {"Content-Length": str(3 * 2**20)})
    assert reply.status == 413
    assert is_now(reply.getheader("Fatigue-Sheet"))
