"""Putting a backup in the database's place."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, connection

from characters.live.relay import LISTENER
from characters.services.verifying import faults
from fatigue_site.database.backups import back_up, draft_beside, kept_as, put_in_place
from fatigue_site.database.copying import FILE, attached, replace_rows
from fatigue_site.database.versions import Version


def restore(file: Path, *, despite_faults: bool) -> Path | None:
    """Returns where the replaced database is kept, if there was one."""
    with draft_beside(Path(settings.DATA_DIR, "restored.sqlite3")) as draft:
        _copy_if_whole(file, draft)
        with attached(draft):
            version = Version(FILE)
            if not version.is_ours:
                raise CommandError(f"{file} is not a backup of Fatigue Sheet. Nothing was changed.")
            version.refuse_newer(str(file))
            call_command("migrate", database=FILE, verbosity=0)
            if not despite_faults and (fault := next(faults(FILE), None)):
                raise CommandError(f"{file} has a broken log; --force takes it anyway. {fault}")
        return _into_sqlite(draft) if connection.vendor == "sqlite" else _into_postgresql(draft)


def _copy_if_whole(file: Path, draft: Path) -> None:
    # SQLite makes the copy, so that a database's write-ahead log is included.
    try:
        with (
            closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)
            if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its pages do not agree")
            if copy.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.DatabaseError("rows are missing")
    except sqlite3.DatabaseError as error:
        raise CommandError(
            f"{file} is damaged, or is not a backup ({error}). Nothing was changed."
        ) from error


def _into_sqlite(draft: Path) -> Path | None:
    database, kept = Path(connection.settings_dict["NAME"]), None
    if database.exists():
        if _is_open_elsewhere(database):
            raise _in_use()
        # As plain files, since the reason for restoring may be that SQLite cannot read them.
        shutil.copy(database, kept := kept_as("restore"))
    for suffix in ("-wal", "-shm"):
        if (beside := Path(f"{database}{suffix}")).exists():
            beside.replace(f"{kept or kept_as('restore')}{suffix}")
    put_in_place(draft, database)
    return kept


def _is_open_elsewhere(database: Path) -> bool:
    connection.close()
    try:
        with closing(sqlite3.connect(database, timeout=0)) as probe:
            # In WAL mode, even an idle connection holds a lock that this one conflicts with.
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _into_postgresql(draft: Path) -> Path | None:
    version = Version()
    version.refuse_newer()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = %s",
            [LISTENER],
        )
        if cursor.fetchone():
            raise _in_use()
    call_command("migrate", verbosity=0)
    kept = kept_as("restore") if version.is_ours else None
    if kept:
        back_up(kept)
    with attached(draft):
        replace_rows(source=FILE, target=DEFAULT_DB_ALIAS)
    return kept


def _in_use() -> CommandError:
    return CommandError("The server is running on this database. Stop it first.")
