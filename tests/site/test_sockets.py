import socket as sockets
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from characters.services.allowances import SOCKETS_PER_USER
from characters.socket_urls import urlpatterns
from tests.cast import stored
from tests.server import heard, signed_in

# Who may listen. A socket route that is not listed here fails the test.
RULES = {
    "sheet": {"gm", "owner"},
    "board": {"gm"},
    "roster": {"gm", "owner", "teammate"},
    "unknown": set(),
}


@pytest.fixture
def listen(server):
    with ExitStack() as stack:

        def to(screen, subject, user, origin=server.url):
            path, headers = f"/live/{screen}/{subject.pk}/", user and signed_in(user)
            return stack.enter_context(server.listen(path, headers, origin))

        yield to


@pytest.fixture
def post(server):
    def as_user(user, path, **data):
        assert server.request(path, {"tap": 1, **data}, signed_in(user)).status in (200, 302)

    return as_user


@pytest.mark.parametrize("screen", [pattern.name for pattern in urlpatterns])
def test_who_may_listen(request, listen, hero, friend, party, screen):
    allowed = set()
    for person in ("gm", "owner", "teammate", "outsider", None):
        user = person and request.getfixturevalue(person)
        try:
            heard(listen(screen, hero if screen == "sheet" else party, user))
        except InvalidStatus as refusal:
            assert refusal.response.status_code == 403  # noqa: PT017
        else:
            allowed.add(person)
    assert allowed == RULES[screen]


@pytest.mark.parametrize("origin", ["http://localhost:1", "http://elsewhere.test", None])
def test_a_page_from_another_origin_may_not(listen, hero, owner, origin):
    with pytest.raises(InvalidStatus):
        listen("sheet", hero, owner, origin=origin)


def test_a_socket_gives_the_version_at_once_and_after_each_change(listen, post, hero, owner, gm):
    socket = listen("sheet", hero, owner)
    first = heard(socket)
    post(gm, f"/characters/{hero.pk}/gear/new/", name="Rope", load="1")
    assert first < heard(socket) == stored(hero).version


def test_a_hidden_npc_stirs_no_players_socket(listen, post, party, hero, orc, owner, gm):
    post(gm, f"/characters/{orc.pk}/hidden/", hidden=1)
    post(gm, f"/parties/{party.pk}/fight/", characters=[hero.pk])
    board = listen("board", party, gm)
    players = [listen("roster", party, owner), listen("sheet", hero, owner)]
    before, on_board = [heard(socket) for socket in players], heard(board)
    post(gm, f"/characters/{orc.pk}/steps/cast/", power=3)
    post(gm, f"/parties/{party.pk}/fight/", characters=[hero.pk, orc.pk])
    post(gm, f"/parties/{party.pk}/fight/down/{orc.pk}/", down="true")
    post(gm, f"/parties/{party.pk}/npcs/clear/", characters=[orc.pk])
    assert heard(board) > on_board
    for socket in players:
        with pytest.raises(TimeoutError):
            socket.recv(timeout=0)
        socket.send("?")
    assert [heard(socket) for socket in players] == before


def test_someone_removed_stops_receiving_at_once(listen, post, party, hero, owner, gm):
    losing_access = [listen("roster", party, owner), listen("sheet", hero, gm)]
    for socket in losing_access:
        heard(socket)
    post(gm, f"/parties/{party.pk}/players/{owner.pk}/remove/")
    for socket in losing_access:
        with pytest.raises(ConnectionClosed, match="4403"):
            heard(socket)


def test_a_user_past_the_limit_of_sockets_is_told_so(server, listen, hero, owner, gm):
    headers = signed_in(owner)
    with ExitStack() as tabs:
        for _ in range(SOCKETS_PER_USER):
            heard(tabs.enter_context(server.listen(f"/live/sheet/{hero.pk}/", headers)))
        with pytest.raises(ConnectionClosed, match="At most 100 sockets"):
            heard(listen("sheet", hero, owner))
        heard(listen("sheet", hero, gm))
    heard(listen("sheet", hero, owner))


def test_half_a_request_is_never_acted_on_and_holds_up_no_one(server, post, hero, owner):
    headers = "".join(f"{name}: {value}\r\n" for name, value in signed_in(owner).items())
    start = (
        f"POST /characters/{hero.pk}/steps/cast/ HTTP/1.1\r\nHost: localhost\r\n{headers}"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 8\r\n\r\npower=1"
    )
    with ExitStack() as stalled:
        for _ in range(20):
            line = stalled.enter_context(sockets.create_connection(("127.0.0.1", server.port)))
            line.sendall(start.encode())
        post(owner, f"/characters/{hero.pk}/steps/cast/", power=5)
    post(owner, f"/characters/{hero.pk}/steps/cast/", power=7)
    assert stored(hero).sheet.total == 12


def test_a_body_past_the_limit_is_refused_unread(server):
    reply = server.request("/example/", {"a": "b"}, {"Content-Length": str(3 * 2**20)})
    assert (reply.status, "at most 2 MB" in reply.text) == (413, True)
