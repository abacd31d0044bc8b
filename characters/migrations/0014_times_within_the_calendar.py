"""The first release imported any time, and PostgreSQL stored some that Python cannot read back."""

from datetime import UTC, datetime
from typing import Any

from django.db import migrations

EARLIEST, LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9998, 1, 1, tzinfo=UTC)


def bring_within(apps: Any, schema_editor: Any) -> None:
    for name in ("Entry", "Batch"):
        rows = apps.get_model("characters", name).objects.using(schema_editor.connection.alias)
        rows.filter(created__lt=EARLIEST).update(created=EARLIEST)
        rows.filter(created__gt=LATEST).update(created=LATEST)


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_caretakers_examples_and_large_totals")]

    operations = [migrations.RunPython(bring_within, migrations.RunPython.noop)]
