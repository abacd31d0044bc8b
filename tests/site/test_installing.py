"""The command, installed into a clean environment and run far from the checkout."""

import subprocess
import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement

from fatigue_site import __version__
from tests.installation import Installation, Player
from tests.server import ROOT, heard


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", *arguments], check=True)


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_site_plays_a_tap(tmp_path, source):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    venv.create(environment := tmp_path / "environment", with_pip=True)
    pip(environment / "bin/python", "install", package)
    program = [environment / "bin/fatigue-sheet"]
    site = Installation(tmp_path / "data", program=program, cwd=tmp_path).with_demo()
    assert __version__ in site.run("--version")
    with site.serve() as server, (player := Player(server)).listen() as socket:
        version, entries = heard(socket), site.entries()
        player.headers["Accept-Language"] = "sv"
        assert "kryss" in player.tap().text
        assert (heard(socket), site.entries()) == (version + 1, entries + 1)
        for file in ("css/sheet.css", "js/main.js", "django_htmx/htmx-2.min.js"):
            assert server.request(f"/static/{file}").status == 200


def requirements():
    """Those of the wheel, and those of a checkout."""
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pinned = [Requirement(line) for line in lines if line and not line.startswith("#")]
    return [*map(Requirement, project["dependencies"])], pinned


def test_each_dependency_of_the_wheel_is_tested_at_a_version_that_it_allows():
    needed, pinned = requirements()
    versions = {each.name: str(each.specifier).removeprefix("==") for each in pinned}
    for each in needed:
        assert versions[each.name] in each.specifier


@pytest.mark.parametrize(
    ("machine", "release", "has_wheel"),
    [
        ("x86_64", "6.1.0-18-amd64", True),
        ("aarch64", "6.8.0-1015-aws", True),
        ("arm64", "23.4.0", True),  # macOS
        ("AMD64", "11", True),
        ("ARM64", "11", False),  # Windows
        ("armv7l", "6.6.31+rpt-rpi-v7", False),
        ("aarch64", "6.6.31+rpt-rpi-v8", False),  # perhaps 32-bit, under a 64-bit kernel
        ("i686", "6.1.0-18-686", False),
    ],
)
def test_psycopgs_binary_is_asked_for_only_where_it_has_a_wheel(machine, release, has_wheel):
    platform = {"platform_machine": machine, "platform_release": release}
    for listed in requirements():
        asked = [each for each in listed if not each.marker or each.marker.evaluate(platform)]
        assert any(each.name == "psycopg" for each in asked)
        assert any("binary" in (each.name + str(each.extras)) for each in asked) == has_wheel


@pytest.mark.sqlite
def test_sqlite_needs_no_psycopg(site, tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    site.env["PYTHONPATH"] = str(tmp_path)
    with site.serve() as server, (player := Player(server)).listen() as socket:
        version = heard(socket)
        assert (player.tap().status, heard(socket)) == (200, version + 1)
    site.run("backup", file := tmp_path / "backup")
    site.run("restore", file)
    assert "psycopg" in site.refusal("verify", DATABASE_URL="postgresql://127.0.0.1/site")
