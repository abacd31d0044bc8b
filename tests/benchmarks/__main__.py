import argparse
import os
import platform
import subprocess
from contextlib import ExitStack
from importlib import import_module

import django
from django.core.management import call_command

PARTS = ["requests", "crowd", "browsers"]

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--postgresql", action="store_true", help="on a server that it starts itself")
parser.add_argument("--workers", default="1")
options = parser.parse_args()

with ExitStack() as stack:
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings", "DATABASE_URL": ""}
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in this thread
    if options.postgresql:
        from tests.postgres import Cluster

        os.environ["DATABASE_URL"] = stack.enter_context(Cluster()).new_database()
    django.setup()
    call_command("migrate", verbosity=0)

    from tests.server import FATIGUE_SHEET, Server

    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {options}")
    for part in [options.only] if options.only else PARTS:
        command = (*FATIGUE_SHEET, "serve", "--workers", options.workers, "--port")
        with Server(*command, stdout=subprocess.DEVNULL) as server:
            import_module(f"tests.benchmarks.{part}").run(server)
