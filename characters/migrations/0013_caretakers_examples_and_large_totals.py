from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0012_roles_pile_and_gifts"),
    ]

    operations = [
        migrations.AddField(
            model_name="party",
            name="example_version",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="last_at_work",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="plays_only",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="entry",
            name="penalty",
            field=models.BigIntegerField(),
        ),
        migrations.AlterField(
            model_name="entry",
            name="total",
            field=models.BigIntegerField(),
        ),
    ]
