"""Starting a campaign."""

from collections.abc import Mapping
from dataclasses import asdict

from django.db import transaction

from campaign.calendars.almanac import Almanac
from campaign.calendars.presets import DEFAULT, PRESETS
from campaign.errors import Refusal
from campaign.models import Campaign, Member, User
from campaign.services import campaigns
from skills.models import Background, CharacterClass, SavedCheck, Skill
from skills.rules import THIEF, Starters, rule_set


@transaction.atomic
def start_campaign(
    *, user: User, name: str, rules: str, calendar: str = DEFAULT, settings: Mapping[str, int] | None = None
) -> Member:
    campaigns.require_creator(user)
    chosen = rule_set(rules, settings or {})
    if calendar not in PRESETS:
        raise Refusal(f"The calendar must be one of {', '.join(PRESETS)}.", "calendar")
    campaign = Campaign(name=name, rules=chosen.key, settings=chosen.values())
    campaign.almanac = Almanac(PRESETS[calendar].calendar, PRESETS[calendar].epoch)
    member = campaigns.create(user=user, campaign=campaign)
    _stock(campaign, chosen.starters)
    return member


def _stock(campaign: Campaign, starters: Starters) -> None:
    skills = Skill.objects.bulk_create(Skill(campaign=campaign, **asdict(each)) for each in starters.skills)
    by_name = {skill.name: skill for skill in skills}
    backgrounds = Background.objects.bulk_create(
        Background(campaign=campaign, name=each) for each in starters.backgrounds
    )
    classes = CharacterClass.objects.bulk_create(
        CharacterClass(campaign=campaign, name=each, thief=each == THIEF) for each in starters.classes
    )
    for origins, covers in ((backgrounds, starters.backgrounds), (classes, starters.classes)):
        for origin in origins:
            origin.skills.add(*(by_name[name] for name in covers[origin.name]))
    SavedCheck.objects.bulk_create(SavedCheck(campaign=campaign, **asdict(each)) for each in starters.checks)
