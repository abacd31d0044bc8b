import os
import shutil

from tests.server import TABLE_HOST

NAMES = ("chromium", "chromium-browser", "google-chrome")
AT_THE_TABLE = f"--host-resolver-rules=MAP {TABLE_HOST} 127.0.0.1"
NO_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, program):
    return playwright.chromium.launch(executable_path=program, args=[*NO_NETWORK, AT_THE_TABLE])
