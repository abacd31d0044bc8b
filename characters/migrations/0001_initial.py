import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import characters.models.fields
import characters.models.party


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=100, unique=True)),
                ("display_name", models.CharField(max_length=100)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveIntegerField()),
                ("party_version", models.PositiveBigIntegerField()),
                ("key", models.UUIDField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("author_name", models.CharField(max_length=100)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("effect_json", models.JSONField()),
                ("table_json", models.JSONField()),
                ("undo_target", models.PositiveIntegerField(null=True)),
                ("undoes", models.PositiveIntegerField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="batches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "batches",
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("system_key", models.CharField(max_length=20)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("characteristics_json", models.JSONField()),
                ("house_rules_json", models.JSONField(default=dict)),
                ("camp_json", models.JSONField(default=dict)),
                ("notes", models.TextField(blank=True)),
                ("archived", models.BooleanField(default=False)),
                ("absent", models.BooleanField(default=False)),
                ("npc", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("key", models.UUIDField(null=True, unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="characters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveIntegerField()),
                ("key", models.UUIDField(null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("step", "Step"), ("undo", "Undo"), ("party", "Party")],
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("author_name", models.CharField(max_length=100)),
                ("party_version", models.PositiveBigIntegerField(null=True)),
                ("fight_round", models.PositiveIntegerField(null=True)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("step_json", models.JSONField(null=True)),
                ("effect_json", models.JSONField()),
                ("state_json", models.JSONField()),
                ("total", models.IntegerField()),
                ("penalty", models.IntegerField()),
                ("was_dropped", models.BooleanField(null=True)),
                ("undo_target", models.PositiveIntegerField(null=True)),
                ("undoes", models.PositiveIntegerField(null=True)),
                ("strikes", models.PositiveIntegerField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="characters.batch",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddField(
            model_name="character",
            name="latest",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="characters.entry",
            ),
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("load", characters.models.fields.FractionField(max_length=30)),
                ("count", models.PositiveIntegerField(default=1)),
                ("dropped", models.BooleanField(default=False)),
                ("key", models.UUIDField(null=True, unique=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="characters.character",
                    ),
                ),
                (
                    "inside",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="contents",
                        to="characters.item",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Party",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("system_key", models.CharField(max_length=20)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("house_rules_json", models.JSONField(default=dict)),
                ("camp_json", models.JSONField(default=dict)),
                (
                    "invitation",
                    models.CharField(
                        default=characters.models.party.new_invitation, max_length=32, unique=True
                    ),
                ),
                ("invitation_open", models.BooleanField(default=True)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("roster_version", models.PositiveBigIntegerField(default=0)),
                ("gm_since", models.PositiveBigIntegerField(default=0)),
                ("key", models.UUIDField(null=True, unique=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "gm",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="parties",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "latest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.batch",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "parties",
            },
        ),
        migrations.CreateModel(
            name="Journey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("legs_json", models.JSONField(default=list)),
                ("effort_json", models.JSONField(default=dict)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "party",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="journey",
                        to="characters.party",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="party",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="characters.party",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="party",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="characters",
                to="characters.party",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="party",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="characters.party",
            ),
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("details_json", models.JSONField()),
                ("key", models.UUIDField(null=True, unique=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="skills",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="characters.character",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "user"), name="claim_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["party", "party_version"], name="party_log"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["party", "author", "party_version"], name="party_log_by_author"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["character", "strikes"], name="entry_strikes"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("character", "sequence"), name="entry_sequence"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("character", "key"), name="entry_key"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("character", "undoes"), name="entry_undone_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("owner__isnull", False), ("party__isnull", False), _connector="OR"
                ),
                name="character_has_owner_or_party",
            ),
        ),
        migrations.AddIndex(
            model_name="batch",
            index=models.Index(fields=["party", "party_version"], name="party_batches"),
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(fields=("party", "sequence"), name="batch_sequence"),
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(fields=("party", "key"), name="batch_key"),
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(
                fields=("party", "undoes"), name="batch_undone_once"
            ),
        ),
    ]
