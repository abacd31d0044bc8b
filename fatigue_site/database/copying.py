"""Copying every row between a SQLite file and the site's database."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from fatigue_site.database import engines

FILE = "file"
ROWS_AT_ONCE = 2000


@contextmanager
def attached(file: Path) -> Iterator[None]:
    """Connect a SQLite file under the database alias `FILE`."""
    configured = connections.configure_settings({DEFAULT_DB_ALIAS: engines.sqlite_draft(file)})
    connections.settings[FILE] = configured[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def replace_rows(*, source: str, target: str) -> None:
    """All or nothing. Sessions are copied too, since a guest has no other way in."""
    numbered = list(apps.get_app_config("characters").get_models())
    models: list[type[Model]] = [*numbered, Session]
    connection = connections[target]
    # Django defers foreign keys to the commit, so the order of the tables does not matter.
    with transaction.atomic(target), connection.cursor() as cursor:
        connection.ops.execute_sql_flush(
            connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models])
        )
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(ROWS_AT_ONCE)
            while some := list(islice(rows, ROWS_AT_ONCE)):
                model._base_manager.using(target).bulk_create(some)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        # The logs name deleted rows, and Undo makes some again, so their ids must stay taken.
        for table in (model._meta.db_table for model in numbered):
            if (last := _last_id(source, table)) > _last_id(target, table):
                _set_last_id(target, table, last)


def _last_id(alias: str, table: str) -> int:
    """The highest that the table has handed out, whether or not that row is still there."""
    with connections[alias].cursor() as cursor:
        cursor.execute(
            "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            if connections[alias].vendor == "sqlite"
            else "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
            [table],
        )
        return cursor.fetchone()[0] or 0


def _set_last_id(alias: str, table: str, last: int) -> None:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
