"""A campaign's rules as one value. It holds unlisted skills and secret saved checks, so it is for referees alone."""

from typing import Any

from campaign.models import Campaign, Member
from skills.models import SavedCheck
from skills.rules import (
    CampaignRules,
    Origin,
    OriginRule,
    Party,
    SavedCheckRule,
    Skill,
    SkillRule,
    Visibility,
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
    return setting_values(_rules_of_party(party_of(campaign), ()))


def rules_held_by(campaign: Campaign, party: Party) -> CampaignRules:
    saved_checks = SavedCheck.objects.filter(campaign=campaign).order_by("pk")
    return _rules_of_party(party, tuple(map(_saved_check, saved_checks)))


def _rules_of_party(party: Party, saved_checks: tuple[SavedCheckRule, ...]) -> CampaignRules:
    def origin(each: Origin) -> OriginRule:
        return OriginRule(each.name, tuple(sorted(party.skills[id].name for id in each.skills)), each.thief)

    return CampaignRules(
        system=party.rules,
        tables=party.tables,
        skills=tuple(map(_skill, party.skills.values())),
        classes=tuple(map(origin, party.classes)),
        backgrounds=tuple(map(origin, party.backgrounds)),
        saved_checks=saved_checks,
    )


def _skill(skill: Skill) -> SkillRule:
    return SkillRule(
        name=skill.name,
        ability=skill.ability,
        covers=skill.covers,
        target=skill.target,
        visibility=skill.visibility,
        thievery=skill.thievery,
        specialised=skill.specialised,
        listed=skill.listed,
    )


def _saved_check(row: SavedCheck) -> SavedCheckRule:
    visibility = Visibility(row.visibility)
    return SavedCheckRule(row.name, row.skill, row.chance, visibility, row.hazard, row.modifier, row.hide_target)
