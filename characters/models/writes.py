"""The writes of a tap, as plain SQL. The ORM's own take several times as long to build.

They send no signals, and fill in no automatic fields.
"""

from collections.abc import Sequence

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

ROWS_AT_ONCE = 500  # SQLite takes 32,766 values in a statement


def insert(rows: Sequence[Model]) -> None:
    """`bulk_create`, for rows of one model."""
    for start in range(0, len(rows), ROWS_AT_ONCE):
        _insert(rows[start : start + ROWS_AT_ONCE])


def _insert(rows: Sequence[Model]) -> None:
    database, table = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in table.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    values = [f.get_db_prep_save(getattr(row, f.attname), database) for row in rows for f in fields]
    with database.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table.db_table} ({columns}) VALUES {blanks} RETURNING id", values
        )
        # Ids rise from row to row, but SQLite may return them in any order.
        for row, (pk,) in zip(rows, sorted(cursor.fetchall()), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def save_numbers(rows: Sequence[Model], *columns: str) -> None:
    """`save(update_fields=…)` for whole-number columns, with one statement for all the rows."""
    if not rows:
        return
    changes = ", ".join(f'"{column}" = %s' for column in columns)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(
            f"UPDATE {rows[0]._meta.db_table} SET {changes} WHERE id = %s",
            [[getattr(row, column) for column in (*columns, "pk")] for row in rows],
        )
