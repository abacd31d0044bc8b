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
    models: list[type[Model]] = [*apps.get_app_config("characters").get_models(), Session]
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
