from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection

from fatigue_site.database.backups import back_up, kept_as
from fatigue_site.database.versions import Version


class Command(migrate.Command):
    """Django's `migrate`, after refusing a newer database or backing up an older SQLite one."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["database"] == DEFAULT_DB_ALIAS:
            version = Version()
            version.refuse_newer()
            only_looks = options["plan"] or options["check_unapplied"]
            changes = (version.is_behind or options["migration_name"]) and not only_looks
            if changes and version.is_ours and connection.vendor == "sqlite":
                back_up(kept := kept_as("upgrade"))
                self.stdout.write(f"The database as it was is kept in {kept}")
        super().handle(*args, **options)
