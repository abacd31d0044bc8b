"""Writing a copy of the database so that it is private, and appears only when it is whole."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandError
from django.db import Error as DatabaseFault

_FAILED_WRITES = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC")


@contextmanager
def draft_beside(file: Path) -> Iterator[Path]:
    """In a hidden folder, whose name begins with the file's."""
    try:
        with tempfile.TemporaryDirectory(prefix=f".{file.name}-", dir=file.parent) as folder:
            draft = Path(folder, file.name)
            draft.touch(0o600)  # it will hold password hashes and sessions
            yield draft
    except OSError as error:
        raise CommandError(f"Cannot write a copy in {file.parent}: {error.strerror}.") from error
    except (sqlite3.Error, DatabaseFault) as error:
        cause = error.__cause__ or error  # Django wraps SQLite's errors
        if getattr(cause, "sqlite_errorname", "") not in _FAILED_WRITES:
            raise
        raise CommandError(f"There is no room for a copy in {file.parent} ({error}).") from error


def put_in_place(draft: Path, file: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
