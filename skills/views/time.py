"""Moving the date."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_done, reply_to_tap, submit_once
from skills.forms.time import JumpForm, NextDayForm
from skills.selectors.discord import posting_has_stopped
from skills.selectors.notes import notes_just_reached
from skills.services import advance_training
from skills.services.training import advancing
from skills.services.training.outlook import preview_advance


def date_context(member: Member) -> Values:
    """What `table/date.html` needs."""
    return {
        "posting_has_stopped": posting_has_stopped(member),
        # The template calls this, and only when its part is not in the cache.
        "notes_reached": lambda: notes_just_reached(member),
    }


@require_POST
@referee_required
def next_day(request: HttpRequest, member: Member) -> HttpResponse:
    from_day = _day_sent_on(request)
    return reply_to_tap(request, lambda: advance_training(member=member, days=1, from_day=from_day))


@require_POST
@referee_required
def stop_at_note(request: HttpRequest, member: Member, entry: str) -> HttpResponse:
    """It needs no preview of its own, as its button lies in that of a jump at least as long."""
    from_day = _day_sent_on(request)

    def move() -> str:
        return _arrival(member, advancing.advance_to_note(member=member, note=entry, from_day=from_day))

    return reply_done(request, submit_once(request, move), back=member.campaign.get_absolute_url())


def _day_sent_on(request: HttpRequest) -> int:
    form = NextDayForm(request.POST)
    if not form.is_valid():
        raise Refusal("The form does not say what day it was sent on. Reload the page.")
    return int(form.cleaned_data["from_day"])


def _arrival(member: Member, news: str) -> str:
    return f"It is now {member.campaign.today.full}. {news}".strip()


@referee_required
def jump(request: HttpRequest, member: Member) -> HttpResponse:
    """Only the move that the preview showed is made. A link may fill in the days."""
    linked = request.GET if "days" in request.GET else None
    form = JumpForm(member, posted_data(request) or linked)

    def preview(values: Values) -> Values:
        days = form.distance()
        outlook = preview_advance(member=member, days=days)
        date = member.campaign.almanac.date(outlook.day)
        submit = f"Move the date {'back ' if days < 0 else ''}to {date.text}"
        return {"outlook": outlook, "date": date, "token": form.token(), "submit": submit}

    def move(values: Values) -> str:
        if not form.was_previewed():
            # If the move cannot be made at all, the preview raises the more useful refusal.
            preview(values)
            raise Refusal("Nothing has moved yet. Read what this will do, then press the button again.")
        return _arrival(member, advance_training(member=member, days=form.distance(), from_day=form.today))

    return dialog(
        request,
        form,
        move,
        preview=preview,
        preview_template="calendar/outlook.html",
        template="calendar/jump.html",
        title="Move the date",
        submit="Move the date",
        preview_names_button=True,
        week=member.campaign.almanac.week_length,
        month_days=member.campaign.almanac.usual_month_length(member.campaign.day),
        next_completion=advancing.days_to_next_completion(member=member),
    )
