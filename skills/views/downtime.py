"""Pages for looking ahead and back: the calendar with its timeline, and the planner."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.calendars.months import day_to_open, month_starts, month_view
from campaign.models import Member
from campaign.views.decorators import seat_required
from skills.forms.downtime import CalendarDayForm
from skills.selectors import plans, timelines
from skills.selectors.parties import plays, roster_of
from skills.views.time import date_context

# How far the timeline reaches on each side of the day asked about.
DAYS_BEFORE = 30
DAYS_AFTER = 150


@seat_required
def calendar(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    roster = roster_of(member)
    asked = CalendarDayForm(campaign, request.GET)
    day = asked.day()
    # A fresh form shows the day as a whole date, however it was asked for.
    form = asked if asked.errors else CalendarDayForm(campaign, day=day)
    month = month_view(campaign.almanac, day)
    window = timelines.Window(range(day - DAYS_BEFORE, day + DAYS_AFTER))
    rows = timelines.rows(roster, window, day)
    context = {
        "form": form,
        "day": day,
        "date": campaign.almanac.date(day),
        "month": month,
        "earlier": day_to_open(campaign.almanac, month.days.start - 1, campaign.day),
        "later": day_to_open(campaign.almanac, month.days.stop, campaign.day),
        "happenings": timelines.happenings(roster, month.days),
        "rows": rows,
        "kinds": ("training", "teaching", "paused", "away", "dead"),
        "free": [row.sheet.name for row in rows if row.sheet.status in ("free", "paused")],
        "ticks": [(window.place(first), name) for first, name in month_starts(campaign.almanac, window.days, 20)],
        "day_place": window.place(day),
        "today_place": window.place(campaign.day) if campaign.day in window.days else None,
    }
    return render(request, "calendar/calendar.html", context | date_context(member))


@seat_required
def planner(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    roster = roster_of(member)
    sheet = roster.sheet(character)
    context = {
        "sheet": sheet,
        "yours": plays(member, sheet),
        "plans": plans.plans_for(member, sheet),
    }
    return render(request, "training/planner.html", context)
