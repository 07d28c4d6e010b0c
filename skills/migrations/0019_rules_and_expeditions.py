import django.db.models.deletion
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_account_ids"),
        ("skills", "0018_remove_check_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="extra_points",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="levels",
            field=models.JSONField(default=dict),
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
        migrations.AlterField(
            model_name="tablerow",
            name="gives",
            field=models.CharField(
                choices=[("chance", "chance"), ("add", "add"), ("rank", "rank"), ("help", "help")], max_length=6
            ),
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
