import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_receipts"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="character",
            name="character_has_owner_or_party",
        ),
        migrations.AddField(
            model_name="character",
            name="stub_in",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.party",
            ),
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                condition=models.Q(("stub_in__isnull", False)),
                fields=["stub_in"],
                name="party_stubs",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("owner__isnull", False),
                    ("party__isnull", False),
                    ("stub_in__isnull", False),
                    _connector="OR",
                ),
                name="character_has_owner_or_party",
            ),
        ),
    ]
