"""Noticing that the SQLite file has been deleted or replaced under the server.

SQLite goes on writing to the file that it opened, so taps would be acknowledged and then lost.
"""

import sqlite3
import threading
from pathlib import Path
from typing import Any

# The format, the page size and the journal mode, in which a backup differs from a database in use.
HEADER_SIZE = 20


class FileLost(sqlite3.OperationalError):
    pass


class Watch:
    """The database and its write-ahead log, as they were when the server opened them."""

    def __init__(self, database: Path) -> None:
        self.database, self._log = database, Path(f"{database}-wal")
        self.rescued: Path | None = None  # the copy of what it held, while it is gone
        # Once it has read, a connection keeps both files open, and so readable without a name.
        self.connection = sqlite3.connect(database, check_same_thread=False)
        self.connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        # Never closed, since that would release all of this process's locks on the file.
        self._file, self._reading = database.open("rb", buffering=0), threading.Lock()
        self._identities, self._header = self._read_identities(), self._read_header()

    def is_gone(self) -> bool:
        """Deleted, or moved from its place."""
        try:
            return self._read_identities() != self._identities
        except FileNotFoundError:
            return True

    def is_overwritten(self) -> bool:
        return self._read_header() != self._header

    def advice(self) -> str:
        lost = f"{self.database} was deleted or replaced, so no more taps are taken."
        if self.rescued:
            return (
                f"{lost} All that it held is saved. "
                f"Stop the server, and run: fatigue-sheet restore {self.rescued}"
            )
        if self.is_gone():
            return f"{lost} Keep the server running until it has saved what the file held."
        return f"{lost} Stop the server, and run `fatigue-sheet restore`."

    def _read_identities(self) -> list[tuple[int, int]]:
        files = (self.database.stat(), self._log.stat())
        return [(file.st_dev, file.st_ino) for file in files]

    def _read_header(self) -> bytes:
        with self._reading:
            self._file.seek(0)
            return self._file.read(HEADER_SIZE)


class WatchedConnection(sqlite3.Connection):
    """Django's connections. While the file is lost, none opens, begins anything, or commits."""

    watch: Watch | None = None  # set by the server

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._refuse_lost_file()
        super().__init__(*args, **kwargs)

    def cursor(self, *args: Any, **kwargs: Any) -> Any:
        if not self.in_transaction:  # a look at the files for each of a tap's statements adds up
            self._refuse_lost_file()
        return super().cursor(*args, **kwargs)

    def commit(self) -> None:
        self._refuse_lost_file()
        super().commit()

    @classmethod
    def _refuse_lost_file(cls) -> None:
        if cls.watch and (cls.watch.is_gone() or cls.watch.is_overwritten()):
            raise FileLost(cls.watch.advice())
