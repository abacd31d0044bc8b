"""A backup is one SQLite file, whichever database it came from."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection
from django.db import Error as DatabaseFault

from characters.services.integrity import UNREADABLE
from characters.services.snapshots import snapshot
from characters.services.verifying import faults
from fatigue_site.database.copying import FILE, attached, replace_rows
from fatigue_site.database.drafts import draft_beside, put_in_place


def back_up(file: Path) -> None:
    with draft_beside(file) as draft:
        copy_database(draft)
        put_in_place(draft, file)


def copy_database(draft: Path) -> None:
    """As it is at one instant. This only reads, so no tap waits for it."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
        return
    with attached(draft):
        call_command("migrate", database=FILE, verbosity=0)
        with snapshot():
            replace_rows(source=DEFAULT_DB_ALIAS, target=FILE)


def damage(copy: Path) -> str | None:
    """What is wrong with the file as a whole. Such a file cannot be restored."""
    with closing(sqlite3.connect(copy)) as database:
        if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            return "its pages do not agree"
        if database.execute("PRAGMA foreign_key_check").fetchone():
            return "rows are missing"
    return None


def first_broken_log(copy: Path) -> str | None:
    """Such a fault is one table's, and all the others can still be restored from the file."""
    with attached(copy):
        try:
            return next(faults(FILE), None)
        except (DatabaseFault, *UNREADABLE) as error:
            return f"A row cannot be read: {error}"
