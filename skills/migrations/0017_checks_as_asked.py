"""Gives each saved check, and each part of a call, one value in place of its columns."""

from typing import Any

from django.db import migrations, models

from skills.upgrades.second_release import CALL_COLUMNS, SAVED_CHECK_COLUMNS, called_request, saved_request


def gather_checks(apps: Any, schema_editor: Any) -> None:
    saved_checks = apps.get_model("skills", "SavedCheck").objects
    for row in saved_checks.values("pk", *SAVED_CHECK_COLUMNS):
        saved_checks.filter(pk=row["pk"]).update(request=saved_request(row))
    calls = apps.get_model("skills", "CalledCheck").objects
    for row in calls.values("pk", "character__uid", *CALL_COLUMNS):
        calls.filter(pk=row["pk"]).update(request=called_request(row, row["character__uid"]))


class Migration(migrations.Migration):
    dependencies = [("skills", "0016_kept")]
    operations = [
        migrations.AddField("savedcheck", "request", models.JSONField(default=dict), preserve_default=False),
        migrations.AddField("calledcheck", "request", models.JSONField(default=dict), preserve_default=False),
        migrations.RunPython(gather_checks),
    ]
