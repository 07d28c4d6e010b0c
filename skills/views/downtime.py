"""Pages for looking ahead and back: the calendar with its timeline, the planner, and the ledger."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import limits
from campaign.calendars.months import month_starts, month_view
from campaign.forms.base import Form
from campaign.forms.fields import Day, Number
from campaign.models import Member
from campaign.views.decorators import seat_required
from skills.selectors import ledgers, plans, timelines
from skills.selectors.parties import plays, roster_of
from skills.views.table import date_context

DAYS_BEFORE, DAYS_AFTER = 30, 150


class WhenForm(Form):
    on = Number("", signed=True, min_value=-limits.LAST_DAY, max_value=limits.LAST_DAY)


@seat_required
def calendar(request: HttpRequest, member: Member) -> HttpResponse:
    """The day asked about comes as a number, `on`, from a link, or as a date from the form."""
    campaign, roster, form = member.campaign, roster_of(member), WhenForm(request.GET)
    form.fields["date"] = Day("Who is free on", campaign)
    form.is_valid()
    asked = (form.cleaned_data.get("date"), form.cleaned_data.get("on"), campaign.day)
    day = max(-limits.LAST_DAY, min(next(each for each in asked if each is not None), limits.LAST_DAY))
    if not form.errors:
        form = WhenForm(initial={"date": day})
        form.fields["date"] = Day("Who is free on", campaign)
    month, window = month_view(campaign.almanac, day), timelines.Window(range(day - DAYS_BEFORE, day + DAYS_AFTER))
    rows = timelines.rows(roster, window, day)
    context = {
        "form": form,
        "day": day,
        "date": campaign.almanac.date(day),
        "month": month,
        "earlier": month.days.start - 1,
        "later": month.days.stop,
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
    difficulties = roster.rules.difficulties
    chances = [
        f"{each} {number}+" if (number := difficulties.get(each.lower())) else each
        for each in roster.rules.typical_chances
    ]
    context = {"sheet": sheet, "chances": chances, "yours": plays(member, sheet)}
    return render(request, "training/planner.html", context | {"plans": plans.plans_for(member, sheet)})


@seat_required
def ledger(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, roster = member.campaign, roster_of(member)
    form = Form(request.GET if "first_0" in request.GET else None, initial={"first": 0, "last": campaign.day})
    form.fields |= {"first": Day("From", campaign), "last": Day("To", campaign)}
    span = form.cleaned_data if form.is_valid() else {}
    first, last = span.get("first") or 0, campaign.day if span.get("last") is None else span["last"]
    if first > last:
        form.add_error("last", "That is before the first date.")
    accounts = [
        (sheet, ledgers.ledger(roster, sheet), ledgers.spent_on_training(roster, sheet, first, last))
        for sheet in roster.sheets.values()
    ]
    context = {"form": form, "accounts": [account for account in accounts if account[1]]}
    return render(request, "training/ledger.html", context | {"total": sum(account[2] for account in accounts)})
