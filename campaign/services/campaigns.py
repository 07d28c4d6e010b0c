"""A campaign's existence, its calendar and its pace."""

import json

from django.db import transaction
from django.utils import timezone

from campaign import limits
from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import CALENDAR_JSON, Calendar
from campaign.errors import Clash, Forbidden
from campaign.ids import digest
from campaign.journal.writing import CALENDAR_KIND, JournalWriter, locked_write
from campaign.models import Campaign, Member, Role, User

FASTEST_PACE = 1_000


def require_creator(user: User) -> None:
    if not user.creates_campaigns:
        raise Forbidden("Only referees whom this site’s owner has invited can start a campaign.")


@transaction.atomic
def create(*, user: User, campaign: Campaign) -> Member:
    """Saves a new campaign, and seats its first referee."""
    require_creator(user)
    campaign.name = limits.clean_name(campaign.name)
    campaign.save()
    return Member.objects.create(campaign=campaign, user=user, name=user.name, role=Role.REFEREE)


def delete(*, member: Member) -> None:
    member.require_referee("delete a campaign")
    with locked_write(member, log_only=True) as journal:
        Campaign.objects.filter(pk=journal.campaign.pk).delete()


def set_calendar(*, member: Member, calendar: Calendar, today: int) -> None:
    """Relabels every day, and moves nothing. `today` counts from the first day of the calendar's year 0."""
    member.require_referee("change the calendar")
    with locked_write(member) as journal:
        _relabel_days(journal, Almanac(calendar, today - journal.campaign.day))


def calendar_fingerprint(almanac: Almanac) -> str:
    """The same for two almanacs only if they have the same calendar and give each day the same date."""
    return digest(json.dumps([CALENDAR_JSON.write(almanac.calendar), almanac.epoch]))


def edit_calendar(*, member: Member, almanac: Almanac, replacing: str, dated_on: int) -> bool:
    """Saves a calendar from an editor that may have been open for a while. Returns whether there was an edit.

    `replacing` is the fingerprint of the calendar that the referee last saw, and `dated_on` is the campaign day that
    they took to be today. If either is out of date, saving would undo a change that they have not seen.
    """
    member.require_referee("change the calendar")
    edited = calendar_fingerprint(almanac)
    if edited == replacing:
        return False
    with locked_write(member) as journal:
        campaign = journal.campaign
        current = calendar_fingerprint(campaign.almanac)
        if current == edited:
            # The same edit has been saved already, as by a double tap.
            return True
        if current != replacing:
            raise Clash(
                "Nothing was saved, because the calendar was changed while you had this open. "
                f"Today is now {campaign.today.full}. Save again to put your calendar in its place."
            )
        if campaign.day != dated_on:
            raise Clash(
                f"Nothing was saved, because the date moved to {campaign.today.full} while you had this open. "
                "Check the date under Today, and save again."
            )
        _relabel_days(journal, almanac)
    return True


def _relabel_days(journal: JournalWriter, almanac: Almanac) -> None:
    """The entry keeps what it replaces, for an undo. Its date is fixed text, which no later calendar relabels."""
    campaign = journal.campaign
    replaced = {"version": 1, "calendar": CALENDAR_JSON.write(campaign.almanac.calendar), "epoch": campaign.epoch}
    campaign.almanac = almanac
    journal.write(CALENDAR_KIND, f"The calendar changed, and this day became {campaign.today.text}.", data=replaced)
    journal.refresh_everyone = True


def set_pace(*, member: Member, days: int, real_days: int = 1) -> None:
    """Ties the campaign to real time from this moment; 0 days unties it. The date itself never moves unasked."""
    member.require_referee("tie the campaign to real time")
    with locked_write(member) as journal:
        campaign = journal.campaign
        campaign.pace_days = limits.within(days, "days", 0, FASTEST_PACE)
        campaign.pace_real_days = limits.within(real_days, "real days", 1, FASTEST_PACE)
        campaign.pace_from_day = campaign.day
        if days:
            campaign.pace_from_time = timezone.now()
            journal.note_for_referees(f"Game days now pass {days}:{real_days} with real ones.")
        else:
            campaign.pace_from_time = None
            journal.note_for_referees("The tie to real time is cut.")
