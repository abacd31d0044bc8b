"""What the docs promise is there, and what is there is in the docs."""

import re
import subprocess
import sys

from django.urls import is_valid_path

from fatigue_site import environment
from fatigue_site.command import COMMANDS
from tests.server import ROOT


def rows(page, heading):
    """What stands in backticks in each cell of a section's table."""
    section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = [line.strip("|") for line in section.splitlines() if line.startswith("|")][2:]
    assert lines
    return [[re.findall("`(.*?)`", cell) for cell in line.split("|")] for line in lines]


def test_the_commands_and_their_flags(empty_site):
    usages = [usage for [usage], _ in rows("public-surface.md", "Commands")]
    assert [usage.split()[0] for usage in usages] == list(COMMANDS)
    for usage in usages:
        if flags := re.findall(r"--\w+", usage):
            said = empty_site.run(usage.split()[0], "--help")
            assert set(flags) <= set(re.findall(r"--[\w-]+", said))


def test_the_pages():
    for [top], under in rows("public-surface.md", "Pages"):
        for path in ["", *under]:
            assert is_valid_path(top.replace("N", "1") + path), top + path


def test_the_python_names(empty_site):
    names = [name for [name], _ in rows("public-surface.md", "Python")]
    # In a process of their own, since the applications start threads.
    code = f"import pkgutil; print(all(map(pkgutil.resolve_name, {names})))"
    empty_site.program = (sys.executable, "-c")
    assert empty_site.run(code) == "True\n"


def test_replay_needs_no_django():
    code = (
        "import sys, random; from rules.scenario import replay;"
        "print(replay(b'{}', random.Random()).at, 'django' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT) == b"0 False\n"


def test_every_setting_is_in_the_table():
    source = "".join(file.read_text() for file in (ROOT / "fatigue_site").rglob("*.py"))
    read = set(re.findall(r'"(FATIGUE_\w+|DATABASE_URL)"', source))
    listed = {name for [name], *_ in rows("hosting.md", "Settings")}
    assert listed == read | {"FORWARDED_ALLOW_IPS"}  # which uvicorn reads
    assert read == {"DATABASE_URL", *(f"FATIGUE_{name}" for name in environment._SETTINGS)}
