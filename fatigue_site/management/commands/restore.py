from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fatigue_site.database import shelf
from fatigue_site.database.restoring import restore


class Command(BaseCommand):
    help = (
        "Check a backup, and replace the database with it. The replaced one is kept. "
        "With no FILE, list the backups."
    )
    requires_system_checks = ()  # they would open a database that may be damaged

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
        parser.add_argument(
            "--force",
            action="store_true",
            help="even if it fails `verify`, or the database that it replaces cannot be copied",
        )

    def handle(self, *args: str, file: Path | None, force: bool, **options: Any) -> None:
        if file is None:
            self.list_backups()
            return
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        kept = restore(file, force=force)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept in {kept}")

    def list_backups(self) -> None:
        backups = shelf.everything()
        for backup in backups:
            occasion = shelf.OCCASIONS[backup.occasion] if backup.occasion else "made by hand"
            size = f"{backup.file.stat().st_size / 1e6:.1f} MB"
            self.stdout.write(
                f"{backup.made:%Y-%m-%d %H:%M} UTC {size:>10}  {occasion:24}  {backup.file}"
            )
        if not backups:
            self.stdout.write(f"There are no backups in {shelf.folder()}")
        if shelf.trouble_note().exists():
            cause = shelf.trouble_note().read_text("utf-8").strip()
            self.stderr.write(f"The last daily backup went wrong. {cause}")
