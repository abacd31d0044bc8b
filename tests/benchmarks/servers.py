"""Today's server and the release's, each on its own copy of the same data."""

import os
import pickle
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.postgres import Cluster
from tests.release.code import unpack_release
from tests.server import FATIGUE_SHEET, ROOT, Server

VERSIONS = ("today", "release")
SEED = "import django; django.setup(); from tests.benchmarks import seed; seed.main()"


@contextmanager
def side_by_side(orders, options):
    """Gives the servers by version, and a table for each order."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="fatigue-bench-")))
        code = {"today": ROOT, "release": release_with_todays_benchmarks(folder / "code")}
        environments = {each: {"FATIGUE_TEST_DIR": str(folder / each)} for each in VERSIONS}
        if options.postgresql:
            original = stack.enter_context(Cluster()).new_database()
            environments["release"]["DATABASE_URL"] = original

        seeded = subprocess.check_output(
            [sys.executable, "-c", SEED],
            input=pickle.dumps(orders),
            cwd=code["release"],
            env=os.environ | environments["release"],
        )
        shutil.copytree(folder / "release", folder / "today")  # with the key that signs sessions
        if options.postgresql:
            environments["today"]["DATABASE_URL"] = copy_database(original)

        command = (*FATIGUE_SHEET, "serve", "--workers", options.workers, "--port")
        servers = {
            each: stack.enter_context(
                Server(*command, cwd=code[each], env=environments[each], stdout=subprocess.DEVNULL)
            )
            for each in VERSIONS
        }
        yield servers, pickle.loads(seeded)


def release_with_todays_benchmarks(folder):
    """So that both servers have the same yardstick and settings."""
    unpack_release(folder)
    shutil.rmtree(folder / "tests/benchmarks")
    shutil.copytree(ROOT / "tests/benchmarks", folder / "tests/benchmarks")
    return folder


def copy_database(url):
    cluster, name = url.rsplit("/", 1)
    with psycopg.connect(cluster, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}_copy TEMPLATE {name}")
    return f"{url}_copy"
