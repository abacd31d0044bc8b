from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fatigue_site.database.restoring import restore


class Command(BaseCommand):
    help = "Check a backup, and replace the database with it. The replaced one is kept."
    requires_system_checks = ()  # they would open a database that may be damaged

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="even if it fails `verify`")

    def handle(self, *args: str, file: Path, force: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        kept = restore(file, despite_faults=force)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept in {kept}")
