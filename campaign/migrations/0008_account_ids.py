"""Gives each account a random id, and each link's account the name that its seat has now."""

from typing import Any

from django.db import migrations, models

import campaign.ids


def fill(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("campaign", "Member").objects
    link_names = dict(seats.filter(user__home=models.F("campaign")).values_list("user", "name"))
    for user in apps.get_model("campaign", "User").objects.all():
        user.uid = campaign.ids.new_id()
        user.name = link_names.get(user.pk, user.name)
        user.save(update_fields=["uid", "name"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_campaign_imported")]

    operations = [
        migrations.AddField("user", "uid", models.CharField(max_length=24, null=True)),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AlterField("user", "uid", models.CharField(default=campaign.ids.new_id, max_length=24, unique=True)),
    ]
