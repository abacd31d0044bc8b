"""Putting a backup in the database's place."""

import shutil
import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db import Error as DatabaseFault
from django.utils import timezone

from characters.live.relay import LISTENER
from characters.services.integrity import UNREADABLE
from fatigue_site.data_folder import make_data_folder, make_private
from fatigue_site.database import locks
from fatigue_site.database.announcing import announce
from fatigue_site.database.backups import back_up, damage, first_broken_log
from fatigue_site.database.copying import FILE, attached, replace_rows
from fatigue_site.database.drafts import draft_beside, put_in_place
from fatigue_site.database.shelf import kept_as
from fatigue_site.database.versions import Version

IN_USE = "The server is running on this database. Stop it first."


def restore(file: Path, *, force: bool) -> str | None:
    """Returns where the replaced database is kept, if there was one."""
    make_data_folder()
    on_sqlite = connection.vendor == "sqlite"
    with closing(locks.take(settings.SERVER_LOCK, refusal=IN_USE)) if on_sqlite else nullcontext():
        announce(is_restoring=True)
        with draft_beside(Path(settings.DATA_DIR, "restored.sqlite3")) as draft:
            _copy_if_whole(file, draft)
            _bring_up_to_date(file, draft)
            if not force and (fault := first_broken_log(draft)):
                raise CommandError(f"{file} has a broken log; --force takes it anyway. {fault}")
            return _into_sqlite(draft) if on_sqlite else _into_postgresql(draft, force=force)


def _copy_if_whole(file: Path, draft: Path) -> None:
    # SQLite makes the copy, so that a database's write-ahead log is included.
    try:
        with (
            closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute("PRAGMA journal_mode=OFF")
            source.backup(copy)
        cause = damage(draft)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_CANTOPEN"):
            raise CommandError(f"{file} cannot be opened. May this user read it?") from error
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise  # no fault of the file's
        cause = str(error)
    if cause:
        raise CommandError(f"{file} is damaged, or is not a backup ({cause}). Nothing was changed.")


def _bring_up_to_date(file: Path, draft: Path) -> None:
    with attached(draft):
        version = Version(FILE)
        if not version.is_ours:
            raise CommandError(f"{file} is not a backup of Fatigue Sheet. Nothing was changed.")
        version.refuse_newer(str(file))
        call_command("migrate", database=FILE, verbosity=0)


def _into_sqlite(draft: Path) -> str | None:
    database = Path(connection.settings_dict["NAME"])
    if database.exists() and _is_open_elsewhere(database):
        raise CommandError(IN_USE)
    # Moved, since the reason for restoring may be that they cannot be read, or that room is short.
    kept = kept_as("before-restore")
    for suffix in ("-wal", ""):
        if (file := Path(f"{database}{suffix}")).exists():
            make_private(file)
            shutil.move(file, f"{kept}{suffix}")
    Path(f"{database}-shm").unlink(missing_ok=True)
    put_in_place(draft, database)
    return str(kept) if kept.exists() else None


def _is_open_elsewhere(database: Path) -> bool:
    """By a server other than `serve`, which takes no server lock."""
    connection.close()
    try:
        with closing(sqlite3.connect(database, timeout=0)) as probe:
            # In WAL mode, even an idle connection holds a lock that this one conflicts with.
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _into_postgresql(draft: Path, *, force: bool) -> str | None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = %s",
            [LISTENER],
        )
        if cursor.fetchone():
            raise CommandError(IN_USE)
    try:
        kept = _migrate_and_back_up()
    except (CommandError, DatabaseFault, *UNREADABLE) as error:
        if not force:
            raise CommandError(
                "No copy can be kept of the database that would be replaced; --force sets its "
                f"tables aside instead. {' '.join(str(error).split())}"
            ) from error
        with transaction.atomic():
            schema = _set_tables_aside()
            call_command("migrate", verbosity=0)
            with connection.cursor() as cursor:
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # migrating made some immediate
            _fill_from(draft)
        return f"PostgreSQL, since it could not be copied, as the schema {schema}"
    _fill_from(draft)
    return kept


def _migrate_and_back_up() -> str | None:
    is_ours = Version().is_ours
    call_command("migrate", verbosity=0)  # its rows are read through this release's models
    if not is_ours:
        return None
    back_up(kept := kept_as("before-restore"))
    return str(kept)


def _set_tables_aside() -> str:
    """Moves them to a new schema, which reads no row and takes no room."""
    schema = f"before_restore_{timezone.now():%Y%m%d_%H%M%S}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {schema}")
        for table in connection.introspection.table_names(cursor):
            if table.startswith(("characters_", "auth_", "django_")):
                name = connection.ops.quote_name(table)
                cursor.execute(f"ALTER TABLE {name} SET SCHEMA {schema}")
    return schema


def _fill_from(draft: Path) -> None:
    with attached(draft):
        replace_rows(source=FILE, target=DEFAULT_DB_ALIAS)
