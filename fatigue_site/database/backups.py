"""A backup is one SQLite file, whichever database it came from."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils import timezone

from fatigue_site.database.copying import FILE, attached, replace_rows


def back_up(file: Path) -> None:
    """The file is the database at one instant, and appears only when it is whole."""
    with draft_beside(file) as draft:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with attached(draft):
                call_command("migrate", database=FILE, verbosity=0)
                with transaction.atomic(), connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    replace_rows(source=DEFAULT_DB_ALIAS, target=FILE)
                with connections[FILE].cursor() as cursor:
                    # In WAL mode, even reading the backup would write files beside it.
                    cursor.execute("PRAGMA journal_mode=DELETE")
        put_in_place(draft, file)


def kept_as(occasion: str) -> Path:
    """The path for an automatic backup."""
    folder = Path(settings.DATA_DIR, "backups")
    folder.mkdir(exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


@contextmanager
def draft_beside(file: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(0o600)  # it will hold password hashes and sessions
        yield draft


def put_in_place(draft: Path, file: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
