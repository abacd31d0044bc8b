"""How a command opens the database. Each way says which database it is."""

import sqlite3
import threading
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection

from fatigue_site import housekeeping
from fatigue_site.data_folder import make_data_folder, make_private
from fatigue_site.database import locks, rescuing, shelf
from fatigue_site.database.announcing import ADVICE, address, announce, is_new, way_to_backups
from fatigue_site.database.versions import Version
from fatigue_site.database.watching import Watch, WatchedConnection


def open_existing(*, any_version: bool = False) -> None:
    """Makes no folder and no database."""
    if is_new():
        otherwise = way_to_backups() or "For a new site, run `serve` to set it up."
        raise CommandError(f"The database {address()} is empty or missing: {ADVICE}. {otherwise}")
    announce()
    if not any_version:
        version = Version()
        version.refuse_newer()
        if version.is_behind:
            raise CommandError("The database is from an older version. Start the site once first.")


def open_or_create() -> None:
    make_data_folder()
    announce()
    if connection.vendor == "sqlite":
        database = Path(address())
        if not database.exists():
            _take_server_lock().close()  # a server may still have the one that was deleted
            database.touch(0o600)  # SQLite gives its other files the same mode
        for file in database.parent.glob(f"{database.name}*"):
            make_private(file)
    for file in shelf.folder().glob("before-restore-*"):
        make_private(file)


def open_for_serving() -> sqlite3.Connection | None:
    """Migrates, and starts looking after the database. The server must hold on to the result."""
    open_or_create()
    lock = _take_server_lock() if connection.vendor == "sqlite" else None
    call_command("migrate", verbosity=0)
    if lock:
        watch = WatchedConnection.watch = Watch(Path(address()))
        threading.Thread(target=rescuing.stand_by, args=[watch], daemon=True).start()
    housekeeping.start()
    return lock


def _take_server_lock() -> sqlite3.Connection:
    refusal = (
        f"A server is already running on {settings.DATA_DIR}, and its pages would miss this "
        "one's changes. Stop it first."
    )
    return locks.take(settings.SERVER_LOCK, refusal=refusal)
