"""Saying which database a command works on, so that no one trusts a backup of the wrong one."""

import sys
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection

from fatigue_site.database import shelf
from fatigue_site.database.versions import Version

ADVICE = "check FATIGUE_DATA_DIR and DATABASE_URL"


@cache  # once, though one command may call another
def announce() -> None:
    """On stderr, since programs read what a command prints."""
    state = _state()
    if not settings.DATA_DIR.is_dir():
        print(f"Data folder: {settings.DATA_DIR} (missing)", file=sys.stderr)
    print(f"Database: {address()} ({state})", file=sys.stderr)
    if shelf.trouble_note().exists():
        print(
            f"Backups: the last daily one went wrong: see {shelf.trouble_note()}", file=sys.stderr
        )


def is_new() -> bool:
    # Connecting would make the file.
    if connection.vendor == "sqlite" and not Path(address()).exists():
        return True
    return not Version().is_ours


def address() -> str:
    """For PostgreSQL, what the connection says, which has no password however the URL is spelt."""
    if connection.vendor == "sqlite":
        return str(connection.settings_dict["NAME"])
    connection.ensure_connection()
    server = connection.connection.info
    return f"{server.dbname} on PostgreSQL at {server.host}:{server.port}"


def _state() -> str:
    try:
        return f"new; if you expected your campaigns, {ADVICE}" if is_new() else "existing"
    except DatabaseFault:
        if connection.vendor == "postgresql" and connection.connection is None:
            raise  # it does not answer, and the error says where it was looked for
        return "unreadable"  # which is what `restore` is for
