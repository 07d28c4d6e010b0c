"""When a skill is renamed, updates everything that refers to it by name rather than by key."""

from dataclasses import replace

from campaign.models import Campaign, Entry
from campaign.wording import name_key
from skills.models import AskedCheck, CalledCheck, SavedCheck, TrainingRequest
from skills.models.stored import read_request, write_request
from skills.rules import Attempt, Entrant


def follow_skill_rename(campaign: Campaign, old: str, new: str) -> None:
    """Past rolls keep the name that they were made under, and the log's filter finds them by the new one."""

    def is_old(name: str) -> bool:
        return name_key(name) == name_key(old)

    def renamed_entrant(entrant: Entrant) -> Entrant:
        return replace(entrant, skill=new) if is_old(entrant.skill) else entrant

    def renamed_attempt(attempt: Attempt) -> Attempt:
        return replace(attempt, entrant=renamed_entrant(attempt.entrant))

    Entry.objects.filter(campaign=campaign, topic=name_key(old)).update(topic=name_key(new))
    for model in (SavedCheck, CalledCheck, TrainingRequest):
        rows = model.objects.filter(campaign=campaign)
        spellings = [name for name in rows.values_list("skill", flat=True).distinct() if is_old(name)]
        rows.filter(skill__in=spellings).update(skill=new)

    for asked in AskedCheck.objects.filter(member__campaign=campaign):
        request = read_request(asked.request)
        renamed = replace(
            request,
            attempts=tuple(map(renamed_attempt, request.attempts)),
            opponents=tuple(map(renamed_entrant, request.opponents)),
            for_anyone=renamed_attempt(request.for_anyone) if request.for_anyone else None,
        )
        if renamed != request:
            asked.request = write_request(renamed)
            asked.save(update_fields=["request"])
