import django.db.models.deletion
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_remove_rules_and_settings"),
        ("skills", "0008_character_group"),
    ]

    operations = [
        migrations.AlterField(
            model_name="askedcheck",
            name="manner",
            field=models.CharField(
                choices=[
                    ("rolled", "Rolled"),
                    ("called", "Called"),
                    ("answered", "Answered"),
                    ("referees-own", "Referees Own"),
                ],
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="SavedRoll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("name", models.CharField(max_length=100)),
                ("roll", models.CharField(max_length=100)),
                ("results", models.TextField(default="")),
                ("visibility", models.CharField(default="secret", max_length=12)),
                ("ability", models.CharField(default="", max_length=3)),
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
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="savedroll_id")],
            },
        ),
    ]
