"""What a browser is sent on its first load, and on later ones."""

import gzip
import os
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.test import Client

from tests.server import ROOT

STYLES = "/static/css/base.css"
OUR_FILES = sorted(path for path in (ROOT / "static").rglob("*") if path.is_file())


@pytest.fixture
def get(server):
    """On one kept-alive connection, where a stray body would spoil the next reply."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:

        def get(url, headers=None):
            connection.request("GET", url, headers={"Accept-Encoding": "gzip", **(headers or {})})
            reply = connection.getresponse()
            return reply, reply.read()

        yield get


def test_each_file_is_sent_once_compressed_and_then_revalidated(get):
    assert OUR_FILES
    for file in OUR_FILES:
        url = f"/{file.relative_to(ROOT).as_posix()}"
        first, body = get(url)
        assert gzip.decompress(body) == file.read_bytes()
        later, _ = get(url, {"If-None-Match": first.headers["ETag"]})
        assert (later.status, later.headers["Content-Encoding"]) == (304, None)
        assert first.headers["Cache-Control"] == later.headers["Cache-Control"] == "no-cache"


def test_a_range_is_of_the_file_itself(get):
    reply, body = get(STYLES, {"Range": "bytes=0-9"})
    assert (reply.status, body) == (206, (ROOT / STYLES[1:]).read_bytes()[:10])


def test_an_upgrade_is_sent_even_if_size_and_time_are_the_same(settings, tmp_path, db):
    settings.STATICFILES_DIRS = [tmp_path]
    script, known = tmp_path / "app.js", {}
    for release in (b"// one", b"// two"):
        script.write_bytes(release)
        os.utime(script, (10**9, 10**9))
        reply = Client().get("/static/app.js", headers=known)  # a new client restarts WhiteNoise
        assert (reply.status_code, reply.getvalue()) == (200, release)
        known = {"If-None-Match": reply["ETag"], "If-Modified-Since": reply["Last-Modified"]}
