"""Compares a database's applied migrations with this release's."""

from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader


class Version:
    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        connection = connections[alias]
        if connection.vendor == "postgresql":
            import psycopg  # not for SQLite, since it needs a library that a machine may lack

            # The pool would report only that it timed out, and not why.
            with connection.wrap_database_errors:
                psycopg.connect(**connection.get_connection_params()).close()
        loader = MigrationLoader(connection)
        applied, known = set(loader.applied_migrations), set(loader.disk_migrations)
        self.is_ours = any(app == "characters" for app, _ in applied)
        self.is_behind = bool(known - applied)
        self.unknown = sorted(applied - known)

    def refuse_newer(self, subject: str = "The database") -> None:
        if self.unknown:
            raise CommandError(
                f"{subject} is from a newer version of Fatigue Sheet "
                f"(it has {'.'.join(self.unknown[0])}). Upgrade first. Nothing was changed."
            )
