"""Moves called checks and requests to train out of their entries' JSON, and notes each seat's last check."""

from typing import Any

from django.db import migrations

from skills.upgrades import first_release


def move_calls_and_requests(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaign", "Entry").objects
    characters = apps.get_model("skills", "Character").objects
    for entry in entries.filter(kind__in=("call", "request")).order_by("pk"):
        if not entry.data:
            continue
        party = characters.filter(campaign=entry.campaign_id)
        if entry.kind == "call":
            answers = entries.filter(campaign=entry.campaign_id, batch=entry.batch, kind="roll").order_by("pk")
            model = apps.get_model("skills", "CalledCheck")
            columns = first_release.called_check(entry.data, [answer.data for answer in answers])
        else:
            model = apps.get_model("skills", "TrainingRequest")
            columns = first_release.training_request(entry.data)
            columns["teacher"] = party.filter(uid=columns["teacher"]).first()
        model.objects.create(
            campaign_id=entry.campaign_id,
            entry=entry,
            character=party.get(uid=entry.subject),
            waiting=entry.waiting,
            closed_by_id=entry.voided_by_id,
            **columns,
        )
        entries.filter(pk=entry.pk).update(data={})


def note_last_checks(apps: Any, schema_editor: Any) -> None:
    rolls = apps.get_model("campaign", "Entry").objects.filter(kind="roll").order_by("pk")
    for member in apps.get_model("campaign", "Member").objects.all():
        last = rolls.filter(actor=member).last()
        if last is None:
            continue
        answered = last.data.get("called") and member.role == "player"
        batch = rolls.filter(campaign=member.campaign_id, batch=last.batch)
        apps.get_model("skills", "AskedCheck").objects.create(
            member=member,
            batch=last.batch,
            manner="answered" if answered else "rolled",
            request=first_release.asked_check([entry.data for entry in batch]),
        )


class Migration(migrations.Migration):
    dependencies = [("skills", "0002_pending_models")]
    run_before = [("campaign", "0002_remove_entry_waiting")]

    operations = [migrations.RunPython(move_calls_and_requests), migrations.RunPython(note_last_checks)]
