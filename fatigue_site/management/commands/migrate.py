from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection

from characters.services import stale_days
from fatigue_site.database.backups import back_up
from fatigue_site.database.opening import open_or_create
from fatigue_site.database.shelf import kept_as
from fatigue_site.database.versions import Version


class Command(migrate.Command):
    """Django's `migrate`. It first refuses a newer database, or backs up an older SQLite one."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if options["database"] == DEFAULT_DB_ALIAS:
            open_or_create()  # before Django's checks, which connect
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        is_the_sites = options["database"] == DEFAULT_DB_ALIAS
        only_looks = options["plan"] or options["check_unapplied"]
        if is_the_sites:
            version = Version()
            version.refuse_newer()
            changes = (version.is_behind or options["migration_name"]) and not only_looks
            if changes and version.is_ours and connection.vendor == "sqlite":
                back_up(kept := kept_as("before-upgrade"))
                self.stdout.write(f"The database as it was is kept in {kept}")
        super().handle(*args, **options)
        # This plays a step by the rules, which a migration's frozen models cannot do.
        if is_the_sites and not only_looks and not Version().is_behind:
            stale_days.bring_all_up_to_date()
