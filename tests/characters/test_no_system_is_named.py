"""A game system keeps to its own folders, so that a third needs no change to what is shared."""

import re

import pytest
from django.conf import settings

from rules.systems import SYSTEMS

KEY = f"(?:{'|'.join(SYSTEMS)})"
# "columns" is also a plain word, so this looks for the places where it is a system's key.
NAMES_A_SYSTEM = re.compile(
    rf"""
      ["']{KEY}["'.-]                     # a string: the key, a message code or a field's prefix
    | (?:rules\.|systems/){KEY}\b         # its package, templates or styles
    | from\ rules\ import\ .*\b{KEY}\b
    | (?<![\w)\]])[.\#](?:[\w-]+-)?{KEY}\b  # a CSS class or id
    | system\S*=["']?{KEY}\b
    """,
    re.VERBOSE,
)
# It describes what the first release stored, which no later system changes.
OF_THE_PAST = "0015_untouched_examples.py"


@pytest.mark.parametrize(
    "pattern", ["characters/**/*.py", "templates/**/*.html", "static/css/**/*.css", "static/js/*"]
)
def test_shared_files_name_no_game_system(pattern):
    root = settings.BASE_DIR
    files = [file for file in root.glob(pattern) if "systems" not in file.relative_to(root).parts]
    assert files
    naming = [
        f"{file.relative_to(root)}: {line.strip()}"
        for file in files
        if file.name != OF_THE_PAST
        for line in file.read_text().splitlines()
        if NAMES_A_SYSTEM.search(line)
    ]
    assert naming == []


@pytest.mark.parametrize(
    ("line", "names_one"),
    [
        ('if system.key == "columns":', True),
        ("Reason('runequest.burden')", True),
        ("from rules.columns.sheet import Grid", True),
        ("from rules import runequest", True),
        ('{% include "systems/columns/grid.html" %}', True),
        (".sheet .system-columns { gap: 0; }", True),
        ("[data-system=runequest] { gap: 0; }", True),
        (".two { grid-template-columns: 1fr 1fr; }", False),
        ("{% for column in history.columns %}", False),
    ],
)
def test_that_check_tells_a_key_from_the_plain_word(line, names_one):
    assert bool(NAMES_A_SYSTEM.search(line)) == names_one
