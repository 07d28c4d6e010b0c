"""Turns each campaign's named rule set and settings into a system, and its thieves' ranks into table rows."""

import json
from itertools import product
from typing import Any

from django.db import migrations

from skills.upgrades import first_release_rules


def spell_out_rules(apps: Any, schema_editor: Any) -> None:
    table_row = apps.get_model("skills", "TableRow")
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        system = first_release_rules.system(campaign.rules, campaign.settings)
        campaign.system = json.dumps(system, ensure_ascii=False)
        campaign.save(update_fields=["system"])
        columns = first_release_rules.thief_row(campaign.rules, campaign.settings)
        if columns is None:
            continue
        thieves = apps.get_model("skills", "CharacterClass").objects.filter(campaign=campaign, thief=True)
        thief_skills = apps.get_model("skills", "Skill").objects.filter(campaign=campaign, thievery=True)
        table_row.objects.bulk_create(
            table_row(campaign=campaign, who=thief.name, skill=skill, **columns)
            for thief, skill in product(thieves, thief_skills)
        )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_campaign_system"), ("skills", "0006_own_chances")]

    operations = [migrations.RunPython(spell_out_rules)]
