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


def test_each_dependency_of_the_wheel_is_tested_at_a_version_that_it_allows():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pinned = {Requirement(line).name: line.split("==")[1] for line in lines if "==" in line}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pinned[needed.name] in needed.specifier
