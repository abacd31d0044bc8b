"""What a player and a GM see, in Chromium."""

import signal
from itertools import cycle, islice
from time import perf_counter

from playwright.sync_api import sync_playwright

from rules.systems import SYSTEMS
from tests.benchmarks import report
from tests.benchmarks.report import Figure
from tests.benchmarks.servers import side_by_side
from tests.benchmarks.tables import Order
from tests.browser.chromium import find_chromium, launch
from tests.browser.screens import LAPTOP, PHONE

BUTTONS = {"columns": ["attack", "parry"], "runequest": ["sprint", "strenuous"]}
PAUSE_MS = 100  # after each tap, so that one version's work does not spill into the other's turn

PRESS = """value => {
    const buttons = [...document.querySelectorAll(`button[form=taps][value=${value}]`)];
    const button = buttons.find(each => each.checkVisibility());
    const now = Date.now();
    button.click();
    return now;
}"""
# `drawn` is the time at which the frame with the next version has been drawn.
WATCH = """selector => {
    const screen = document.querySelector("[data-version]");
    const read = () => [...document.querySelectorAll(selector)].map(part => part.innerHTML).join();
    const [version, before] = [screen.dataset.version, read()];
    window.drawn = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("no new version came")), 30_000);
        new MutationObserver((_, watcher) => {
            if (screen.dataset.version === version) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => {
                const now = Date.now();
                if (read() === before) fail(new Error(`${selector} did not change`));
                else done(now);
            }));
        }).observe(screen, { attributeFilter: ["data-version"] });
    });
}"""
TRANSFERS = """() => performance.getEntries()
    .filter(entry => "transferSize" in entry).map(entry => [entry.name, entry.transferSize])"""
HEADER_BYTES = 300  # what Resource Timing counts for any reply's headers, and so for a 304


class Screens:
    """A player's phone and the GM's laptop, on one version's server."""

    def __init__(self, browser, server, table):
        def open_page(session, path, viewport):
            context = browser.new_context(viewport=viewport)
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
            page = context.new_page()
            visit(page, server.url + path)
            return page

        self.hero = hero = table.members[0]
        self.board = open_page(table.session, f"/parties/{table.pk}/", LAPTOP)
        self.phone = open_page(hero.session, f"/characters/{hero.pk}/", PHONE)
        self.own_waits, self.board_waits = [], []

    def first_load(self):
        return Figure(sum(size for _, size in self.phone.evaluate(TRANSFERS)) / 1000, "KB")

    def later_load(self):
        """The header has the browser revalidate what it has cached, as it does once that is old."""
        page = self.phone.context.new_page()
        page.set_extra_http_headers({"Cache-Control": "max-age=0"})
        visit(page, self.phone.url)
        sizes = {url: size for url, size in page.evaluate(TRANSFERS) if "/static/" in url}
        page.close()
        needed = [url for url, _ in self.phone.evaluate(TRANSFERS) if url.endswith((".js", ".css"))]
        unasked = [url for url in needed if not sizes.get(url)]
        assert not unasked, f"not revalidated: {unasked}"
        resent = [size for size in sizes.values() if size > HEADER_BYTES]
        return Figure(len(resent), "files", f"of {len(sizes)}, {sum(resent) / 1000:.1f} KB")

    def press(self, value):
        self.board.evaluate(WATCH, f"#row-{self.hero.pk}")
        self.phone.evaluate(WATCH, "p[role=status], button[name=stance][aria-pressed=true]")
        pressed = self.phone.evaluate(PRESS, value)
        self.own_waits.append(self.phone.evaluate("drawn") - pressed)
        self.board_waits.append(self.board.evaluate("drawn") - pressed)
        self.phone.wait_for_timeout(PAUSE_MS)


def visit(page, url):
    page.goto(url)  # on a busy machine the network can fall idle before the page has loaded
    page.wait_for_load_state("networkidle")


def run(options):
    orders = [Order(system, 12) for system in SYSTEMS]
    with side_by_side(orders, options) as (servers, tables), sync_playwright() as playwright:
        browser = launch(playwright, find_chromium())
        for table in tables:
            screens = {name: Screens(browser, server, table) for name, server in servers.items()}
            measure(table.system, screens, 6 if options.quick else 100)
        stopped = {version: stop(server) for version, server in servers.items()}
        report.line("Ctrl-C, with those pages open", stopped, 2)


def measure(system, screens, taps):
    def line(what, figure_of, most):
        figures = {version: figure_of(own) for version, own in screens.items()}
        report.line(f"{system}: {what}", figures, most)

    line("first load of a sheet, compressed", Screens.first_load, 60)
    line("static files that a later load is sent again", Screens.later_load, 0)
    for value in islice(cycle(BUTTONS[system]), taps):
        for own in screens.values():
            own.press(value)
    line("press to drawn, own sheet, 95th percentile", lambda own: report.p95(own.own_waits), 60)
    line("press to drawn, the board, 95th percentile", lambda own: report.p95(own.board_waits), 100)


def stop(server):
    start = perf_counter()
    server.process.send_signal(signal.SIGINT)
    server.process.wait(30)
    return Figure(perf_counter() - start, "s")
