"""A PostgreSQL server of a test's own, which it may stop and start."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.ports import free_port


class Cluster:
    def __init__(self):
        self.port, self.numbers = free_port(), count()
        self.folder = tempfile.mkdtemp(prefix="fatigue-postgres-")
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self.run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self.run("pg_ctl", "start", "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        """As a crash would."""
        self.run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self, like=""):
        """Empty, or a copy of the one at the URL `like`."""
        server, name = f"postgresql://postgres@127.0.0.1:{self.port}", f"site{next(self.numbers)}"
        with psycopg.connect(server, autocommit=True) as line:
            line.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2] or 'DEFAULT'}")
        return f"{server}/{name}"

    def run(self, program, *arguments):
        folder = subprocess.check_output(["pg_config", "--bindir"], text=True).strip()
        command = [Path(folder, program), *arguments, "-D", self.folder]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )
