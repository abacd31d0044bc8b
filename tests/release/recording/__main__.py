"""Unpack the release, have it play the campaigns on each database, and keep what it wrote."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.postgres import Cluster
from tests.release.code import unpack_release
from tests.release.stored import (
    PAST_LIMITS,
    POSTGRESQL_FILE,
    SECRET_KEY,
    SQLITE_FILE,
    STALE_DAYS,
    STORED,
)

FOLDERS = {"all": STORED, "stale_days": STALE_DAYS}  # by the function of `writing` that fills it


def unpack_with_recorder(folder: Path) -> None:
    shutil.copytree(STORED.parent, unpack_release(folder) / "tests" / "release")


def play(recording: str, release: Path, data: Path, database_url: str = "") -> None:
    """Leaves the figures and the export files in `data / "written"`."""
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "fatigue_site.settings",
        "FATIGUE_DATA_DIR": str(data),
        "FATIGUE_SECRET_KEY": SECRET_KEY,
        "DATABASE_URL": database_url,
    }
    record = f"from tests.release.recording import writing; writing.write_{recording}()"
    for command in (["migrate", "-v0"], ["shell", "-v0", "-c", record], ["verify"]):
        subprocess.run([sys.executable, "manage.py", *command], cwd=release, env=env, check=True)


def dump(database_url: str) -> bytes:
    """As SQL that any driver can run: without COPY, and without psql's backslash commands."""
    options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000"]
    sql = subprocess.check_output(["pg_dump", *options, database_url])
    return re.sub(rb"(?m)^(\\(un)?restrict .*|SET transaction_timeout .*)\n", b"", sql)


def record_past_limits() -> None:
    """On SQLite alone, since the release could not store those totals in PostgreSQL."""
    with tempfile.TemporaryDirectory() as name:
        release, data = Path(name), Path(name) / "data"
        unpack_with_recorder(release)
        play("past_limits", release, data)
        shutil.copytree(data / "written", PAST_LIMITS, dirs_exist_ok=True)
        database = (data / "fatigue.sqlite3").read_bytes()
        (PAST_LIMITS / SQLITE_FILE).write_bytes(gzip.compress(database, mtime=0))


def record_on_both_databases(recording: str = "all") -> None:
    folder = FOLDERS[recording]
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name, Cluster() as cluster:
        release = Path(name)
        on_sqlite, on_postgresql = release / "on-sqlite", release / "on-postgresql"
        unpack_with_recorder(release)
        play(recording, release, on_sqlite)
        play(recording, release, on_postgresql, url := cluster.new_database())
        figures = {
            (each / "written/figures.json").read_text() for each in (on_sqlite, on_postgresql)
        }
        if len(figures) > 1:
            sys.exit("The two databases gave different figures.")
        databases = {
            SQLITE_FILE: (on_sqlite / "fatigue.sqlite3").read_bytes(),
            POSTGRESQL_FILE: dump(url),
        }
        for file, content in databases.items():
            (folder / file).write_bytes(gzip.compress(content, mtime=0))
        shutil.copytree(on_sqlite / "written", folder, dirs_exist_ok=True)


if sys.argv[1:] == ["past_limits"]:
    record_past_limits()
else:
    record_on_both_databases(*sys.argv[1:])
