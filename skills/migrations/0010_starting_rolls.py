"""Gives each campaign the saved rolls that a new one started with in the second release."""

from typing import Any

from django.db import migrations

from skills.upgrades.first_release import STARTING_ROLLS


def add_starting_rolls(apps: Any, schema_editor: Any) -> None:
    saved_roll = apps.get_model("skills", "SavedRoll")
    for campaign in apps.get_model("campaign", "Campaign").objects.values_list("pk", flat=True):
        saved_roll.objects.bulk_create(saved_roll(campaign_id=campaign, **columns) for columns in STARTING_ROLLS)


class Migration(migrations.Migration):
    dependencies = [("skills", "0009_saved_rolls")]
    operations = [migrations.RunPython(add_starting_rolls)]
