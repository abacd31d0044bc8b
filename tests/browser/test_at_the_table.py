"""Picking an address, screens that stay awake, and browsers that remember an old tunnel."""

import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import expect

from tests.browser.screens import in_round, press, shows, submit, tab
from tests.server import TABLE_HOST, Server, wait_for

# The browser's own locks, kept where the test can see them.
NOTE_LOCKS = """
    window.locks = [];
    const request = WakeLock.prototype.request;
    WakeLock.prototype.request = async function (type) {
        locks.push(await request.call(this, type));
        return locks.at(-1);
    };
"""
# Chromium never hides a page that a test drives, so this does what a browser then does.
SET_HIDDEN = """async (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    if (value) await Promise.all(locks.map((lock) => lock.release()));
    document.dispatchEvent(new Event("visibilitychange"));
}"""

# The server takes itself for a laptop on two networks, but listens on localhost alone.
ON_TWO_NETWORKS = """
import django, ifaddr, ipaddress
found = {"tailscale0": "100.64.0.7", "wlan0": "10.0.0.4"}
adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
ifaddr.get_adapters = lambda: adapters
django.setup()
from fatigue_site import command
from fatigue_site.management.commands import serve
serve._try_port = lambda host, port: ipaddress.ip_address("0.0.0.0")
command.main()
"""


def test_the_gm_picks_another_address_by_keyboard(device, gm, party):
    with Server(sys.executable, "-c", ON_TWO_NETWORKS, "serve", "--port") as laptop:
        board = device(gm, party, laptop=True, base_url=laptop.url)
        press(board, "Invite")
        link = board.get_by_role("dialog").get_by_label("Invitation link")
        expect(link).to_have_value(f"http://10.0.0.4:{laptop.port}/join/{party.invitation}/")
        for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):  # past Copy, and into the fold
            board.keyboard.press(key)
        expect(link).to_have_value(f"http://100.64.0.7:{laptop.port}/join/{party.invitation}/")
        expect(link).to_be_focused()


def holds_locks(page, *held):
    """For each lock that the page has taken, whether it still has it."""
    wait_for(lambda: page.evaluate("locks.map((lock) => !lock.released)") == list(held))


def test_the_screen_stays_awake_for_as_long_as_the_fight(device, server, party, gm, hero):
    pages = board, phone = device(gm, party, laptop=True), device(hero.owner, hero)
    for page in pages:
        page.context.grant_permissions(["screen-wake-lock"])
        page.add_init_script(NOTE_LOCKS)
        page.reload()
    on_plain_http = device(hero.owner, hero, base_url=f"http://{TABLE_HOST}:{server.port}")
    tab(phone, "Skills").click()
    holds_locks(phone)

    press(board, "Fight…")
    submit(board, "Start")
    press(board, "End round")
    for page in pages:
        in_round(page, 2)
        holds_locks(page, True)
    in_round(on_plain_http, 2)
    assert on_plain_http.evaluate("navigator.wakeLock") is None

    phone.reload()
    holds_locks(phone, True)
    phone.evaluate(SET_HIDDEN, True)
    holds_locks(phone, False)
    phone.evaluate(SET_HIDDEN, False)
    holds_locks(phone, False, True)

    press(board, "End fight…")
    submit(board, "End the fight")
    holds_locks(board, False)
    holds_locks(phone, False, False)


class AsTheFirstRelease(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path == "/tunnel" else 301)
        self.send_header("Location", "/tunnel")
        self.send_header("Content-Type", "text/html")
        self.end_headers()


@contextmanager
def redirecting_for_ever():
    with ThreadingHTTPServer(("127.0.0.1", 0), AsTheFirstRelease) as old:
        Thread(target=old.serve_forever).start()
        try:
            yield old.server_port
        finally:
            old.shutdown()


def test_a_browser_forgets_the_redirects_of_the_first_release(device, hero):
    with redirecting_for_ever() as port:
        phone = device(hero.owner, base_url=f"http://{TABLE_HOST}:{port}")
        phone.goto(hero.get_absolute_url())
    with Server(env={"FATIGUE_ADDRESSES": TABLE_HOST}, port=port):
        for path in ("/", hero.get_absolute_url()):
            phone.goto(path)
            expect(phone).to_have_url("/tunnel")
        phone.goto("/?fresh", wait_until="commit")
        phone.wait_for_url("/")
        press(phone, "Borghild")
        shows(phone, 0, 0)
