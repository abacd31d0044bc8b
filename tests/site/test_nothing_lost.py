"""Real server processes, killed and starved in the middle of play."""

# ruff: noqa: B023 (`wait_for` is done with each lambda before the loop moves on)

import resource
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, takewhile
from random import Random

import pytest

from tests.installation import Player
from tests.server import heard, wait_for


def test_twenty_kills_lose_no_acknowledged_tap_and_double_none(site):
    """Each phone repeats a tap until it is acknowledged, as the page does."""
    numbers, acknowledged, finished = count(), [], threading.Event()
    last = site.sql("SELECT max(id) FROM characters_entry")[0][0]
    url = "/characters/1/steps/adjust/"

    def phone(server, headers):
        while not finished.is_set():
            number = next(numbers)
            data = {"tap": 1, "short": number % 997 + 1, "key": number}
            wait_for(lambda: server.request(url, data, headers).status == 200)
            acknowledged.append(data["short"])

    with site.serve() as server, ThreadPoolExecutor() as pool:
        phones = [pool.submit(phone, server, Player(server).headers) for _ in range(3)]
        try:
            for delay in Random(1).sample(range(50), 20):
                so_far = len(acknowledged)
                wait_for(lambda: len(acknowledged) > so_far)
                time.sleep(delay / 1000)
                server.kill()
                server.start()
        finally:
            finished.set()
        for each in phones:
            each.result()
    stored = site.sql(f"SELECT step_json ->> 'short' FROM characters_entry WHERE id > {last}")
    assert sorted(int(short) for [short] in stored) == sorted(acknowledged)
    assert "All logs are whole" in site.run("verify")


def test_a_server_killed_in_the_middle_of_gifts_leaves_each_coin_in_one_place(site):
    acknowledged, finished = [], threading.Event()
    site.sql("UPDATE characters_item SET name = 'Doubloon', count = 50000 WHERE id = 1")
    [[giver]] = site.sql("SELECT character_id FROM characters_item WHERE id = 1")
    [[receiver]] = site.sql(
        f"SELECT min(id) FROM characters_character WHERE party_id = 1 AND id != {giver}"
    )

    def phone(server, headers):
        for number in takewhile(lambda _: not finished.is_set(), count()):
            data = {"to": receiver, "count": 3, "key": number}
            url = f"/characters/{giver}/gear/1/move/"
            wait_for(lambda: server.request(url, data, headers).status == 200)
            acknowledged.append(number)

    def held():
        coins = "SELECT character_id, count FROM characters_item WHERE name = 'Doubloon'"
        return dict(site.sql(coins))

    with site.serve() as server, ThreadPoolExecutor() as pool:
        giving = pool.submit(phone, server, Player(server).headers)
        try:
            for delay in Random(2).sample(range(40), 6):
                so_far = len(acknowledged)
                wait_for(lambda: len(acknowledged) > so_far)
                time.sleep(delay / 1000)
                server.kill()
                assert sum(held().values()) == 50000
                server.start()
        finally:
            finished.set()
        giving.result()
    assert held() == {giver: 50000 - 3 * len(acknowledged), receiver: 3 * len(acknowledged)}
    assert "All logs are whole" in site.run("verify")


@pytest.mark.sqlite
def test_a_tap_on_a_full_disk_is_not_saved_and_its_retry_counts_once(site):
    with site.serve(stderr=subprocess.DEVNULL) as server:
        player, before = Player(server), site.entries()
        room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, room[1]))
        reply = player.tap("k")
        assert (reply.status, "not saved" in reply.text, site.entries()) == (500, True, before)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        assert [player.tap("k").status, player.tap("k").status] == [200, 200]
    assert site.entries() == before + 1
    site.run("verify")


@pytest.mark.postgresql
def test_two_servers_share_news_and_recover_when_the_database_restarts(site, cluster):
    with site.serve() as one, site.serve() as other:
        player, before = Player(one), site.entries()
        watcher = Player(other, player.headers)
        with watcher.listen() as socket:
            first = heard(socket)
            player.tap()
            wait_for(lambda: heard(socket) > first)
            cluster.stop()
            try:
                reply = player.tap("k")
                assert (reply.status, "not saved" in reply.text) == (500, True)
                assert one.request("/healthz").status == 503
            finally:
                cluster.start()
            wait_for(lambda: other.request("/healthz").status == 200)
            wait_for(lambda: player.tap("k").status == 200)
            player.tap("k")
            [[version]] = site.sql("SELECT version FROM characters_character WHERE id = 1")
            wait_for(lambda: heard(socket) == version)
    assert site.entries() == before + 2


@pytest.mark.postgresql
def test_every_socket_of_several_workers_hears_a_tap(site):
    with site.serve("--workers", "2") as server, ExitStack() as stack:
        player = Player(server)
        listeners = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        wait_for(lambda: len(site.sql(f"{listeners} AND datname = current_database()")) == 2)
        sockets = [stack.enter_context(player.listen()) for _ in range(20)]
        first = {heard(socket) for socket in sockets}.pop()
        player.tap()
        for socket in sockets:
            wait_for(lambda: heard(socket) == first + 1)


def test_no_invitation_reaches_the_log_even_with_an_error(site):
    [[invitation], _] = site.sql("SELECT invitation FROM characters_party")
    with site.serve(stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        assert (
            server.request(f"/join/{invitation}/").getheader("Referrer-Policy") == "strict-origin"
        )
        site.sql("ALTER TABLE characters_party RENAME TO gone")
        assert server.request(f"/join/{invitation}/").status == 500
        assert server.request("/healthz").status == 503
    log = server.process.stdout.read().decode()
    assert ("/join/…/" in log, invitation in log) == (True, False)
