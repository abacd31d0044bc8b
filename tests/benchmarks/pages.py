"""An open page without a browser. It sends what that version's scripts send.

Replies are read with regular expressions, since a parser would take the server's share of the CPU.
"""

import gzip
import re
import secrets
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from itertools import cycle
from time import perf_counter, time
from urllib.parse import urlencode

CSRF_TOKEN = "t" * 32
# What a player taps, round and round, so that the sheet changes and the fatigue stays bounded.
TAPS = {
    "columns": [("act", {"action": "attack"}), ("act", {"action": "parry"})] * 4
    + [("breather", {})],
    "runequest": [("stance", {"stance": "sprint"}), ("stance", {"stance": "strenuous"})],
}

ROUND = re.compile(r'name="round"\s+value="(\d+)"')
ROW = re.compile(r'<tr\s+id="(row-\d+)"[^>]*>(.*?)</tr>', re.DOTALL)
STANDING = re.compile(r'<p role="status">(.*?)</p>', re.DOTALL)
STANCE = re.compile(r'name="stance"\s+value="(\w+)"[^>]*aria-pressed="true"')
SKILL = re.compile(r'id="skill-(\d+)"')
STAMPED = re.compile(r'\sid="([\w-]+)"[^<>]*\sdata-stamp="([^"]*)"([^<>]*)>')


@dataclass(frozen=True)
class Reply:
    sent: float
    received: float
    headers: HTTPMessage
    body: bytes  # compressed

    @property
    def ms(self):
        return 1000 * (self.received - self.sent)

    @property
    def html(self):
        return gzip.decompress(self.body).decode()


class Client:
    """A signed-in user's kept-alive connection."""

    def __init__(self, server, session):
        self.cookies = {"sessionid": session, "csrftoken": CSRF_TOKEN}
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def request(self, path, form=None, headers=None, status=200):
        headers = {"Cookie": self.cookie, "Accept-Encoding": "gzip", **(headers or {})}
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            form = urlencode(form | {"csrfmiddlewaretoken": CSRF_TOKEN})
        sent = perf_counter()
        self.connection.request("POST" if form else "GET", path, form, headers)
        response = self.connection.getresponse()
        body = response.read()
        received = perf_counter()
        assert response.status == status, (path, response.status)
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return Reply(sent, received, response.headers, body)


class Page:
    """The table's board, or the sheet of `member`. Each action checks what its reply changed."""

    def __init__(self, server, table, member=None, *, all_panes=False):
        self.client = Client(server, (member or table).session)
        self.table, self.member, self.all_panes = table, member, all_panes
        self.url = f"/characters/{member.pk}/" if member else f"/parties/{table.pk}/"
        self.socket_path = f"/live/sheet/{member.pk}/" if member else f"/live/board/{table.pk}/"
        self.taps = cycle(TAPS[table.system])
        self.version, self.shows = None, {}

    def load(self):
        reply = self.client.request(self.url)
        html, self.shows = reply.html, {}
        self.read_page(html)
        self.read_figures(html)
        assert self.member or len(self.rows) == len(self.table.members), "a row is missing"
        return reply

    def refresh(self):
        return self.update(self.refresh_url())

    def tap(self, member=None):
        """On a sheet, or in the row of `member` on the board."""
        do, fields = next(self.taps)
        path = f"/characters/{(member or self.member).pk}/steps/{do}/"
        return self.post(f"{path}?on=board" if member else path, fields)

    def end_round(self):
        number = self.shows["round"]
        reply = self.post(f"/parties/{self.table.pk}/fight/round/", {})
        assert self.shows["round"] == number + 1
        return reply

    def post(self, path, fields, **options):
        form = {"tap": 1, "key": secrets.token_hex(16), "round": self.shows["round"]}
        return self.update(path, form | fields, **options)

    def update(self, path, form=None, *, may_look_the_same=False):
        version, shown = self.version, dict(self.shows)
        reply = self.client.request(path, form, self.htmx_headers())
        html = reply.html
        self.read_update(reply.headers, html)
        self.read_figures(html)
        assert self.version > version, f"{path} gave no new version"
        assert may_look_the_same or self.shows != shown, f"{path} gave no change"
        return reply

    def check_against_a_new_load(self):
        updated = self.version, self.shows
        self.load()
        assert updated == (self.version, self.shows), f"the updates of {self.url} left it stale"

    def read_figures(self, html):
        """Those that a tap or End round changes. One that a reply leaves out stays as it was."""
        if found := ROUND.search(html):
            self.shows["round"] = int(found[1])
        if not self.member:
            # Without the last cell, since an update may leave out the buttons in it.
            self.shows |= {name: row.rpartition("<td")[0] for name, row in ROW.findall(html)}
            return
        for name, pattern in (("standing", STANDING), ("stance", STANCE)):
            if found := pattern.search(html):
                self.shows[name] = found[1]

    @property
    def rows(self):
        return {name: row for name, row in self.shows.items() if name.startswith("row-")}

    def read_page(self, html):
        self.version = int(re.search(r'data-version="(\d+)"', html)[1])

    def htmx_headers(self):
        return {"HX-Request": "true"}


class ReleasedPage(Page):
    """It asks with `?since=`, and every reply is the whole screen."""

    def refresh_url(self):
        return f"{self.url}?since={self.version}"

    def learn_to_roll(self):
        """It has no rolls, so a tap stands in for one."""
        self.roll = self.tap

    def read_update(self, headers, html):
        assert "</main>" in html
        self.read_page(html)


class TodaysPage(Page):
    """It says what it shows, as `static/js/screen.js` does, and is sent the parts that differ."""

    def refresh_url(self):
        return self.url

    def post(self, path, fields, **options):
        return super().post(path, fields | {"at": round(1000 * time())}, **options)

    def learn_to_roll(self):
        """Choose the site's dice, and pin skills, to which the release's data gives no action."""
        self.client.request("/accounts/dice/", {"own": False, "own_for_npcs": False}, status=302)
        for member in [self.member] if self.member else self.table.members:
            sheet = f"/characters/{member.pk}/"
            for skill in SKILL.findall(self.client.request(sheet).html)[:4]:
                self.skill_url = f"{sheet}skills/{skill}/"
                self.client.request(f"{self.skill_url}pin/", {"action": "attack"}, status=302)
        self.load()

    def roll(self):
        reply = self.post(f"{self.skill_url}use/", {}, may_look_the_same=True)
        assert 'class="result"' in reply.html
        return reply

    def htmx_headers(self):
        stamps = (f"{part}:{stamp}" for part, stamp in self.stamps.items())
        shown = " ".join([self.name, str(self.version), *stamps])
        return super().htmx_headers() | {"Screen-Shown": shown}

    def read_page(self, html):
        super().read_page(html)
        self.name, self.stamps = re.search(r'data-screen="([^"]+)"', html)[1], {}
        self.read_stamps(html)
        assert len(STAMPED.findall(html)) == html.count("data-stamp="), "a stamp was not read"

    def read_update(self, headers, html):
        name, version = headers["Screen"].split()
        assert name == self.name
        self.version = int(version)
        self.read_stamps(html)

    def read_stamps(self, html):
        """A phone on Play wants only the eager parts."""
        for part, stamp, attributes in STAMPED.findall(html):
            if self.all_panes or "data-eager" in attributes:
                self.stamps[part] = stamp


PAGES = {"today": TodaysPage, "release": ReleasedPage}
