"""Getting the database ready for a server."""

import sqlite3

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection


def open_for_serving() -> sqlite3.Connection | None:
    """Migrates, and returns the lock that the server must hold for as long as it runs."""
    lock = _take_server_lock() if connection.vendor == "sqlite" else None
    # This connection stays open, which is how `restore` knows that a server has the file.
    call_command("migrate", verbosity=0)
    return lock


def _take_server_lock() -> sqlite3.Connection:
    """SQLite's file lock works on every system, and ends with the process however that ends."""
    lock = sqlite3.connect(settings.SERVER_LOCK, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        raise CommandError(
            f"A server is already running on {settings.DATA_DIR}, and its pages would miss this "
            "one's changes. Stop it first."
        ) from error
    return lock
