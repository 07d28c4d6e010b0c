"""A campaign's rules as one value. It holds unlisted skills and secret saved checks, so it is for referees alone."""

from dataclasses import replace
from typing import Any

from campaign.models import Campaign, Member
from skills.models import Light, Place, SavedCheck, SavedRoll
from skills.models.stored import training_from_text
from skills.rules import (
    CampaignRules,
    ClassRule,
    EarnedBy,
    Origin,
    OriginRule,
    Party,
    setting_values,
    write_rules,
)
from skills.selectors.parties import party_of


def rules_in_force(member: Member) -> CampaignRules:
    member.require_referee("see the whole of the rules")
    return rules_held_by(member.campaign, party_of(member.campaign))


def rules_file(member: Member) -> dict[str, Any]:
    return write_rules(rules_in_force(member))


def named_settings(campaign: Campaign) -> dict[str, int]:
    """Such as `month_days`. Any seat may know these."""
    return setting_values(_rules_of_party(party_of(campaign)))


def rules_held_by(campaign: Campaign, party: Party) -> CampaignRules:
    return replace(
        _rules_of_party(party),
        saved_checks=tuple(row.rule for row in SavedCheck.objects.filter(campaign=campaign).order_by("pk")),
        referee_rolls=tuple(row.rule for row in SavedRoll.objects.filter(campaign=campaign).order_by("pk")),
        experience_rate=campaign.experience_rate,
        earned_by=EarnedBy(campaign.earned_by),
        level_training=training_from_text(campaign.level_training),
        places=tuple(row.rule for row in Place.objects.filter(campaign=campaign).order_by("pk")),
        lights=tuple(row.rule for row in Light.objects.filter(campaign=campaign).order_by("pk")),
    )


def _rules_of_party(party: Party) -> CampaignRules:
    def skills_of(origin: Origin) -> tuple[str, ...]:
        return tuple(sorted(party.skills[id].name for id in origin.skills))

    return CampaignRules(
        system=party.rules,
        tables=party.tables,
        skills=tuple(skill.rule for skill in party.skills.values()),
        classes=tuple(
            ClassRule(each.name, skills_of(each), each.thief, each.xp, each.also, each.race) for each in party.classes
        ),
        backgrounds=tuple(OriginRule(each.name, skills_of(each)) for each in party.backgrounds),
    )
