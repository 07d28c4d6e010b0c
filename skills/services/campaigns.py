"""Starting a campaign, and changing its name and rules."""

from collections.abc import Mapping
from dataclasses import asdict

from django.db import transaction

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.calendars.presets import DEFAULT, PRESETS
from campaign.errors import Refusal
from campaign.models import Campaign, Member, User
from campaign.services import campaigns
from skills.models import Background, CharacterClass, SavedCheck, Skill
from skills.rules.sets import rule_set
from skills.rules.starters import THIEF, Starters
from skills.services.changes import changing


@transaction.atomic
def create(
    *, user: User, name: str, rules: str, calendar: str = DEFAULT, settings: Mapping[str, int] | None = None
) -> Member:
    campaigns.must_create(user)
    chosen = rule_set(rules, settings or {})
    if calendar not in PRESETS:
        raise Refusal(f"The calendar must be one of {', '.join(PRESETS)}.", "calendar")
    campaign = Campaign(name=name, rules=chosen.key, settings=chosen.values())
    campaign.almanac = Almanac(PRESETS[calendar].calendar, PRESETS[calendar].epoch)
    member = campaigns.found(user=user, campaign=campaign)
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


def configure(*, member: Member, name: str | None = None, settings: Mapping[str, int] | None = None) -> None:
    """Past rolls and courses already begun keep the numbers they were made with."""
    member.must_referee("change the campaign’s settings")
    with changing(member) as change:
        campaign = change.campaign
        if name is not None and limits.name(name) != campaign.name:
            campaign.name = limits.name(name)
            change.pen.announce(f"The campaign is now called {campaign.name}.")
        old, campaign.settings = change.rules.values(), change.rules.changed(settings or {}).values()
        for key, about in change.rules.settings().items():
            if (value := campaign.settings[key]) != old[key]:
                change.pen.announce(f"A setting changed. {about.label}: {dict(about.choices).get(value, value)}.")
