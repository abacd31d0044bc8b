"""Locks between processes.

SQLite's file lock works on every system, and ends with the process however that ends.
"""

import sqlite3
from pathlib import Path

from django.core.management.base import CommandError


def take(file: Path, *, refusal: str) -> sqlite3.Connection:
    """The lock is held until the connection is closed."""
    try:
        lock = sqlite3.connect(file, timeout=0)
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(refusal) from error
        raise CommandError(f"Cannot write to {file} ({error}).") from error
    return lock
