"""Tunnels and proxies. A request from 127.0.0.2 stands for one that is not on localhost."""

from contextlib import contextmanager

import pytest

from tests.server import FATIGUE_SHEET, Server, posting_as, signed_in

ELSEWHERE = "127.0.0.2"
PUBLIC = {"Host": "tunnel.test"}
PROXIED = PUBLIC | {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.1"}
SHARED = "hides who is visiting"


@pytest.fixture
def serve(transactional_db, tmp_path):
    @contextmanager
    def serve(*flags, **env):
        file = tmp_path / "log"
        command = (*FATIGUE_SHEET, "serve", *flags, "--port")
        with file.open("w") as log, Server(*command, env=env, stdout=log, stderr=log) as server:
            server.log = lambda: file.read_text("latin-1")
            yield server

    return serve


def statuses_of_guesses(server, headers, visitors, source="127.0.0.1"):
    """A wrong password for one name from each visitor, as X-Forwarded-For names them."""
    guess = {"username": "nobody", "password": "wrong"}
    headers = headers | posting_as("") | {"Origin": origin_of(headers)}
    return [
        server.request(
            "/accounts/login/", guess, headers | {"X-Forwarded-For": f"203.0.113.{each}"}, source
        ).status
        for each in visitors
    ]


def origin_of(headers):
    return f"{headers.get('X-Forwarded-Proto', 'http')}://{headers['Host']}"


def tells_visitors_apart(server, source="127.0.0.1"):
    *_, eleventh, another = statuses_of_guesses(server, PROXIED, [1] * 11 + [2], source)
    return (eleventh, another) == (429, 200)


def invitation(server, party, headers):
    return server.request(f"/parties/{party.pk}/invite/", None, signed_in(party.gm) | headers).text


def test_an_https_address(serve, party):
    # With cp1252, as redirected output has on Windows, which lacks the QR code's blocks.
    settings = {"FATIGUE_PUBLIC_URL": "https://tunnel.test", "PYTHONIOENCODING": "cp1252"}
    with serve("--lan", "--host", "127.0.0.1", **settings) as server:
        assert "sent to the public address" in server.log()
        assert "\\u" not in server.log()

        for host in ("localhost", "127.0.0.1", "192.168.1.20", "tunnel.test"):
            reply = server.request("/rules/?a=b", headers={"Host": host})
            assert reply.status == 302
            assert reply.getheader("Location") == "https://tunnel.test/rules/?a=b"
            assert "no-store" in reply.getheader("Cache-Control")
        assert server.log().count("came with no X-Forwarded-Proto") == 1

        assert tells_visitors_apart(server)
        assert SHARED not in invitation(server, party, PROXIED)

        for _ in range(2):
            page = server.request("/", None, PROXIED, ELSEWHERE)
        advice = f"FORWARDED_ALLOW_IPS={ELSEWHERE}"
        assert (page.status, advice in page.text, server.log().count(advice)) == (503, True, 1)

        assert SHARED in invitation(server, party, PUBLIC | {"X-Forwarded-Proto": "https"})
        assert "sends no X-Forwarded-For" in server.log()


def test_https_on_localhost_is_not_remembered_either(serve):
    with serve(FATIGUE_PUBLIC_URL="https://localhost:8443") as server:
        reply = server.request("/", None, PROXIED | {"Host": "localhost:8443"})
        assert (reply.status, reply.getheader("Strict-Transport-Security")) == (200, None)


def test_a_tunnel_elsewhere_works_once_it_is_named(serve):
    with serve(FATIGUE_PUBLIC_URL="https://tunnel.test", FORWARDED_ALLOW_IPS=ELSEWHERE) as server:
        assert tells_visitors_apart(server, ELSEWHERE)
        assert "tunnel or proxy" not in server.log()


def test_behind_ssh_no_one_escapes_the_limits_and_the_gm_hears_that_they_are_shared(serve, party):
    with serve(FATIGUE_PUBLIC_URL="http://tunnel.test") as server:
        assert SHARED not in invitation(server, party, {})
        server.request("/", headers=PUBLIC)
        assert SHARED in invitation(server, party, {})
        assert "at 127.0.0.1 share its rate limits" in server.log()

        assert statuses_of_guesses(server, PUBLIC, range(11))[-2:] == [200, 429]
        assert "X-Forwarded-For is not believed" in server.log()


def test_a_proxy_adds_https_to_an_address_that_is_only_listed(serve):
    with serve(FATIGUE_ADDRESSES="tunnel.test") as server:
        assert statuses_of_guesses(server, PROXIED, [1]) == [200]  # past the CSRF check


def test_believing_everyone_works_and_is_warned_of(serve):
    with serve(FATIGUE_PUBLIC_URL="http://tunnel.test", FORWARDED_ALLOW_IPS="*") as server:
        assert tells_visitors_apart(server, ELSEWHERE)
        assert "a visitor can escape the rate limits" in server.log()
