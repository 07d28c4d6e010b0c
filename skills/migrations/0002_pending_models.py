import django.db.models.deletion
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
        ("skills", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AskedCheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("batch", models.CharField(max_length=24)),
                (
                    "manner",
                    models.CharField(
                        choices=[("rolled", "Rolled"), ("called", "Called"), ("answered", "Answered")], max_length=12
                    ),
                ),
                ("request", models.JSONField()),
                ("void", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.member",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["member", "id"], name="asked_by_seat")],
            },
        ),
        migrations.CreateModel(
            name="CalledCheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("skill", models.CharField(max_length=100)),
                ("waiting", models.BooleanField(default=True)),
                ("ability", models.CharField(default="", max_length=4)),
                ("modifier", models.SmallIntegerField(default=0)),
                ("reason", models.CharField(default="", max_length=100)),
                ("chance", models.CharField(default="", max_length=100)),
                ("hazard", models.BooleanField(default=False)),
                ("bonus", models.SmallIntegerField(null=True)),
                ("opposition", models.JSONField()),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "public"),
                            ("private", "private"),
                            ("blind", "blind"),
                            ("secret", "secret"),
                        ],
                        max_length=12,
                    ),
                ),
                ("hide_target", models.BooleanField(default=False)),
                ("note", models.CharField(default="", max_length=300)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="skills.character"
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.entry"
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.entry"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(condition=models.Q(("waiting", True)), fields=["campaign"], name="calledcheck_waiting")
                ],
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="calledcheck_id")],
            },
        ),
        migrations.CreateModel(
            name="TrainingRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("skill", models.CharField(max_length=100)),
                ("waiting", models.BooleanField(default=True)),
                ("rank", models.PositiveSmallIntegerField()),
                ("teacher_name", models.CharField(default="", max_length=100)),
                ("teacher_rank", models.PositiveSmallIntegerField(default=0)),
                ("lesson", models.CharField(default="", max_length=24)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="skills.character"
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.entry"
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.entry"
                    ),
                ),
                (
                    "teacher",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="skills.character"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("waiting", True)), fields=["campaign"], name="trainingrequest_waiting"
                    )
                ],
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="trainingrequest_id")],
            },
        ),
    ]
