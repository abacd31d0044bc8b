"""A tap that waited in a phone across the upgrade may have been played already."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

ROWS_AT_ONCE = 2000


def receipts_for_stored_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    Receipt = apps.get_model("characters", "Receipt")

    def keyed(model: str, field: str, **conditions: object) -> Any:
        rows = apps.get_model("characters", model).objects.using(database)
        return rows.filter(key__isnull=False, **conditions).values_list("key", field)

    def receipts() -> Iterator[Any]:
        for model in ("Entry", "Item", "Skill"):
            for key, pk in keyed(model, "character"):
                yield Receipt(key=key, scope=pk, outcome_json={"character": pk})
        # `batches.run` returns a scene, and `gm_undo.undo` the party.
        for key, pk in keyed("Batch", "party", effect_json__title__code="log.undo"):
            yield Receipt(key=key, scope=pk, outcome_json={"party": pk})
        for key, pk in keyed("Batch", "party"):
            yield Receipt(key=key, scope=pk, outcome_json={"scene": pk})
        for key, pk in keyed("Party", "pk"):
            yield Receipt(key=key, outcome_json={"party": pk})
        for key, pk in keyed("Character", "party", npc=True, party__isnull=False):
            yield Receipt(key=key, scope=pk, outcome_json={"party": pk})
        for key, pk in keyed("Character", "pk", npc=False):
            yield Receipt(key=key, outcome_json={"character": pk})

    pending = receipts()
    while some := list(islice(pending, ROWS_AT_ONCE)):
        # The first receipt for a key and scope stands.
        Receipt.objects.using(database).bulk_create(some, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_receipt_expiry")]

    operations = [migrations.RunPython(receipts_for_stored_keys, migrations.RunPython.noop)]
