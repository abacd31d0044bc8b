"""The largest jobs that the site allows, while another table plays on."""

import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from characters.transfer.file_format import MAX_BYTES
from tests.benchmarks import large_files
from tests.benchmarks.neighbours import Browser, Neighbour
from tests.postgres import Cluster
from tests.server import FATIGUE_SHEET, ROOT, Server

SEED = "import django; django.setup(); from tests.benchmarks import large_seed; large_seed.main()"
HOUSE_RULES = {
    "save": 1,
    "column_rounding": "down",
    "row_penalties": [-1, -2, -3],
    "good_night_hours": 8,
    "recovery_per_fys": 2,
    "lost_sleep_per_hour": 1,
    "prices": [1, 1, 2, 2, 1],
    "bm_table": ["1", "0", "2", "-2"],
}


def run(options):
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="fatigue-bench-"))
        environment = {"FATIGUE_TEST_DIR": folder}
        if options.postgresql:
            environment["DATABASE_URL"] = stack.enter_context(Cluster()).new_database()
        seed = [sys.executable, "-c", SEED, *["--quick"] * options.quick]
        made = pickle.loads(subprocess.check_output(seed, cwd=ROOT, env=os.environ | environment))
        command = (*FATIGUE_SHEET, "serve", "--workers", options.workers, "--port")
        server = stack.enter_context(Server(*command, env=environment, stdout=subprocess.DEVNULL))
        neighbour = Neighbour(server, made["neighbour"])
        player = Browser(server, made["veteran"].session)
        small_export = neighbour.browser.get(f"/characters/{neighbour.member.pk}/export.json")
        neighbour.tap()

        with neighbour.during("Cancel entry 5,000 back"):
            player.press(f"/characters/{made['veteran'].pk}/strike/", entry=1)
        army = Army(server, made["army"])
        army.travel(neighbour)
        army.fight(neighbour)
        army.keep_house(neighbour)
        size = MAX_BYTES // (50 if options.quick else 1)
        refuse_files(neighbour, player, small_export.content, size)
        move_long_log(neighbour, player, small_export.content, size - size // 32)
        move_party(neighbour, player, army)


class Army:
    """The largest party, with the most items and skills, and a day of the most legs ahead."""

    def __init__(self, server, table):
        self.gm, self.url = Browser(server, table.session), f"/parties/{table.pk}/"
        self.members = [member.pk for member in table.members]
        self.name = f"Party of {len(self.members)}"

    def travel(self, neighbour):
        journey, everyone = f"{self.url}journey/", {f"goes_{pk}": "on" for pk in self.members}
        with (
            neighbour.during(f"{self.name}, the journey four times at once"),
            ThreadPoolExecutor(4) as tabs,
        ):
            page, *_ = tabs.map(self.gm.get, [journey] * 4)
        stamp = _field(page, "stamp")
        with neighbour.during(f"{self.name}, a day of 100 legs (refused)"):
            refusal = self.gm.post(journey, 422, press="walk", stamp=stamp)
        km = re.search(r"Walk ([0-9]+) km first", refusal.text)[1]
        with neighbour.during(f"{self.name}, the longest walk"):
            self.gm.post(journey, press="walk", stamp=stamp, km=km)
        with neighbour.during(f"{self.name}, Undo of that"):
            board = self.gm.press(f"{self.url}undo/", target="newest")
        with neighbour.during(f"{self.name}, Redo"):
            self.gm.press(f"{self.url}redo/", target=_field(board, "target", after="/redo/"))
        with neighbour.during(f"{self.name}, march"):
            self.gm.post(f"{self.url}march/", kind="march", **{"march-km": 30}, **everyone)
        with neighbour.during(f"{self.name}, camp"):
            self.gm.post(f"{self.url}camp/", kind="camp", **{"camp-hours": 8}, **everyone)

    def fight(self, neighbour):
        with neighbour.during(f"{self.name}, start a fight"):
            self.gm.post(f"{self.url}fight/", characters=self.members)
        with neighbour.during(f"{self.name}, drop packs"):
            self.gm.post(f"{self.url}packs/", do="drop")
        with neighbour.during(f"{self.name}, End round"):
            self.gm.press(f"{self.url}fight/round/", tap=1, round=1)
        with neighbour.during(f"{self.name}, end the fight"):
            self.gm.post(f"{self.url}fight/end/", breather="on", pick_up="on")

    def keep_house(self, neighbour):
        pages = {"the board": "", "Party's gear": "gear/", "print": "print/", "recap": "recap/"}
        for name, page in pages.items():
            with neighbour.during(f"{self.name}, {name}"):
                self.gm.get(self.url + page)
        with neighbour.during(f"{self.name}, rename"):
            self.gm.post(f"{self.url}settings/", name="The Host")
        with neighbour.during(f"{self.name}, house rules"):
            self.gm.post(f"{self.url}house-rules/", **HOUSE_RULES)


def refuse_files(neighbour, player, export, size):
    for count in (400_000, (size - len(export)) // len(b"{},")):
        file = large_files.with_empty_entries(export, count)
        neighbour.restart_server()
        with neighbour.during(f"Refusing {count:,} empty entries, {_mb(file)}", 3, 250):
            assert "is damaged" in _import(player, file, 422).text


def move_long_log(neighbour, player, export, size):
    file = large_files.with_long_log(export, size)
    neighbour.restart_server()
    with neighbour.during(f"Importing a log of {_mb(file)}", 3, 500):
        url = _import(player, file).location
    with neighbour.during("Exporting it"):
        assert len(player.get(f"{url}export.json").content) > len(file) * 0.9
    with neighbour.during("Deleting it", 3):
        player.post(f"{url}delete/")


def move_party(neighbour, player, army):
    neighbour.restart_server()
    with neighbour.during(f"{army.name}, export"):
        file = army.gm.get(f"{army.url}export.json").content
    neighbour.restart_server()
    with neighbour.during(f"{army.name}, import of {_mb(file)}", 3, 500):
        url = _import(player, file).location
    with neighbour.during(f"{army.name}, delete", 3):
        player.post(f"{url}delete/")


def _import(browser, file, status=302):
    body, content_type = large_files.as_upload(file)
    return browser.send("/import/", body, {"Content-Type": content_type}, status)


def _field(page, name, after=""):
    return re.search(rf'{after}.*?name="{name}"\s+value="([^"]*)"', page.text, re.DOTALL)[1]


def _mb(file):
    return f"{len(file) / 2**20:.0f} MB"
