"""Saving a SQLite database that was deleted under the server, which still has it open."""

import logging
import sqlite3
import time
from contextlib import ExitStack, closing

from django.conf import settings
from django.core.management.base import CommandError

from fatigue_site.database import locks
from fatigue_site.database.drafts import draft_beside, put_in_place
from fatigue_site.database.shelf import kept_as
from fatigue_site.database.watching import Watch

LOOK_EVERY = 0.5  # seconds, since stopping the server ends the chance
RETRY_AFTER = 60

logger = logging.getLogger(__name__)


def stand_by(watch: Watch) -> None:
    """Runs for as long as the server does."""
    while True:
        time.sleep(LOOK_EVERY)
        try:
            if watch.is_gone():
                _while_gone(watch)
            elif watch.is_overwritten():
                _while_overwritten(watch)
        except (CommandError, OSError, sqlite3.Error) as error:
            logger.error("%s is gone, and could not be saved yet: %s", watch.database, error)
            time.sleep(RETRY_AFTER)


def _while_gone(watch: Watch) -> None:
    with ExitStack() as held:
        settings.DATA_DIR.mkdir(mode=0o700, exist_ok=True)
        if not settings.SERVER_LOCK.exists():  # it went too, and `restore` must still refuse
            held.enter_context(closing(locks.take(settings.SERVER_LOCK, refusal="It is in use.")))
        _rescue(watch)
        while watch.is_gone():  # a file that was moved can be moved back
            time.sleep(LOOK_EVERY)
        watch.rescued = None


def _while_overwritten(watch: Watch) -> None:
    """Nothing is left to save."""
    logger.error(watch.advice())
    while watch.is_overwritten():
        time.sleep(LOOK_EVERY)


def _rescue(watch: Watch) -> None:
    # SQLite would otherwise play the log that is left into whatever file takes the name.
    watch.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    with draft_beside(file := kept_as("rescued")) as draft:
        watch.connection.execute("VACUUM INTO ?", [str(draft)])
        put_in_place(draft, file)
    watch.rescued = file
    logger.error(watch.advice())
