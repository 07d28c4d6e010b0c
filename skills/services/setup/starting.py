"""Starting a campaign."""

from collections.abc import Mapping

from django.db import transaction

from campaign.calendars import presets as calendars
from campaign.calendars.almanac import Almanac
from campaign.errors import Refusal
from campaign.models import Campaign, Member, User
from campaign.services import campaigns
from skills.models.stored import system_as_text
from skills.rules import CampaignRules, book_named, preset_named, with_book, with_settings
from skills.services.setup.storing_rules import store_rules


@transaction.atomic
def start_campaign(
    *,
    user: User,
    name: str,
    rules: str,
    book: str = "",
    book_thieves: bool = True,
    calendar: str = calendars.DEFAULT,
    settings: Mapping[str, int] | None = None,
) -> Member:
    """`rules`, `book` and `calendar` are the keys of a preset, a book and a calendar."""
    campaigns.require_creator(user)
    chosen = with_settings(preset_named(rules).rules, settings or {})
    if book:
        chosen = with_book(chosen, book_named(book), thieves=book_thieves)
    if calendar not in calendars.PRESETS:
        raise Refusal(f"The calendar must be one of {', '.join(calendars.PRESETS)}.", "calendar")
    campaign = Campaign(name=name, system=system_as_text(chosen.system))
    campaign.almanac = Almanac(calendars.PRESETS[calendar].calendar, calendars.PRESETS[calendar].epoch)
    member = campaigns.create(user=user, campaign=campaign)
    store_rules(campaign, old=CampaignRules(chosen.system), new=chosen)
    campaign.save(update_fields=["level_training"])
    return member
