"""Pages for looking ahead and back: the calendar with its timeline, and the planner."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.calendars.months import day_to_open, month_view
from campaign.models import Member
from campaign.views.decorators import seat_required
from skills.forms.downtime import CalendarDayForm
from skills.selectors import plans, prompts
from skills.selectors.agendas import agenda
from skills.selectors.parties import plays, roster_of
from skills.selectors.timelines import Timeline
from skills.views.time import date_context

SKILLS_ON_A_PAGE = 60


@seat_required
def calendar(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    roster = roster_of(member)
    asked = CalendarDayForm(campaign, request.GET)
    day = asked.day()
    # A fresh form shows the day as a whole date, however it was asked for.
    form = asked if asked.errors else CalendarDayForm(campaign, day=day)
    month = month_view(campaign.almanac, day)
    falls = agenda(member, month.days)
    context = {
        "form": form,
        "day": day,
        "date": campaign.almanac.date(day),
        "month": month,
        "earlier": day_to_open(campaign.almanac, month.days.start - 1, campaign.day),
        "later": day_to_open(campaign.almanac, month.days.stop, campaign.day),
        "agenda": falls,
        "due": {number for number, each in falls.items() if each.due},
        "noted": {number for number, each in falls.items() if each.notes},
        "timeline": Timeline(roster, campaign.almanac, day),
    }
    return render(request, "calendar/calendar.html", context | date_context(member))


@seat_required
def planner(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    roster = roster_of(member)
    sheet = roster.sheet(character)
    page = Paginator(plans.skills_to_plan(member, sheet), SKILLS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "sheet": sheet,
        "may_act": plays(member, sheet) and sheet.in_play,
        "rules": roster.rules,
        "sections": plans.by_reach(plans.plans_for(member, sheet, page)),
        "asked": next((each for each in prompts.waiting_requests(member) if each.character == sheet.id), None),
        "page": page,
    }
    return render(request, "training/planner.html", context)
