"""One request at a time, against a view that does nothing."""

import gzip
import http.client
from itertools import repeat
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from characters.models import Journey
from characters.services import journeys
from characters.services.batches import Scene
from rules.steps import March
from rules.systems import SYSTEMS
from tests.benchmarks import report
from tests.benchmarks.tables import lengthen, rounds, table, taps
from tests.cast import play
from tests.server import signed_in

WARM_UP = 5
# So that each End round changes every row of the board.
TIRING = {
    "columns": ("routine", {"actions": ["attack", "parry"]}),
    "runequest": ("stance", {"stance": "sprint"}),
}
AS_BROWSER = {"Accept-Encoding": "gzip", "Content-Type": "application/x-www-form-urlencoded"}


class Case:
    def __init__(self, user, requests, *, as_page=False, status=200):
        self.requests = repeat((requests, None)) if isinstance(requests, str) else requests
        self.headers = signed_in(user) | AS_BROWSER
        if as_page:
            del self.headers["HX-Request"]
        self.times, self.size, self.status = [], 0, status

    def send(self, line):
        path, form = next(self.requests)
        start = perf_counter()
        line.request("POST" if form else "GET", path, form and urlencode(form), self.headers)
        reply = line.getresponse()
        body = reply.read()
        self.times.append(1000 * (perf_counter() - start))
        self.size = max(self.size, len(body))
        assert reply.status == self.status, (path, reply.status)
        if reply.status == 200 and path != "/empty/":
            assert b"</main>" in gzip.decompress(body), path

    @property
    def ms(self):
        return median(self.times[WARM_UP:])


def take_turns(server, turns, *cases):
    """So that a slow moment on the machine falls on all of them alike."""
    line = http.client.HTTPConnection("127.0.0.1", server.port)
    for _ in range(WARM_UP + turns):
        for case in cases:
            case.send(line)
    line.close()


def compare(what, case, yardstick, most):
    report.line(what, case.ms / yardstick.ms, most, "×", f"{case.ms:.1f} / {yardstick.ms:.1f} ms")


def run(server):
    for system in SYSTEMS:
        sheets(server, system)
        boards(server, system)
        journey(server, system)


def sheets(server, system):
    new, old, third = (table(system, 4)[1][0] for _ in range(3))
    lengthen(old, 100_000)
    empty = Case(new.owner, "/empty/")
    tap, old_tap = (Case(each.owner, taps(each)) for each in (new, old))
    sheet, old_sheet = (Case(c.owner, c.get_absolute_url(), as_page=True) for c in (new, old))
    bare_tap = Case(third.owner, taps(third), as_page=True, status=302)  # as without JavaScript
    take_turns(server, 200, empty, tap, old_tap, bare_tap, sheet, old_sheet)
    compare(f"{system}: a tap / the empty view", tap, empty, 2.5)
    compare(f"{system}: a tap with no fragment / the empty view", bare_tap, empty, 2.5)
    compare(f"{system}: a tap, 100,000 entries / a new log", old_tap, tap, 1.2)
    compare(f"{system}: a sheet, 100,000 entries / a new log", old_sheet, sheet, 1.2)
    report.line(f"{system}: a tap's reply", tap.size / 1000, 4, "KB")


def boards(server, system):
    (usual, fighters), (large, _) = (table(system, size) for size in (12, 120))
    for fighter in fighters:
        do, fields = TIRING[system]
        play(fighter.owner, fighter, do, **fields)
    empty, end_round = Case(usual.gm, "/empty/"), Case(usual.gm, rounds(usual))
    board, large_board = (Case(p.gm, p.get_absolute_url(), as_page=True) for p in (usual, large))
    Case(large.gm, rounds(large)).send(http.client.HTTPConnection("127.0.0.1", server.port))
    take_turns(server, 60, empty, end_round, board, large_board)
    compare(f"{system}: the board of 12 / the empty view", board, empty, 4)
    compare(f"{system}: End round for 12 / the empty view", end_round, empty, 6)
    compare(f"{system}: the board of 120 / of 12", large_board, board, 10)


def journey(server, system):
    party, _ = table(system, 12, fighting=False)
    legs = [March.parse({"km": f"11.{7 + number % 3}"}).dump() for number in range(100)]
    journey = Journey.objects.create(party=party, legs_json=legs)
    assert len(journeys.stages(Scene.of(party), journey)) >= 30
    plan = Case(party.gm, f"/parties/{party.pk}/journey/", as_page=True)
    take_turns(server, 3, plan)
    report.line(f"{system}: 100 legs and 30 days for 12, slowest of 8", max(plan.times), 1000, "ms")
