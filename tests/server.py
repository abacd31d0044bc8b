"""The real server, as a process of its own, on the test database."""

import http.client
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from django.db import connection
from websockets.sync.client import connect

from tests.cast import Visitor
from tests.ports import free_port

TABLE_HOST = "table.test"  # Chromium is told that this is 127.0.0.1
ROOT = Path(__file__).parent.parent
FATIGUE_SHEET = (sys.executable, "-m", "fatigue_site")
MANAGE = (sys.executable, "manage.py")


def wait_for(condition):
    """The limit only ends a test that would otherwise hang."""
    for _ in range(1200):
        with suppress(OSError, http.client.HTTPException):
            if result := condition():
                return result
        time.sleep(0.05)
    pytest.fail("waited a minute in vain")


def on_the_test_database():
    if connection.vendor == "sqlite":
        return {}  # the data folder is inherited
    url = urlsplit(os.environ["DATABASE_URL"])
    return {
        "DATABASE_URL": f"postgresql://{url.netloc}/{connection.settings_dict['NAME']}?{url.query}"
    }


class Server:
    """`command` is run with the port as its last argument."""

    def __init__(self, *command, env=None, port=None, **options):
        self.port = port or free_port()
        self.url = f"http://localhost:{self.port}"
        self.command = command or (*FATIGUE_SHEET, "serve", "--port")
        self.options = {
            "cwd": ROOT,
            "env": os.environ | on_the_test_database() | (env or {}),
        } | options

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        self.process = psutil.Popen([*self.command, str(self.port)], **self.options)
        wait_for(lambda: self.process.poll() is not None or self.request("/healthz"))
        assert self.process.poll() is None, "the server did not start"

    def kill(self):
        if self.process.poll() is None:
            for process in (self.process, *self.process.children(recursive=True)):
                process.kill()
        self.process.wait()

    def request(self, path, data=None, headers=None, source="127.0.0.1"):
        line = http.client.HTTPConnection("127.0.0.1", self.port, 60, (source, 0))
        try:
            line.request(
                "GET" if data is None else "POST",
                path,
                data and urlencode(data, doseq=True),
                {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})},
            )
            response = line.getresponse()
            response.text = response.read().decode(errors="replace")
            return response
        finally:
            line.close()

    def listen(self, path, headers, origin=""):
        return connect(
            f"ws://localhost:{self.port}{path}",
            origin=self.url if origin == "" else origin,
            additional_headers={"Cookie": headers["Cookie"]} if headers else {},
            proxy=None,
        )

    def sign_in(self, name, password):
        """The headers with which htmx would then post."""
        form = {"username": name, "password": password}
        reply = self.request("/accounts/login/", form, posting_as(""))
        assert reply.status == 302, reply.text
        return posting_as(re.search(r"sessionid=(\w+)", reply.getheader("Set-Cookie"))[1])

    def act(self, user, character, do, **fields):
        """Play a step through this server, so that its sockets hear of it."""
        url = f"/characters/{character.pk}/steps/{do}/"
        assert self.request(url, {"tap": 1, **fields}, signed_in(user)).status == 200


def signed_in(user):
    """The headers with which htmx would post for this user."""
    return posting_as(Visitor(user).cookies["sessionid"].value)


def posting_as(session):
    token = "t" * 32
    cookie = f"sessionid={session}; csrftoken={token}"
    return {"Cookie": cookie, "X-CSRFToken": token, "HX-Request": "true"}


def heard(socket):
    return int(socket.recv(timeout=30))


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    with Server(env={"FATIGUE_ADDRESSES": TABLE_HOST}) as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    yield running_server
    if connection.vendor == "postgresql":
        wait_for_open_transactions()


def wait_for_open_transactions():
    """Emptying the tables would deadlock with a request that the server is still answering."""
    others = """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
        AND xact_start IS NOT NULL"""
    with connection.cursor() as cursor:
        for _ in range(300):
            time.sleep(0.1)
            cursor.execute(others)
            if not cursor.fetchone():
                return
    pytest.fail("The server has left a transaction open")
