"""Many sockets: idle, and then at a hundred tables in play."""

import asyncio
import gzip
import re
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from http.client import HTTPConnection
from itertools import chain, cycle
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from rules.systems import SYSTEMS
from tests.benchmarks import report
from tests.benchmarks.requests import AS_BROWSER
from tests.benchmarks.tables import rounds, table, taps
from tests.server import signed_in

CROWDS, PLAYERS, TAP_EVERY, TAPS_EACH = (25, 50, 75, 100), 5, 5, 12
TEST_LINE_EVERY = 10


class Screen:
    """Does what `live.js` does: fetches when the socket says that there is a newer version."""

    def __init__(self, server, user, kind, subject):
        self.server, self.headers = server, signed_in(user) | AS_BROWSER
        self.url, self.path = subject.get_absolute_url(), f"/live/{kind}/{subject.pk}/"
        self.shown, self.busy, self.changed = 0, asyncio.Lock(), asyncio.Condition()

    async def open(self):
        """Fetches the page, on a connection that is then kept."""
        self.line = HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        await self.send(self.url, None)

    def connect(self):
        url, cookie = f"ws://127.0.0.1:{self.server.port}", {"Cookie": self.headers["Cookie"]}
        origin = url.replace("ws", "http")
        return connect(
            url + self.path,
            origin=origin,
            additional_headers=cookie,
            proxy=None,
            ping_interval=None,
        )

    async def test_line(self, socket):
        while True:
            await asyncio.sleep(TEST_LINE_EVERY)
            await socket.send("?")

    async def follow(self, socket):
        async for version in socket:
            async with self.busy:
                if int(version) > self.shown:
                    await self.send(f"{self.url}?since={self.shown}", None)

    async def post(self, path, form):
        async with self.busy:
            await self.send(path, form)

    async def send(self, path, form):
        page = await asyncio.to_thread(self.request, path, form)
        async with self.changed:
            self.shown = int(re.search(r'data-version="(\d+)"', page)[1])
            self.changed.notify_all()

    def request(self, path, form):
        self.line.request("POST" if form else "GET", path, form and urlencode(form), self.headers)
        reply = self.line.getresponse()
        assert reply.status == 200, (path, reply.status)
        return gzip.decompress(reply.read()).decode()

    async def passes(self, version):
        async with self.changed:
            await self.changed.wait_for(lambda: self.shown > version)


class Table:
    def __init__(self, server, system):
        party, members = table(system, PLAYERS)
        self.board = Screen(server, party.gm, "board", party)
        self.sheets = [Screen(server, each.owner, "sheet", each) for each in members]
        # A round: each player taps and the board fetches. The GM ends it and all sheets fetch.
        self.turns = [
            *(
                (sheet, taps(each), [self.board])
                for sheet, each in zip(self.sheets, members, strict=True)
            ),
            (self.board, rounds(party), self.sheets),
        ]

    async def play(self, chance):
        start, first, waits = perf_counter() + chance.uniform(0, TAP_EVERY), chance.randrange(6), []
        for number in range(TAPS_EACH):
            due = start + number * TAP_EVERY
            await asyncio.sleep(due - perf_counter())
            actor, requests, viewers = self.turns[(first + number) % len(self.turns)]
            fetched = [viewer.passes(viewer.shown) for viewer in viewers]
            await asyncio.wait_for(asyncio.gather(actor.post(*next(requests)), *fetched), 60)
            waits.append((actor is self.board, 1000 * (perf_counter() - due)))
        return waits


def run(server):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    tables = [Table(server, system) for _, system in zip(range(max(CROWDS)), cycle(SYSTEMS))]
    screens = [screen for each in tables for screen in (each.board, *each.sheets)]
    asyncio.run(idle(server, (screens * 2)[:1000]))
    asyncio.run(in_play_by_turns(tables))


async def idle(server, screens):
    async with AsyncExitStack() as stack:
        for screen in screens:
            await (await stack.enter_async_context(screen.connect())).recv()
        processes = [server.process, *server.process.children()]
        memory = sum(process.memory_info().rss for process in processes) / 10**6
        threads = sum(process.num_threads() for process in processes)
        report.line(
            "1,000 idle sockets: the server's memory", memory, 150, "MB", f"{threads} threads"
        )


async def in_play_by_turns(tables):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(200))
    for crowd in CROWDS:
        await in_play(tables[:crowd])


async def in_play(tables):
    screens = [screen for each in tables for screen in (each.board, *each.sheets)]
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:  # any error ends the run
        following = []
        for screen in screens:
            socket = await stack.enter_async_context(screen.connect())
            await screen.open()
            stack.callback(screen.line.close)
            following += map(tasks.create_task, (screen.follow(socket), screen.test_line(socket)))
        chance = Random(1)
        played = await asyncio.gather(*(each.play(chance) for each in tables))
        waits = list(chain.from_iterable(played))
        for task in following:
            task.cancel()
    for of_gm, name in ((False, "a tap"), (True, "End round")):
        times = [wait for by_gm, wait in waits if by_gm == of_gm]
        what = f"{len(tables)} tables: {name} to fetched, 95th percentile"
        note = f"median {median(times):.0f} ms of {len(times)}, no errors"
        report.line(what, report.p95(times), 200, "ms", note)
