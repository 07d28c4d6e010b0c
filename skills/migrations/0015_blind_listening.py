"""Makes listening and searching blind in each campaign that had them public, and gives all stages a version."""

from typing import Any

from django.db import migrations

from skills.upgrades.second_release import should_be_blind, versioned_stages


def make_blind(apps: Any, schema_editor: Any) -> None:
    for list_name, model in (("skills", "Skill"), ("saved_checks", "SavedCheck")):
        for row in apps.get_model("skills", model).objects.all():
            if should_be_blind(list_name, row.name, row.visibility):
                row.visibility = "blind"
                row.save(update_fields=["visibility"])


def version_stages(apps: Any, schema_editor: Any) -> None:
    courses = apps.get_model("skills", "Course").objects
    for key, stages in courses.values_list("pk", "stages"):
        versioned = versioned_stages(stages)
        if versioned != stages:
            courses.filter(pk=key).update(stages=versioned)


class Migration(migrations.Migration):
    dependencies = [("skills", "0014_webhook_health")]
    operations = [
        migrations.RunPython(make_blind, migrations.RunPython.noop),
        migrations.RunPython(version_stages, migrations.RunPython.noop),
    ]
