import django.db.models.deletion
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_campaign_system"),
        ("skills", "0005_event_constraints"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="race",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="skill",
            name="target",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="skill",
            name="visibility",
            field=models.CharField(
                choices=[("public", "public"), ("private", "private"), ("blind", "blind"), ("secret", "secret")],
                default="public",
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="RulesChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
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
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.entry"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="ruleschange_id")],
            },
        ),
        migrations.CreateModel(
            name="SheetChance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("chance", models.CharField(max_length=100)),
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
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="skills.character",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="skills.skill"),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="sheetchance_id"),
                    models.UniqueConstraint(fields=("character", "skill"), name="one_chance_a_skill"),
                ],
            },
        ),
        migrations.CreateModel(
            name="TableRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("who", models.CharField(default="", max_length=100)),
                ("by", models.CharField(max_length=5)),
                (
                    "gives",
                    models.CharField(choices=[("chance", "chance"), ("add", "add"), ("rank", "rank")], max_length=6),
                ),
                ("steps", models.JSONField()),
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
                    "skill",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="skills.skill"),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="tablerow_id")],
            },
        ),
    ]
