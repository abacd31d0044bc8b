"""One request at a time, against a view that does nothing."""

from collections import defaultdict
from functools import partial
from random import Random
from statistics import median

from rules.systems import SYSTEMS
from tests.benchmarks import report
from tests.benchmarks.pages import PAGES, Client
from tests.benchmarks.report import Figure
from tests.benchmarks.servers import VERSIONS, side_by_side
from tests.benchmarks.tables import Order

WARM_UP = 5


def run(options):
    for system in SYSTEMS:
        log_length, turns = (1000, 5) if options.quick else (100_000, 200)
        orders = {
            "phone": Order(system, 4),
            "rolling": Order(system, 4),
            "laptop": Order(system, 4),
            "long log": Order(system, 4, log_length=log_length),
            "watched": Order(system, 12),
            "usual": Order(system, 12, tiring=True),
            "large": Order(system, 120),
            "travelling": Order(system, 12, travelling=True),
        }
        with side_by_side(list(orders.values()), options) as (servers, seeded):
            tables = dict(zip(orders, seeded, strict=True))
            sites = [Site(version, servers[version], tables) for version in VERSIONS]
            report_sheets(system, take_turns(sites, sheet_cases, turns), log_length)
            report_boards(system, take_turns(sites, board_cases, min(turns, 60)))
            report_journey(system, take_turns(sites, journey_cases, 3))


class Site:
    """One version's server, and the pages that are open on it."""

    def __init__(self, version, server, tables):
        self.version, self.server, self.tables, self.pages = version, server, tables, []

    def board(self, name):
        return self.open(self.tables[name])

    def sheet(self, name, number=0, **options):
        return self.open(self.tables[name], self.tables[name].members[number], **options)

    def open(self, *subject, **options):
        page = PAGES[self.version](self.server, *subject, **options)
        page.load()
        self.pages.append(page)
        return page


# A case is a function that gives the reply to be timed.


def sheet_cases(site):
    phone, long_log = site.sheet("phone"), site.sheet("long log")
    rolling = site.sheet("rolling")
    rolling.learn_to_roll()
    return {
        "empty": partial(phone.client.request, "/empty/"),
        "tap": phone.tap,
        "roll": rolling.roll,
        "laptop's tap": site.sheet("laptop", all_panes=True).tap,
        "long log's tap": long_log.tap,
        "sheet": partial(load, phone.client, phone.url),
        "long log's sheet": partial(load, long_log.client, long_log.url),
    }


def board_cases(site):
    usual, large, watched = site.board("usual"), site.board("large"), site.board("watched")
    for board in (usual, large, watched):
        board.learn_to_roll()
    large.end_round()
    player, played_by_gm = site.sheet("watched", 0), site.sheet("watched", 1)
    return {
        "empty": partial(usual.client.request, "/empty/"),
        "board": partial(load, usual.client, usual.url),
        "large board": partial(load, large.client, large.url),
        "End round": partial(end_round_for_all, usual),
        "board's update": partial(update_board, watched, player),
        "sheet's update": partial(update_sheet, played_by_gm, watched),
    }


def journey_cases(site):
    table = site.tables["travelling"]
    client = Client(site.server, table.session)
    return {"plan": partial(load, client, f"/parties/{table.pk}/journey/")}


def load(client, url):
    reply = client.request(url)
    assert "</html>" in reply.html
    return reply


def end_round_for_all(board):
    before, reply = board.rows, board.end_round()
    assert all(row != before[name] for name, row in board.rows.items()), "a row did not change"
    return reply


def update_board(board, sheet):
    row = f"row-{sheet.member.pk}"
    before = board.rows[row]
    sheet.tap()
    reply = board.refresh()
    assert board.rows[row] != before
    return reply


def update_sheet(sheet, board):
    board.tap(sheet.member)
    return sheet.refresh()


def take_turns(sites, cases_of, turns):
    """Gives the replies by version and case. A slow moment falls on all of them alike."""
    cases = {site.version: list(cases_of(site).items()) for site in sites}
    replies = {version: defaultdict(list) for version in cases}
    chance = Random(1)
    for _ in range(WARM_UP + turns):
        for version, own in cases.items():
            chance.shuffle(own)  # the first request after the other server's turn is slower
            for name, case in own:
                replies[version][name].append(case())
    for site in sites:
        while site.pages:
            site.pages.pop().check_against_a_new_load()
    return replies


def report_sheets(system, replies, log_length):
    compare(f"{system}: a tap / the empty view", replies, "tap", "empty", 3)
    compare(f"{system}: a roll / the same", replies, "roll", "empty", 3)
    compare(f"{system}: a tap with five panes showing / the same", replies, "laptop's tap", "empty")
    weigh(f"{system}: a tap's largest reply, compressed", replies, "tap", 2.5)
    weigh(f"{system}: the same with five panes showing", replies, "laptop's tap")
    for case in ("tap", "sheet"):
        what = f"{system}: a {case}, {log_length:,} entries / a new log"
        compare(what, replies, f"long log's {case}", case, 1.2)


def report_boards(system, replies):
    for what, case, most in (
        ("the board of 12", "board", 4),
        ("End round for 12", "End round", 6),
        ("the board's update after a tap", "board's update", 2.5),
        ("a sheet's update after the GM's tap", "sheet's update", 2.5),
    ):
        compare(f"{system}: {what} / the empty view", replies, case, "empty", most)
    compare(f"{system}: the board of 120 / of 12", replies, "large board", "board", 10)


def report_journey(system, replies):
    slowest = {
        version: Figure(max(reply.ms for reply in own["plan"]), "ms")
        for version, own in replies.items()
    }
    report.line(f"{system}: 100 legs and 30 days for 12, slowest of 8", slowest, 1000)


def compare(what, replies, case, yardstick, most=None):
    figures = {}
    for version, own in replies.items():
        ms, base = (median(each.ms for each in own[name][WARM_UP:]) for name in (case, yardstick))
        figures[version] = Figure(ms / base, "×", f"{ms:.1f} / {base:.1f} ms")
    report.line(what, figures, most)


def weigh(what, replies, case, most=None):
    largest = {
        version: Figure(max(len(reply.body) for reply in own[case]) / 1000, "KB")
        for version, own in replies.items()
    }
    report.line(what, largest, most)
