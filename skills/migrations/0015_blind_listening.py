"""Makes listening and searching blind in each campaign that had them public."""

from typing import Any

from django.db import migrations

from skills.models.second_release import should_be_blind


def make_blind(apps: Any, schema_editor: Any) -> None:
    for list_name, model in (("skills", "Skill"), ("saved_checks", "SavedCheck")):
        for row in apps.get_model("skills", model).objects.all():
            if should_be_blind(list_name, row.name, row.visibility):
                row.visibility = "blind"
                row.save(update_fields=["visibility"])


class Migration(migrations.Migration):
    dependencies = [("skills", "0014_webhook_health")]
    operations = [migrations.RunPython(make_blind, migrations.RunPython.noop)]
