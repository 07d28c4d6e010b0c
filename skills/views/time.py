"""Moving the date."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.forms.base import Form, Values
from campaign.forms.fields import Day, Number
from campaign.models import Member
from campaign.services import campaigns
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from skills.services import advance_training
from skills.services.training import advancing


class StepForm(Form):
    from_day = Number("", required=True)


@require_POST
@referee_required
def next_day(request: HttpRequest, member: Member) -> HttpResponse:
    """The button names the day that it was drawn on, so two referees' taps move the date once."""
    if not (form := StepForm(request.POST)).is_valid():
        raise Refusal("The form does not say what day it was sent on. Reload the page.")
    return reply_to_tap(request, lambda: advance_training(member=member, days=1, **form.cleaned_data))


class JumpForm(Form):
    days = Number("By this many days", signed=True, help_text="A minus sign winds time back.")

    def __init__(self, member: Member, data: object) -> None:
        super().__init__(data)
        self.today = member.campaign.day
        self.fields["date"] = Day("Or to this date", member.campaign)

    def distance(self) -> int:
        days, date = self.cleaned_data["days"], self.cleaned_data["date"]
        if (days is None) == (date is None):
            raise Refusal("Give either a number of days or a date.", "days")
        return int(days if date is None else date - self.today)


@referee_required
def jump(request: HttpRequest, member: Member) -> HttpResponse:
    """The preview holds a token for the move that it shows, and only that move is made."""
    form = JumpForm(member, posted_data(request) or (request.GET if "days" in request.GET else None))

    def token() -> str:
        return f"{form.today}:{form.distance()}"

    def preview(values: Values) -> Values:
        outlook = advancing.preview_advance(member=member, days=form.distance())
        return {"outlook": outlook, "date": member.campaign.almanac.date(outlook.day), "token": token()}

    def move(values: Values) -> str:
        if request.POST.get("previewed") != token():
            # A move that cannot be made at all is refused for that reason.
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


class PaceForm(Form):
    days = Number("Days in the game", required=True, help_text="0 cuts the tie.")
    real_days = Number("For this many real days", required=True)
    short = ("days", "real_days")


@referee_required
def pace(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    return dialog(
        request,
        PaceForm(posted_data(request), initial={"days": campaign.pace_days or 1, "real_days": campaign.pace_real_days}),
        lambda values: campaigns.set_pace(member=member, **values),
        title="Tie the campaign to real time",
        lead="When real time runs ahead, the table offers to catch up. The date never moves by itself.",
        submit="Save",
        back=campaign.url("settings"),
    )
