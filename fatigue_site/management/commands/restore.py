from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from fatigue_site.database import shelf
from fatigue_site.database.restoring import restore

ROW = "{:<20} {:>10}  {:<24}  {}"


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
        is_folder_new = not settings.DATA_DIR.is_dir()
        kept = restore(file, force=force)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept in {kept}")
        if is_folder_new:
            self.stdout.flush()  # so that this comes last in a log of both
            self.stderr.write(
                f"This made a new data folder, {settings.DATA_DIR}. If your site has another, "
                "check FATIGUE_DATA_DIR and restore again."
            )

    def list_backups(self) -> None:
        if backups := shelf.everything():
            self.stdout.write(ROW.format("Made (oldest first)", "Size", "Kind", "File"))
            for backup in backups:
                self.stdout.write(_row(backup))
            self.stdout.write("To restore one, stop the server and run: fatigue-sheet restore FILE")
        elif not settings.DATA_DIR.is_dir():
            self.stdout.write(
                f"The data folder is missing, so there are no backups in {settings.DATA_DIR}. "
                "Check FATIGUE_DATA_DIR."
            )
        else:
            self.stdout.write(f"There are no backups in {shelf.folder()}")
        if shelf.trouble_note().exists():
            cause = shelf.trouble_note().read_text("utf-8").strip()
            self.stderr.write(f"The last daily backup went wrong. {cause}")


def _row(backup: shelf.Backup) -> str:
    occasion = shelf.OCCASIONS[backup.occasion] if backup.occasion else "made by hand"
    size = f"{backup.file.stat().st_size / 1e6:.1f} MB"
    return ROW.format(f"{backup.made:%Y-%m-%d %H:%M} UTC", size, occasion, backup.file)
