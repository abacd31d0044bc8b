"""What one table's large job costs another: its longest wait, and the server's peak memory."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from time import perf_counter
from urllib.parse import urlencode

from tests.benchmarks import report
from tests.benchmarks.report import Figure
from tests.server import posting_as

PAUSE = 0.05  # between the neighbour's taps


@dataclass(frozen=True)
class Reply:
    location: str
    content: bytes

    @property
    def text(self):
        return self.content.decode()


class Browser:
    """Its requests may take minutes."""

    def __init__(self, server, session):
        self.server, self.session = server, session

    def get(self, path):
        return self.send(path, None, {}, 200)

    def post(self, path, status=302, *, htmx=False, **fields):
        body = urlencode(fields | {"key": secrets.token_hex(16)}, doseq=True)
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send(path, body, headers | ({"HX-Request": "true"} if htmx else {}), status)

    def press(self, path, **fields):
        return self.post(path, 200, htmx=True, **fields)

    def send(self, path, body, headers, status):
        signed_in = posting_as(self.session)
        del signed_in["HX-Request"]
        line = HTTPConnection("127.0.0.1", self.server.port, timeout=900)
        try:
            line.request("GET" if body is None else "POST", path, body, signed_in | headers)
            response = line.getresponse()
            assert response.status == status, (path, response.status)
            return Reply(response.getheader("Location", ""), response.read())
        finally:
            line.close()


class Neighbour:
    """Taps at a table of its own, asks for /healthz, and watches the server's memory."""

    def __init__(self, server, member):
        self.server, self.member = server, member
        self.browser = Browser(server, member.session)

    def tap(self):
        self.browser.press(f"/characters/{self.member.pk}/steps/act/", tap=1, action="attack")

    def restart_server(self):
        """A process keeps some of the memory that its earlier jobs took."""
        self.server.kill()
        self.server.start()
        self.tap()

    @contextmanager
    def during(self, job, most_seconds=1, most_mb=None):
        done, start = threading.Event(), perf_counter()

        def highest(measure):
            found = measure()
            while not done.wait(PAUSE):
                found = max(found, measure())
            return found

        measures = (
            lambda: _seconds(self.tap),
            lambda: _seconds(lambda: self.browser.get("/healthz")),
            self._memory,
        )
        with ThreadPoolExecutor(len(measures)) as threads:
            watching = [threads.submit(highest, measure) for measure in measures]
            try:
                yield
            finally:
                done.set()
        tap, health, memory = (each.result() for each in watching)
        note = f"job {perf_counter() - start:.0f} s, {memory:.0f} MB"
        waited = Figure(max(tap, health), "s", note)
        report.line(f"{job}: longest wait", {"today": waited}, most_seconds)
        if most_mb:
            report.line(f"{job}: peak memory", {"today": Figure(memory, "MB")}, most_mb)

    def _memory(self):
        processes = [self.server.process, *self.server.process.children()]
        return sum(process.memory_info().rss for process in processes) / 10**6


def _seconds(action):
    start = perf_counter()
    action()
    return perf_counter() - start
