"""Gives each campaign its preset's and its book's corrections, wherever the referee has not changed that part."""

import json
import secrets
from copy import deepcopy
from typing import Any

from django.db import migrations
from django.db.models import F

from campaign.ids import new_id
from skills.upgrades.first_release import Json
from skills.upgrades.second_release_campaign import correct_campaign

# The model behind each list of a campaign file, and the columns that the step reads. Skills are saved first.
LISTS = {
    "skills": ("Skill", ("name", "covers", "visibility", "thievery", "listed", "kept")),
    "backgrounds": ("Background", ("name",)),
    "classes": ("CharacterClass", ("name",)),
    "tables": ("TableRow", ("skill__uid", "who", "by", "gives", "steps")),
    "saved_checks": ("SavedCheck", ("name", "request")),
    "saved_rolls": ("SavedRoll", ("name", "roll", "results", "visibility", "ability", "modifiers")),
    "places": ("Place", ()),
    "lights": ("Light", ()),
    "rules_changes": ("RulesChange", ("before", "after")),
}


def correct_rules(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        stored = _read(apps, campaign)
        file = deepcopy(stored)
        correct_campaign(file)
        for name, (model, _) in LISTS.items():
            _save_list(apps, campaign, apps.get_model("skills", model), stored[name], file[name])
        for entry in file["journal"]:
            apps.get_model("campaign", "Entry").objects.create(campaign=campaign, uid=entry.pop("id"), **entry)
        if file != stored:
            campaign.system = json.dumps(file["campaign"]["system"], ensure_ascii=False)
            # With new versions, no process and no open page goes on with what it had worked out.
            campaign.stamp = new_id()
            campaign.revision = secrets.randbits(62)
            campaign.save(update_fields=["system", "stamp", "revision"])
            campaign.members.update(revision=F("revision") + 1)


def _read(apps: Any, campaign: Any) -> Json:
    file: Json = {"campaign": {"system": json.loads(campaign.system), "day": campaign.day}, "journal": []}
    for name, (model, columns) in LISTS.items():
        rows = apps.get_model("skills", model).objects.filter(campaign=campaign).order_by("pk")
        fields = ("id", *(column.removesuffix("__uid") for column in columns))
        file[name] = [dict(zip(fields, values, strict=True)) for values in rows.values_list("uid", *columns)]
        if name == "backgrounds":
            for row, background in zip(file[name], rows.prefetch_related("skills"), strict=True):
                row["skills"] = sorted(skill.uid for skill in background.skills.all())
    return file


def _save_list(apps: Any, campaign: Any, model: Any, stored: list[Json], corrected: list[Json]) -> None:
    skills = apps.get_model("skills", "Skill").objects.filter(campaign=campaign)
    as_stored = {row["id"]: row for row in stored}
    for row in corrected:
        if row == as_stored.get(row["id"]):
            continue
        columns = {name: value for name, value in row.items() if name not in ("id", "skills")}
        if "skill" in row:
            columns["skill"] = skills.get(uid=row["skill"])
        saved, _ = model.objects.update_or_create(campaign=campaign, uid=row["id"], defaults=columns)
        if "skills" in row:
            saved.skills.set(skills.filter(uid__in=row["skills"]))


class Migration(migrations.Migration):
    dependencies = [("campaign", "0009_experience_and_addresses"), ("skills", "0019_rules_expeditions_and_levels")]
    operations = [migrations.RunPython(correct_rules, migrations.RunPython.noop)]
