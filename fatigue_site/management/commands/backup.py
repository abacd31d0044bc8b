import os
import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from fatigue_site.database import shelf
from fatigue_site.database.backups import back_up
from fatigue_site.database.daily import back_up_if_due
from fatigue_site.database.opening import open_existing


class Command(BaseCommand):
    help = "Copy the database to a new file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("file", nargs="?", type=Path, metavar="FILE")
        target.add_argument(
            "--daily",
            action="store_true",
            help="make today's backup if there is none, and thin the older ones, as `serve` does",
        )

    def handle(self, *args: str, file: Path | None, **options: Any) -> None:
        made = _to(file) if file else _daily()
        self.stdout.write(f"Backed up to {made}" if made else "Today's backup is made already.")


def _to(file: Path) -> Path:
    if file.exists():
        raise CommandError(f"{file} exists, and a backup overwrites nothing. Name a new file.")
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}.")
    if (named := shelf.named_by_the_site(file)) and named.is_daily:
        raise CommandError(f"{file.name} would be thinned away as a daily one. Name another file.")
    # PostgreSQL's rows are read through this release's models.
    open_existing(any_version=connection.vendor == "sqlite")
    back_up(file)
    return file


def _daily() -> Path | None:
    open_existing()
    # It is stopped with the server. As an exception, that removes the half-made copy.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if sys.platform != "win32":
        os.nice(10)  # taps come first
    return back_up_if_due()
