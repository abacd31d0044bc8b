from typing import Any

from django.conf import settings
from django.core.management.commands import check


class Command(check.Command):
    """Django's `check`, which also shows a mistyped data folder. It opens no database."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DATA_DIR.is_dir():
            self.stderr.write(f"Data folder: {settings.DATA_DIR} (missing)")
        super().handle(*args, **options)
