"""The real server, as a process of its own, on the test database."""

import http.client
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.cast import Visitor

TABLE_HOST = "table.test"  # Chromium is told that this is 127.0.0.1
ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, *arguments, env=None):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self.arguments = arguments or ("-m", "fatigue_site", "serve", "--port")
        self.env = env or {}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        command = [sys.executable, *self.arguments, str(self.port)]
        self.process = subprocess.Popen(command, cwd=ROOT, env=os.environ | self.env)
        while self.process.poll() is None:
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
            except ConnectionRefusedError:
                time.sleep(0.05)
            else:
                return
        pytest.fail("the server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def request(self, path, data=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(
                "GET" if data is None else "POST",
                path,
                data and urlencode(data, doseq=True),
                {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})},
            )
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
            return response
        finally:
            connection.close()

    def act(self, user, character, do, **fields):
        """Play a step through this server, so that its sockets hear of it."""
        url = f"/characters/{character.pk}/steps/{do}/"
        assert self.request(url, {"tap": 1, **fields}, signed_in(user)).status == 200


def signed_in(user):
    """The headers with which htmx would post for this user."""
    token = "t" * 32
    session = Visitor(user).cookies["sessionid"].value
    cookie = f"sessionid={session}; csrftoken={token}"
    return {"Cookie": cookie, "X-CSRFToken": token, "HX-Request": "true"}


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    with Server(env={"FATIGUE_ADDRESSES": TABLE_HOST}) as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    return running_server
