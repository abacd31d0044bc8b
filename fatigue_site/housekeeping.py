"""What the server does at its start and once a day: a backup, and clearing away what is unused.

It runs in the process of `serve` itself, and so only once however many workers there are.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from characters.models import User
from characters.services.clearing import clear_away
from fatigue_site import environment
from fatigue_site.database import daily, shelf

LOOK_EVERY = 60  # seconds. One long sleep would not count the time that a laptop's lid is shut.
RETRY_AFTER = timedelta(hours=1)
# The exit statuses after Ctrl-C or `systemctl stop`, which reach the backup's process too.
STOPPED_WITH_THE_SERVER = (
    -signal.SIGINT,
    -signal.SIGTERM,
    128 + signal.SIGINT,
    128 + signal.SIGTERM,
)

logger = logging.getLogger(__name__)


class BackupFailed(Exception):
    pass


@dataclass
class Chore:
    """Done once on each day, by UTC. `work` returns False if there is nothing to do yet."""

    name: str
    work: Callable[[], bool]
    done_on: date | None = None
    failed_at: datetime | None = None

    def do_if_due(self, now: datetime) -> None:
        has_just_failed = self.failed_at and abs(now - self.failed_at) < RETRY_AFTER
        if self.done_on == now.date() or has_just_failed:
            return
        try:
            if self.work():
                self.done_on = now.date()
        except Exception as error:  # whatever it is, the thread must live to try again
            self.failed_at = now
            is_explained = isinstance(error, BackupFailed)
            logger.error("%s went wrong: %s", self.name, error, exc_info=not is_explained)


def start() -> None:
    # The backup comes first, so that it holds whatever is then cleared away.
    backs_up = environment.switch("FATIGUE_DAILY_BACKUP", default=True)
    chores = [Chore("The daily backup", _back_up)] if backs_up else []
    chores.append(Chore("Clearing away", _clear_away))
    threading.Thread(target=_keep_house, args=[chores], name="housekeeping", daemon=True).start()


def _keep_house(chores: list[Chore]) -> None:
    while True:
        for chore in chores:
            chore.do_if_due(timezone.now())
        connection.close()
        time.sleep(LOOK_EVERY)


def _clear_away() -> bool:
    clear_away()
    return True


def _back_up() -> bool:
    if not User.objects.exists():
        return False  # a copy of nothing would take the place of the day's backup
    if daily.is_due():
        _run_backup_command()
    return not daily.is_due()


def _run_backup_command() -> None:
    """In a process of its own, since reading every log takes time and memory that taps need."""
    result = subprocess.run(
        [sys.executable, "-m", "fatigue_site", "backup", "--daily"],
        cwd=settings.BASE_DIR,
        env=os.environ | {"FATIGUE_DATA_DIR": str(settings.DATA_DIR), "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode in (0, *STOPPED_WITH_THE_SERVER):
        return
    cause = result.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
    if result.returncode != 1:
        cause = f"It was stopped, with the status {result.returncode}."
    with suppress(OSError):  # the disk may be full
        shelf.folder().mkdir(mode=0o700, exist_ok=True)
        shelf.trouble_note().write_text(f"{timezone.now():%Y-%m-%d %H:%M} UTC: {cause}\n", "utf-8")
    raise BackupFailed(cause)
