"""Moving the date."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from skills.forms.time import JumpForm, NextDayForm
from skills.services import advance_training
from skills.services.training import advancing


def date_context(member: Member) -> Values:
    """What `table/date.html` needs."""
    almanac = member.campaign.almanac
    return {"week": almanac.week_length, "month_days": almanac.usual_month_length(member.campaign.day)}


@require_POST
@referee_required
def next_day(request: HttpRequest, member: Member) -> HttpResponse:
    form = NextDayForm(request.POST)
    if not form.is_valid():
        raise Refusal("The form does not say what day it was sent on. Reload the page.")
    return reply_to_tap(request, lambda: advance_training(member=member, days=1, **form.cleaned_data))


@referee_required
def jump(request: HttpRequest, member: Member) -> HttpResponse:
    """Only the move that the preview showed is made. A link may fill in the days."""
    linked = request.GET if "days" in request.GET else None
    form = JumpForm(member, posted_data(request) or linked)

    def preview(values: Values) -> Values:
        outlook = advancing.preview_advance(member=member, days=form.distance())
        return {"outlook": outlook, "date": member.campaign.almanac.date(outlook.day), "token": form.token()}

    def move(values: Values) -> str:
        if not form.was_previewed():
            # If the move cannot be made at all, the preview raises the more useful refusal.
            preview(values)
            raise Refusal("Nothing has moved yet. Read what this will do, then press the button again.")
        news = advance_training(member=member, days=form.distance(), from_day=form.today)
        return f"It is now {member.campaign.today.full}. {news}".strip()

    return dialog(
        request,
        form,
        move,
        preview=preview,
        preview_template="calendar/outlook.html",
        template="calendar/jump.html",
        title="Move the date",
        submit="Move the date",
        next_rank=advancing.days_to_next_rank(member=member),
    )
