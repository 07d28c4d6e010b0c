"""Changing a campaign’s name, and the named settings of its preset."""

from collections.abc import Mapping

from campaign import limits
from campaign.models import Member
from skills.rules import setting_values, settings_of, with_settings
from skills.selectors.campaign_rules import rules_held_by
from skills.services.setup.storing_rules import store_rules
from skills.services.writing.changes import Change, changing_campaign


def configure_campaign(*, member: Member, name: str | None = None, settings: Mapping[str, int] | None = None) -> None:
    """Past rolls and courses already begun keep the numbers they were made with."""
    member.require_referee("change the campaign’s settings")
    with changing_campaign(member) as change:
        if name is not None and limits.clean_name(name) != change.campaign.name:
            change.campaign.name = limits.clean_name(name)
            change.journal.announce(f"The campaign is now called {change.campaign.name}.")
        if settings:
            _change_settings(change, settings)


def _change_settings(change: Change, settings: Mapping[str, int]) -> None:
    """Undo passes over this, as programs written for the API's `settings` expect."""
    old = rules_held_by(change.campaign, change.party)
    new = with_settings(old, settings)
    store_rules(change.campaign, old, new)
    old_values = setting_values(old)
    for key, value in setting_values(new).items():
        if value != old_values[key]:
            change.journal.announce(f"A setting changed. {settings_of(new)[key].label}: {value:,}.")
