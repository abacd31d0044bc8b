from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0010_companions_and_habits"),
    ]

    operations = [
        migrations.AddField(
            model_name="party",
            name="gm_note",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="party",
            name="note",
            field=models.TextField(blank=True),
        ),
    ]
