"""Django's settings for each of the two databases."""

from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from fatigue_site.database.watching import WatchedConnection


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a reader fails at once if another writer got in first.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL puts a tap on the disk before the player is told that it counted.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "factory": WatchedConnection,
        },
    }


def sqlite_draft(file: Path) -> dict[str, Any]:
    """For a copy that is being made or checked, and is thrown away if that is cut off."""
    # A write-ahead log would need as much room again, and be a second file to whoever reads it.
    options = {"init_command": "PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF"}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}


def postgresql(url: str, *, connections: int) -> dict[str, Any]:
    # The message leaves the value out, since it may hold a password.
    misspelt = ImproperlyConfigured("DATABASE_URL must be like 'postgresql://user:pass@host/name'.")
    try:
        database = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError as error:
        raise misspelt from error
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise misspelt
    given: Any = database.get("OPTIONS", {})
    options = {
        "connect_timeout": 5,
        "keepalives_idle": 30,  # or a listener could wait for hours on a dead connection
        "keepalives_interval": 5,
        "application_name": "fatigue-sheet",
        **given,
        # By default the pool retries ever more slowly, and so would be slow to notice a restart.
        "pool": {"min_size": 1, "max_size": connections, "timeout": 5, "reconnect_timeout": 2},
    }
    return database | {"OPTIONS": options}
