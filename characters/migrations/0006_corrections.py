from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_receipts_for_stored_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="edit_json",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="late",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="place",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="redoes",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="replay_json",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("step", "Step"),
                    ("undo", "Undo"),
                    ("party", "Party"),
                    ("edit", "Edit"),
                    ("cancel", "Cancel"),
                    ("note", "Note"),
                ],
                max_length=10,
            ),
        ),
    ]
