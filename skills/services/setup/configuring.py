"""Changing a campaign’s name, and the named settings of its preset."""

from collections.abc import Mapping

from campaign import limits
from campaign.models import Member
from skills.rules import with_settings
from skills.services.setup.changing_rules import edit_rules
from skills.services.writing.changes import changing_campaign


def configure_campaign(*, member: Member, name: str | None = None, settings: Mapping[str, int] | None = None) -> None:
    """Past rolls and courses already begun keep the numbers they were made with."""
    member.require_referee("change the campaign’s settings")
    with changing_campaign(member) as change:
        if name is not None and limits.clean_name(name) != change.campaign.name:
            change.campaign.name = limits.clean_name(name)
            change.journal.announce(f"The campaign is now called {change.campaign.name}.")
        if settings:
            edit_rules(change, lambda rules: with_settings(rules, settings))
