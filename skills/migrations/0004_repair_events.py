"""Clears the columns that mean nothing for an event's kind, so that the next migration can forbid them."""

from typing import Any

from django.db import migrations

from skills.upgrades import first_release

COLUMNS = ("pk", "kind", "course", "skill", "until", "amount", "teacher", "teacher_name", "teacher_rank")


def repair_events(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("skills", "Event").objects
    for event in events.values(*COLUMNS):
        repairs = first_release.event_repairs(event)
        if repairs:
            events.filter(pk=event["pk"]).update(**repairs)


class Migration(migrations.Migration):
    dependencies = [("skills", "0003_fill_pending_models")]

    operations = [migrations.RunPython(repair_events, migrations.RunPython.noop)]
