"""What a player and a GM see, in Chromium."""

import signal
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from rules.systems import SYSTEMS
from tests.benchmarks import report
from tests.benchmarks.tables import table
from tests.browser.chromium import find_chromium, launch
from tests.browser.screens import LAPTOP, PHONE
from tests.cast import Visitor

BUTTONS = {"columns": ["attack", "parry"], "runequest": ["sprint", "strenuous"]}
TAP = """value => { const now = Date.now(); document.querySelector(`.controls [value=${value}]`).click(); return now; }"""  # noqa: E501
# The time at which the frame with the next version has been drawn.
WATCH = """() => { window.drawn = new Promise(done => new MutationObserver((_, watcher) => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(Date.now())));
}).observe(document.querySelector("[data-version]"), { attributeFilter: ["data-version"] })); }"""
WEIGHT = "() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def run(server):
    with sync_playwright() as playwright:
        browser = launch(playwright, find_chromium())

        def open_for(user, subject, viewport):
            context = browser.new_context(viewport=viewport)
            session = Visitor(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
            page = context.new_page()
            page.goto(server.url + subject.get_absolute_url(), wait_until="networkidle")
            return page

        for system in SYSTEMS:
            party, [hero, *_] = table(system, 6)
            board, phone = open_for(party.gm, party, LAPTOP), open_for(hero.owner, hero, PHONE)
            report.line(f"{system}: first load of a sheet", phone.evaluate(WEIGHT) / 1000, 60, "KB")
            waits = []
            for value in BUTTONS[system] * 50:
                board.evaluate(WATCH)
                tapped = phone.evaluate(TAP, value)
                waits.append(board.evaluate("drawn") - tapped)
                phone.wait_for_timeout(200)
            what = f"{system}: tap to drawn on the board, 95th percentile"
            report.line(what, report.p95(waits), 100, "ms", f"median {median(waits):.0f} ms")

        start = perf_counter()
        server.process.send_signal(signal.SIGINT)
        server.process.wait(30)
        report.line("Ctrl-C, with those pages open", perf_counter() - start, 2, "s")
