"""Saying which database a command works on, so that no one trusts a backup of the wrong one."""

import sys
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection

from characters.models import User
from fatigue_site.database import shelf
from fatigue_site.database.versions import Version

ADVICE = "check FATIGUE_DATA_DIR and DATABASE_URL"

_has_announced = False


def announce(*, is_restoring: bool = False) -> None:
    """Once, though one command may call another. On stderr, since programs read what it prints."""
    global _has_announced
    if _has_announced:
        return
    _has_announced = True
    state, way_back = _state(), None
    if not is_restoring:  # whoever restores expects no campaigns in it yet
        if state == "new" or (state == "existing" and not _has_users()):
            way_back = way_to_backups()
        if state == "new":
            state = f"new; if you expected your campaigns, {ADVICE}"
    if not settings.DATA_DIR.is_dir():
        print(f"Data folder: {settings.DATA_DIR} (missing)", file=sys.stderr)
    print(f"Database: {address()} ({state})", file=sys.stderr)
    if way_back:
        print(f"Backups: this database is empty. {way_back}", file=sys.stderr)
    if shelf.trouble_note().exists():
        print(
            f"Backups: the last daily one went wrong: see {shelf.trouble_note()}", file=sys.stderr
        )


def way_to_backups() -> str | None:
    """For a host whose database is missing or empty. None if there is nothing to restore."""
    if not (backups := shelf.everything()):
        return None
    return (
        "If your campaigns are lost, `fatigue-sheet restore` lists the backups that can bring "
        f"them back. The newest is {backups[-1].file}"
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


def _has_users() -> bool:
    """Not through the usual manager, which reads a column that an older database lacks."""
    return User._base_manager.exists()


def _state() -> str:
    try:
        return "new" if is_new() else "existing"
    except DatabaseFault:
        if connection.vendor == "postgresql" and connection.connection is None:
            raise  # it does not answer, and the error says where it was looked for
        return "unreadable"  # which is what `restore` is for
