"""When a row of the referee's lists is renamed or removed, updates everything that refers to it by name."""

from collections.abc import Callable
from dataclasses import replace

from django.db.models import QuerySet
from pydantic_core import to_jsonable_python

from campaign.models import Campaign, Entry
from campaign.wording import name_key
from skills.models import (
    AskedCheck,
    CalledCheck,
    Kind,
    Place,
    RulesChange,
    SavedCheck,
    SavedRoll,
    Skill,
    TrainingRequest,
)
from skills.models.base import HoldsACheck
from skills.models.stored import REFEREE_REQUEST_JSON, system_as_text
from skills.rules import (
    CampaignRules,
    Entrant,
    RefereeRollRule,
    read_rules,
    with_chance_changed,
    with_place_renamed,
    with_roll_renamed,
    with_skill_renamed,
    without_missing_rolls,
    write_rules,
)
from skills.services.writing.changes import Change


def follow_skill_rename(change: Change, old: str, new: str) -> None:
    """Past rolls keep the name that they were made under, and the log's filter finds them by the new one."""
    campaign = change.campaign

    def is_old(name: str) -> bool:
        return name_key(name) == name_key(old)

    def renamed_entrant(entrant: Entrant) -> Entrant:
        thrown = entrant.thrown
        if thrown and is_old(thrown.side.skill):
            thrown = replace(thrown, side=replace(thrown.side, skill=new))
        return replace(entrant, skill=new if is_old(entrant.skill) else entrant.skill, thrown=thrown)

    Entry.objects.filter(campaign=campaign, topic=name_key(old)).update(topic=name_key(new))
    requests = TrainingRequest.objects.filter(campaign=campaign)
    spellings = [name for name in requests.values_list("skill", flat=True).distinct() if is_old(name)]
    requests.filter(skill__in=spellings).update(skill=new)
    checks: list[HoldsACheck] = [
        *SavedCheck.objects.filter(campaign=campaign),
        *CalledCheck.objects.filter(campaign=campaign),
        *AskedCheck.objects.filter(member__campaign=campaign).exclude(manner=AskedCheck.Manner.REFEREES_OWN),
    ]
    for row in checks:
        renamed = row.asked.with_each_entrant(renamed_entrant)
        if renamed != row.asked:
            row.asked = renamed
            row.save(update_fields=["request"])
    _resisted_by(campaign, old).update(resisted_by=new)
    # A merge can leave a skill to resist itself, which is what a blank says.
    _resisted_by(campaign, new).filter(name=new).update(resisted_by="")
    campaign.system = system_as_text(with_skill_renamed(CampaignRules(change.rules), old, new).system)
    _rewrite_rolls_and_places(change, lambda rules: with_skill_renamed(rules, old, new))
    rewrite_rules_changes(campaign, lambda rules: with_skill_renamed(rules, old, new))


def follow_skill_removal(change: Change, name: str) -> None:
    """The skills that it resisted meet themselves, and its certain faces go with it."""
    _resisted_by(change.campaign, name).update(resisted_by="")
    change.campaign.system = system_as_text(change.rules.without_certain_faces_in([name]))


def _resisted_by(campaign: Campaign, name: str) -> QuerySet[Skill]:
    skills = Skill.objects.filter(campaign=campaign)
    spellings = [each for each in skills.values_list("resisted_by", flat=True) if name_key(each) == name_key(name)]
    return skills.filter(resisted_by__in=set(spellings))


def follow_roll_rename(change: Change, old: str, new: str) -> None:
    _rewrite_rolls_and_places(change, lambda rules: with_roll_renamed(rules, old, new))
    rewrite_rules_changes(change.campaign, lambda rules: with_roll_renamed(rules, old, new))
    for row in AskedCheck.objects.filter(member__campaign=change.campaign, manner=AskedCheck.Manner.REFEREES_OWN):
        then = tuple(new if name_key(name) == name_key(old) else name for name in row.referee_request.then)
        row.request = REFEREE_REQUEST_JSON.write(replace(row.referee_request, then=then))
        row.save(update_fields=["request"])


def follow_new_chance(change: Change, old: RefereeRollRule, new: RefereeRollRule) -> None:
    _rewrite_rolls_and_places(change, lambda rules: with_chance_changed(rules, old, new))


def follow_roll_removal(change: Change) -> None:
    _rewrite_rolls_and_places(change, without_missing_rolls)


def follow_place_rename(change: Change, old: str, new: str) -> None:
    """The party stays where it is, and so it does after any undo. The log's words keep the name that they had."""
    for entry in Entry.objects.filter(campaign=change.campaign, kind__in=(Kind.PLACE, Kind.TRAVEL)):
        if name_key(entry.data.get("place", "")) == name_key(old):
            entry.data["place"] = new
            entry.save(update_fields=["data"])
    rewrite_rules_changes(change.campaign, lambda rules: with_place_renamed(rules, old, new))


def _rewrite_rolls_and_places(change: Change, rewrite: Callable[[CampaignRules], CampaignRules]) -> None:
    """`rewrite` keeps both lists in their order."""
    rolls = list(SavedRoll.objects.filter(campaign=change.campaign))
    places = list(Place.objects.filter(campaign=change.campaign))
    old = CampaignRules(
        change.rules, referee_rolls=tuple(row.rule for row in rolls), places=tuple(row.rule for row in places)
    )
    new = rewrite(old)
    for roll, rewritten_roll in zip(rolls, new.referee_rolls, strict=True):
        if rewritten_roll != roll.rule:
            SavedRoll.objects.filter(pk=roll.pk).update(then=list(rewritten_roll.then))
    for place, rewritten in zip(places, new.places, strict=True):
        if rewritten != place.rule:
            Place.objects.filter(pk=place.pk).update(rolls=to_jsonable_python(rewritten.rolls))


def rewrite_rules_changes(campaign: Campaign, rename: Callable[[CampaignRules], CampaignRules]) -> None:
    """Otherwise undoing an earlier change of rules would bring the old name back."""
    for record in RulesChange.objects.filter(campaign=campaign):
        record.before = write_rules(rename(read_rules(record.before)))
        record.after = write_rules(rename(read_rules(record.after)))
        record.save(update_fields=["before", "after"])
