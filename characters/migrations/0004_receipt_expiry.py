from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_stubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="expires",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(
                condition=models.Q(("expires__isnull", False)),
                fields=["expires"],
                name="receipt_expiry",
            ),
        ),
    ]
