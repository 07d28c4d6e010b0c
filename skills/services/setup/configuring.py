"""Changing a campaign’s name and rules."""

from collections.abc import Mapping

from campaign import limits
from campaign.models import Member
from skills.services.writing.changes import changing_campaign


def configure_campaign(*, member: Member, name: str | None = None, settings: Mapping[str, int] | None = None) -> None:
    """Past rolls and courses already begun keep the numbers they were made with."""
    member.require_referee("change the campaign’s settings")
    with changing_campaign(member) as change:
        campaign = change.campaign
        if name is not None and limits.clean_name(name) != campaign.name:
            campaign.name = limits.clean_name(name)
            change.journal.announce(f"The campaign is now called {campaign.name}.")
        old = change.rules.values()
        campaign.settings = change.rules.changed(settings or {}).values()
        for key, about in change.rules.settings().items():
            value = campaign.settings[key]
            if value != old[key]:
                change.journal.announce(f"A setting changed. {about.label}: {dict(about.choices).get(value, value)}.")
