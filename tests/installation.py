"""An installation with a data folder and a database of its own, used from outside."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest
from django.db import connection

from tests.cast import PASSWORD
from tests.postgres import Cluster
from tests.server import FATIGUE_SHEET, ROOT, Server


class Installation:
    def __init__(self, folder, database_url="", program=FATIGUE_SHEET, cwd=ROOT):
        self.folder, self.program, self.cwd = folder, program, cwd
        self.database = folder / "fatigue.sqlite3"
        self.env = {
            "DJANGO_SETTINGS_MODULE": "fatigue_site.settings",
            "FATIGUE_DATA_DIR": str(folder),
            "DATABASE_URL": database_url,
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
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
        return result.stderr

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


@pytest.fixture
def empty_site(request, tmp_path):
    """On the same kind of database as the rest of the run."""
    on_postgresql = connection.vendor == "postgresql"
    url = request.getfixturevalue("cluster").new_database() if on_postgresql else ""
    return Installation(tmp_path / "new" / "data", url)


@pytest.fixture
def site(empty_site):
    return empty_site.with_demo()
