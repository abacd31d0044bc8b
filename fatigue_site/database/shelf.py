"""The folder `backups/`: what its files are called, and what is there."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

DAILY, DAILY_WITH_BROKEN_LOG = "daily", "daily-with-broken-log"
OCCASIONS = {
    DAILY: "daily",
    DAILY_WITH_BROKEN_LOG: "daily, with a broken log",
    "before-upgrade": "before an upgrade",
    "before-restore": "before a restore",
    "rescued": "rescued when deleted",
}
_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(rf"({'|'.join(OCCASIONS)})-(\d{{8}}-\d{{6}}-\d{{6}})\.sqlite3")


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    file: Path
    occasion: str | None  # None if a person made it

    @property
    def is_daily(self) -> bool:
        return self.occasion in (DAILY, DAILY_WITH_BROKEN_LOG)


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept_as(occasion: str) -> Path:
    """The path for a backup that the site makes by itself."""
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{occasion}-{timezone.now():{_TIME}}.sqlite3"


def named_by_the_site(file: Path) -> Backup | None:
    if name := _NAME.fullmatch(file.name):
        with suppress(ValueError):
            return Backup(datetime.strptime(name[2], _TIME).replace(tzinfo=UTC), file, name[1])
    return None


def dailies() -> list[Backup]:
    """The oldest first."""
    named = map(named_by_the_site, folder().glob("*.sqlite3"))
    return sorted(backup for backup in named if backup and backup.is_daily)


def everything() -> list[Backup]:
    """The oldest first, with those that people have put here or in the data folder."""
    files = {*folder().glob("*.sqlite3"), *settings.DATA_DIR.glob("*.sqlite3")}
    files.discard(settings.DATA_DIR / "fatigue.sqlite3")
    return sorted(
        named_by_the_site(file)
        or Backup(datetime.fromtimestamp(file.stat().st_mtime, UTC), file, None)
        for file in files
        if file.is_file()
    )


def trouble_note() -> Path:
    """It is there from when a daily backup goes wrong until one goes well, and says why."""
    return folder() / "TROUBLE.txt"
