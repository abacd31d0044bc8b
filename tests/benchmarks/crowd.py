"""Many sockets: idle, and then at more and more tables in play."""

import asyncio
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from itertools import chain, cycle, islice, takewhile
from random import Random
from time import perf_counter

from websockets.asyncio.client import connect

from rules.systems import SYSTEMS
from tests.benchmarks import report
from tests.benchmarks.pages import PAGES
from tests.benchmarks.report import Figure
from tests.benchmarks.servers import VERSIONS, side_by_side
from tests.benchmarks.tables import Order

PLAYERS, PING_EVERY = 5, 10
TARGET_MS = 200
GIVE_UP_MS = 3 * TARGET_MS  # a version whose taps take longer meets no larger crowd


class Screen:
    """Does what `live.js` does: fetches when the socket says that there is a newer version."""

    def __init__(self, server, page):
        self.port, self.page = server.port, page
        self.busy, self.changed = asyncio.Lock(), asyncio.Condition()
        self.version = self.updated_at = None

    def connect(self):
        return connect(
            f"ws://127.0.0.1:{self.port}{self.page.socket_path}",
            origin=f"http://127.0.0.1:{self.port}",
            additional_headers={"Cookie": self.page.client.cookie},
            proxy=None,
            ping_interval=None,
        )

    async def ping(self, socket):
        while True:
            await asyncio.sleep(PING_EVERY)
            await socket.send("?")

    async def follow(self, socket):
        async for version in socket:
            async with self.busy:
                if int(version) > self.version:
                    await self.send(self.page.refresh)

    async def act(self, action):
        async with self.busy:
            await self.send(action)

    async def send(self, action):
        reply = await asyncio.to_thread(action)
        async with self.changed:
            self.version, self.updated_at = self.page.version, reply.received
            self.changed.notify_all()

    async def passes(self, version):
        async with self.changed:
            await self.changed.wait_for(lambda: self.version > version)


class Game:
    """A table in play: its GM's board, and each player's sheet."""

    def __init__(self, version, server, table):
        board = Screen(server, PAGES[version](server, table))
        sheets = [Screen(server, PAGES[version](server, table, each)) for each in table.members]
        self.board, self.screens = board, [board, *sheets]
        # A round: each player taps and the board fetches. The GM ends it and all sheets fetch.
        self.turns = [
            *((sheet, sheet.page.tap, [board]) for sheet in sheets),
            (board, board.page.end_round, sheets),
        ]

    async def play(self, chance, acts, act_every):
        """Gives the kind of each act, and the milliseconds until every screen had fetched it."""
        start, first = perf_counter() + chance.uniform(0, act_every), chance.randrange(PLAYERS + 1)
        waits = []
        for number in range(acts):
            due = start + number * act_every
            await asyncio.sleep(due - perf_counter())
            actor, action, viewers = self.turns[(first + number) % len(self.turns)]
            fetched = [viewer.passes(viewer.version) for viewer in viewers]
            await asyncio.wait_for(asyncio.gather(actor.act(action), *fetched), 60)
            done = max(screen.updated_at for screen in (actor, *viewers))
            waits.append(("End round" if actor is self.board else "a tap", 1000 * (done - due)))
        return waits


def run(options):
    crowds = sorted(options.crowds or ((2, 4) if options.quick else (25, 50, 75, 100)))
    sockets, acts, act_every = (40, 6, 0.5) if options.quick else (1000, 12, 5)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    orders = [Order(system, PLAYERS) for system in islice(cycle(SYSTEMS), max(crowds))]
    with side_by_side(orders, options) as (servers, tables), asyncio.Runner() as runner:
        runner.get_loop().set_default_executor(ThreadPoolExecutor(200))
        games = {each: [Game(each, servers[each], table) for table in tables] for each in VERSIONS}
        memory = {each: runner.run(idle(servers[each], games[each], sockets)) for each in VERSIONS}
        report.line(f"{sockets:,} idle sockets: the server's memory", memory, 150)

        tap_ms = {version: {} for version in VERSIONS}
        for crowd in crowds:
            played = {
                version: runner.run(in_play(games[version][:crowd], acts, act_every))
                for version in VERSIONS
                if max(tap_ms[version].values(), default=0) <= GIVE_UP_MS
            }
            if not played:
                break
            for act in ("a tap", "End round"):
                figures = {version: own[act] for version, own in played.items()}
                report.line(
                    f"{crowd} tables: {act} to fetched, 95th percentile", figures, TARGET_MS
                )
            for version, own in played.items():
                tap_ms[version][crowd] = own["a tap"].value

    today, release = (most_tables(tap_ms[version]) for version in VERSIONS)
    what = f"Tables whose taps reach everyone in {TARGET_MS} ms, of up to {max(crowds)}"
    # If neither serves the smallest crowd, this run cannot tell which serves more.
    judged = report.verdict(today >= release) if today or release else "try smaller --crowds"
    report.row(what, today, release, "≥ the release", judged)


def most_tables(tap_ms):
    """The largest crowd before the first that misses."""
    return max(takewhile(lambda crowd: tap_ms[crowd] <= TARGET_MS, tap_ms), default=0)


async def idle(server, games, sockets):
    screens = chain.from_iterable(game.screens for game in games)
    async with AsyncExitStack() as stack:
        for screen in islice(cycle(screens), sockets):
            await (await stack.enter_async_context(screen.connect())).recv()
        processes = [server.process, *server.process.children()]
        memory = sum(process.memory_info().rss for process in processes) / 10**6
        return Figure(memory, "MB", f"{sum(each.num_threads() for each in processes)} threads")


async def in_play(games, acts, act_every):
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:  # any error ends the run
        following = []
        for screen in chain.from_iterable(game.screens for game in games):
            await screen.act(screen.page.load)
            stack.callback(screen.page.client.connection.close)
            socket = await stack.enter_async_context(screen.connect())
            following += map(tasks.create_task, (screen.follow(socket), screen.ping(socket)))
        chance = Random(1)
        played = await asyncio.gather(*(game.play(chance, acts, act_every) for game in games))
        for task in following:
            task.cancel()
    waits = list(chain.from_iterable(played))
    return {
        act: report.p95([ms for kind, ms in waits if kind == act]) for act in ("a tap", "End round")
    }
