import django.db.models.deletion
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0009_experience_and_addresses"),
        ("skills", "0018_remove_check_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="earned_by",
            field=models.CharField(default="spending", max_length=12),
        ),
        migrations.AddField(
            model_name="character",
            name="extra_points",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="gains_counted",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="character",
            name="levels",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="character",
            name="next_level_from",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="next_level_xp",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="opening_xp",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="upkeep",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="xp_bonus",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="characterclass",
            name="also",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="characterclass",
            name="race",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="characterclass",
            name="xp",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="course",
            name="calling",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="course",
            name="gives_level",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="for_xp",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="savedroll",
            name="modifiers",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="savedroll",
            name="then",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="skill",
            name="also",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="skill",
            name="cost",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="skill",
            name="fallback",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="skill",
            name="resisted_by",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="skill",
            name="retry",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="trainingrequest",
            name="calling",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="trainingrequest",
            name="days_dice",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="trainingrequest",
            name="gives_level",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="trainingrequest",
            name="levels_counted_on",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="trainingrequest",
            name="price_dice",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AlterField(
            model_name="tablerow",
            name="gives",
            field=models.CharField(
                choices=[("chance", "chance"), ("add", "add"), ("rank", "rank"), ("help", "help")], max_length=6
            ),
        ),
        migrations.CreateModel(
            name="LevelGrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("day", models.PositiveIntegerField()),
                ("calling", models.CharField(default="", max_length=100)),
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
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.entry"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="levelgrant_id")],
            },
        ),
        migrations.CreateModel(
            name="Light",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("name", models.CharField(max_length=100)),
                ("turns", models.CharField(max_length=100)),
                ("house", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="light_id")],
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("name", models.CharField(max_length=100)),
                ("step", models.CharField(default="turn", max_length=4)),
                ("rest_every", models.PositiveSmallIntegerField(null=True)),
                ("rolls", models.JSONField(default=list)),
                ("house", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="place_id")],
            },
        ),
    ]
