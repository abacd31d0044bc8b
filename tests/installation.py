"""An installation with a data folder and a database of its own, used from outside."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from tests.cast import PASSWORD
from tests.postgres import Cluster
from tests.server import FATIGUE_SHEET, ROOT, Server


def complaints(stderr):
    """The lines that do more than say where the data is."""
    where = ("Database: ", "Data folder: ", "Backups: this database is empty")
    return [line for line in stderr.splitlines() if not line.startswith(where)]


class Installation:
    def __init__(self, folder, database_url="", program=FATIGUE_SHEET, cwd=ROOT):
        self.folder, self.program, self.cwd = folder, program, cwd
        self.database = folder / "fatigue.sqlite3"
        self.env = {
            "DJANGO_SETTINGS_MODULE": "fatigue_site.settings",
            "FATIGUE_DATA_DIR": str(folder),
            "DATABASE_URL": database_url,
            "FATIGUE_DAILY_BACKUP": "off",  # it would cost every start a second process
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",  # the browser tests set it
        }

    def attempt(self, *arguments, **env):
        command = [*self.program, *map(str, arguments)]
        env = os.environ | self.env | env
        return subprocess.run(
            command, cwd=self.cwd, env=env, capture_output=True, text=True, timeout=300
        )

    def run(self, *arguments, **env):
        result = self.attempt(*arguments, **env)
        assert result.returncode == 0, result.stderr + result.stdout
        return result.stdout

    def refusal(self, *arguments, **env):
        """The one line with which the command gives up."""
        result = self.attempt(*arguments, **env)
        lines = complaints(result.stderr)
        assert (result.returncode, len(lines)) == (1, 1), result.stderr
        return lines[0]

    def with_demo(self):
        self.run("demo", "--password", PASSWORD)
        return self

    def serve(self, *arguments, env=None, **options):
        command = (*self.program, "serve", *arguments, "--port")
        return Server(*command, env=self.env | (env or {}), cwd=self.cwd, **options)

    def sql(self, statement):
        url = self.env["DATABASE_URL"]
        with closing(psycopg.connect(url) if url else sqlite3.connect(self.database)) as line:
            cursor = line.execute(statement)
            rows = cursor.fetchall() if cursor.description else None
            line.commit()
        return rows

    def entries(self):
        return self.sql("SELECT count(*) FROM characters_entry")[0][0]


class Player:
    """The demo's GM, at the demo's first sheet."""

    def __init__(self, server, headers=None):
        self.server, self.headers = server, headers or server.sign_in("demo-gm", PASSWORD)

    def tap(self, key=""):
        data = {"tap": 1, "action": "attack", "key": key}
        return self.server.request("/characters/1/steps/act/", data, self.headers)

    def press(self, path, **fields):
        assert self.server.request(path, {"key": "k"} | fields, self.headers).status < 400

    def add_item(self, character, name):
        self.press(f"/characters/{character}/gear/new/", name=name, load=1, count=1)

    def listen(self):
        return self.server.listen("/live/sheet/1/", self.headers)

    def everything(self):
        files = (
            self.server.request(f"/parties/{pk}/export.json", None, self.headers) for pk in "12"
        )
        return [json.loads(file.text) for file in files]


@pytest.fixture(scope="session")
def cluster():
    if not shutil.which("pg_config"):
        pytest.skip("PostgreSQL's server programs are not installed")
    with Cluster() as running:
        yield running


def new_database_url(request, like=""):
    """Of the same kind of database as the rest of the run."""
    if connection.vendor == "sqlite":
        return ""
    return request.getfixturevalue("cluster").new_database(like)


@pytest.fixture
def empty_site(request, tmp_path):
    return Installation(tmp_path / "new" / "data", new_database_url(request))


@pytest.fixture(scope="session")
def original_demo(request, tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("demo"), new_database_url(request)).with_demo()


@pytest.fixture
def site(request, tmp_path, original_demo):
    """With the demo, which takes seconds to make, and so is copied."""
    folder = shutil.copytree(original_demo.folder, tmp_path / "data")
    return Installation(folder, new_database_url(request, like=original_demo.env["DATABASE_URL"]))


class SmallDisk:
    """A file system of 8 MB over the site's data folder, which only the site's commands see."""

    def __init__(self, site, holder):
        self.folder = Path(f"/proc/{holder.pid}/root{site.folder}")  # as the test reaches it
        shutil.copytree(site.folder, self.folder, dirs_exist_ok=True)
        enter = ("nsenter", f"--target={holder.pid}", "--user", "--mount", f"--wd={site.cwd}")
        site.program = (*enter, "--preserve-credentials", *site.program)

    def fill(self, leaving=0):
        self.clear()
        (self.folder / "filler").write_bytes(bytes(shutil.disk_usage(self.folder).free - leaving))

    def clear(self):
        (self.folder / "filler").unlink(missing_ok=True)


@pytest.fixture
def small_disk(site):
    mount = 'mount -t tmpfs -o size=8m none "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, site.folder]
    if not shutil.which("unshare"):
        pytest.skip("unshare is not installed")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a file system of their own")
        yield SmallDisk(site, holder)
