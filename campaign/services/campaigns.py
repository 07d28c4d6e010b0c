"""A campaign's existence, its calendar and its pace."""

import json

from django.db import transaction
from django.utils import timezone

from campaign import limits
from campaign.calendars import stored
from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar
from campaign.errors import Clash, Forbidden
from campaign.ids import digest
from campaign.journal import Pen, on, writing
from campaign.models import Campaign, Member, Role, User

FASTEST_PACE = 1_000


def must_create(user: User) -> None:
    if not user.creates_campaigns:
        raise Forbidden("Only referees whom this site’s owner has invited can start a campaign.")


@transaction.atomic
def found(*, user: User, campaign: Campaign) -> Member:
    """Saves a new campaign, and seats its first referee."""
    must_create(user)
    campaign.name = limits.name(campaign.name)
    campaign.save()
    return Member.objects.create(campaign=campaign, user=user, name=user.name, role=Role.REFEREE)


def delete(*, member: Member) -> None:
    member.must_referee("delete a campaign")
    with writing(member, log_only=True) as pen:
        Campaign.objects.filter(pk=pen.campaign.pk).delete()


def set_calendar(*, member: Member, calendar: Calendar, today: int) -> None:
    """Relabels every day, and moves nothing. `today` counts from the first day of the calendar's year 0."""
    member.must_referee("change the calendar")
    with writing(member) as pen:
        _relabel_days(pen, Almanac(calendar, today - pen.campaign.day))


def calendar_fingerprint(almanac: Almanac) -> str:
    """The same for two almanacs only if they have the same calendar and give each day the same date."""
    return digest(json.dumps([stored.write(almanac.calendar), almanac.epoch]))


def edit_calendar(*, member: Member, almanac: Almanac, replacing: str, dated_on: int) -> bool:
    """Saves a calendar from an editor that may have been open for a while. Returns whether there was an edit.

    `replacing` is the fingerprint of the calendar that the referee last saw, and `dated_on` is the campaign day that
    they took to be today. If either is out of date, saving would undo a change that they have not seen.
    """
    member.must_referee("change the calendar")
    edited = calendar_fingerprint(almanac)
    if edited == replacing:
        return False
    with writing(member) as pen:
        campaign = pen.campaign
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
        _relabel_days(pen, almanac)
    return True


def _relabel_days(pen: Pen, almanac: Almanac) -> None:
    pen.campaign.almanac = almanac
    pen.announce("The calendar changed, and this day became ", on(pen.campaign.day), ".")


def set_pace(*, member: Member, days: int, real_days: int = 1) -> None:
    """Ties the campaign to real time from this moment; 0 days unties it. The date itself never moves unasked."""
    member.must_referee("tie the campaign to real time")
    with writing(member) as pen:
        campaign = pen.campaign
        campaign.pace_days = limits.within(days, "days", 0, FASTEST_PACE)
        campaign.pace_real_days = limits.within(real_days, "real days", 1, FASTEST_PACE)
        campaign.pace_from_day, campaign.pace_from_time = campaign.day, timezone.now() if days else None
        pen.note(f"Game days now pass {days}:{real_days} with real ones." if days else "The tie to real time is cut.")
