from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from fatigue_site.database.backups import back_up
from fatigue_site.database.versions import Version


class Command(BaseCommand):
    help = "Copy the database to a new file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists, and a backup overwrites nothing. Name a new file.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        if connection.vendor == "sqlite":
            Version().require_ours()
        else:
            Version().require_current()  # its rows are read through this release's models
        back_up(file)
        self.stdout.write(f"Backed up to {file}")
