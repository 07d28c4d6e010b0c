import django.db.models.deletion
from django.db import migrations, models

import campaign.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_experience_rate"),
        ("skills", "0011_fill_search_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="share",
            field=models.PositiveSmallIntegerField(default=100),
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaign.ids.new_id, max_length=24)),
                ("day", models.PositiveIntegerField()),
                ("gold", models.PositiveBigIntegerField()),
                ("experience", models.PositiveBigIntegerField()),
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
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="award_id")],
            },
        ),
    ]
