from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_corrections"),
    ]

    operations = [
        migrations.AddField(
            model_name="journey",
            name="leg_ids_json",
            field=models.JSONField(default=dict),
        ),
    ]
