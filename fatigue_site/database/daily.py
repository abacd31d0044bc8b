"""The day's backup: made, checked, and then the older ones thinned."""

import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from fatigue_site.database import locks, shelf
from fatigue_site.database.backups import copy_database, damage, first_broken_log
from fatigue_site.database.drafts import draft_beside, put_in_place
from fatigue_site.database.shelf import DAILY, DAILY_WITH_BROKEN_LOG, Backup

# How many days, weeks and months keep their last backup. Only those that have one count, so a
# laptop that is shut for a year loses nothing by it.
PERIODS_KEPT = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12}
LEAST_ROOM_LEFT = 20 * 2**20


def is_due() -> bool:
    today = timezone.now().date()
    return all(backup.made.date() != today for backup in shelf.dailies())


def back_up_if_due() -> Path | None:
    refusal = "Today's backup is being made already."
    with closing(locks.take(settings.DATA_DIR / "backup.lock", refusal=refusal)):
        if not is_due():
            return None
        for cut_off in shelf.folder().glob(f".{DAILY}-*.sqlite3-*/"):
            shutil.rmtree(cut_off)
        set_up = _when_database_was_set_up()
        file, fault = _make_checked_backup()
        # Earlier ones are of another database, and may be all that is left of it.
        for backup in surplus([each for each in shelf.dailies() if each.made >= set_up]):
            backup.file.unlink()
    if fault:
        raise CommandError(f"{file} was made, but has a broken log. Run `verify`. {fault}")
    shelf.trouble_note().unlink(missing_ok=True)
    return file


def _when_database_was_set_up() -> datetime:
    applied: datetime = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    return applied


def _make_checked_backup() -> tuple[Path, str | None]:
    file = shelf.kept_as(DAILY)
    _require_room(file.parent)
    with draft_beside(file) as draft:
        copy_database(draft)
        connection.close()  # checking is slow, and `restore` would take this for a server
        if cause := damage(draft):
            raise CommandError(f"The database is damaged ({cause}), so no backup was kept.")
        if fault := first_broken_log(draft):
            file = shelf.kept_as(DAILY_WITH_BROKEN_LOG)
        put_in_place(draft, file)
    return file, fault


def _require_room(folder: Path) -> None:
    """Play comes first: after the backup, the database must have room to double."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        [size] = cursor.fetchone()
    needed, free = size + max(size, LEAST_ROOM_LEFT), shutil.disk_usage(folder).free
    if free < needed:
        raise CommandError(
            f"There is no room for a backup in {folder}: "
            f"it takes {needed / 1e6:.0f} MB free, and there are {free / 1e6:.0f}."
        )


def surplus(dailies: list[Backup]) -> list[Backup]:
    """Those that are no longer needed, of a list with the oldest first."""
    # One from the future was made by a wrong clock, then or now, and must not crowd others out.
    past = [backup for backup in dailies if backup.made <= timezone.now()]
    kept = [backup for backup in past if backup.occasion == DAILY][-1:]  # the last with no fault
    for period, count in PERIODS_KEPT.items():
        last_of_each = {backup.made.strftime(period): backup for backup in past}
        kept += list(last_of_each.values())[-count:]
    return [backup for backup in past if backup not in kept]
