"""Databases and export files that the release itself wrote. `tests.release.recording` made them.

Never edit them, or write them with later code: they stand for the data that people already have.
"""

import json
from pathlib import Path

STORED = Path(__file__).parent
STALE_DAYS = STORED / "stale_days"  # a second set of the same files
PAST_LIMITS = STORED / "past_limits"  # a SQLite database, and one export file
SQLITE_FILE = "sqlite.sqlite3.gz"
POSTGRESQL_FILE = "postgresql.sql.gz"

# For these databases alone.
PASSWORD = "a long march"
SECRET_KEY = "signs-the-sessions-in-the-databases-that-the-release-wrote-for-tests"


def reported_figures(folder=STORED) -> dict:
    """What `figures.of_everything` gave in the release."""
    return json.loads((folder / "figures.json").read_text("utf-8"))
