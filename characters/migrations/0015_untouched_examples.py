"""Marks the first release's examples, so that those that no one has touched can be cleared."""

from datetime import timedelta
from typing import Any

from django.db import migrations, models

# What that release's example left in `version`. Every later change has raised it.
EXAMPLE_VERSIONS = {"columns": 42, "runequest": 14}


def mark_untouched_examples(apps: Any, schema_editor: Any) -> None:
    """Only the example made a guest and a party in one request."""
    parties = apps.get_model("characters", "Party").objects.using(schema_editor.connection.alias)
    for system_key, version in EXAMPLE_VERSIONS.items():
        parties.filter(
            system_key=system_key,
            version=version,
            gm__password__startswith="!",
            created__lt=models.F("gm__created") + timedelta(seconds=5),
        ).update(example_version=version)


class Migration(migrations.Migration):
    dependencies = [("characters", "0014_times_within_the_calendar")]

    operations = [migrations.RunPython(mark_untouched_examples, migrations.RunPython.noop)]
