"""A new installation, started as the README says."""

import os
import subprocess
import sys

import pytest

from tests.server import ROOT, Server


@pytest.fixture
def env(tmp_path):
    folder = tmp_path / "not" / "there"
    return {"DJANGO_SETTINGS_MODULE": "fatigue_site.settings", "FATIGUE_DATA_DIR": str(folder)}


def manage(env, *arguments):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True)


def test_the_data_folder_gets_a_database_and_a_private_key_that_lasts(env, tmp_path):
    key = tmp_path / "not" / "there" / "secret-key"
    assert manage(env, "migrate").returncode == 0
    first = key.read_text()
    manage(env, "check")
    assert (key.read_text(), key.stat().st_mode & 0o077) == (first, 0)
    assert key.with_name("fatigue.sqlite3").exists()


def test_runserver_has_styles_and_error_pages_with_debug_off(env):
    manage(env, "migrate")
    with Server("manage.py", "runserver", "--noreload", env=env) as server:
        assert server.request("/static/css/base.css").status == 200
        assert server.request("/static/django_htmx/htmx-2.min.js").status == 200
        missing = server.request("/nowhere/")
        assert (missing.status, "Go to the home page" in missing.text) == (404, True)
        assert server.request("/", headers={"Host": "elsewhere.test"}).status == 400


def test_a_misspelt_setting_stops_the_start(env):
    assert "FATIGUE_DEBUG is 'ture'" in manage(env | {"FATIGUE_DEBUG": "ture"}, "check").stderr
