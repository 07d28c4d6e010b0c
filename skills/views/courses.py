"""Changes to a course or a project. Each is a small form, and each can be backdated."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from campaign.errors import Missing
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from skills.forms import courses as forms
from skills.selectors.parties import roster_of
from skills.services.training import courses
from skills.services.writing import rehearsal


@dataclass(frozen=True)
class CourseChange:
    button: str
    # What the dialog says first. `{price}` stands for the course's price.
    lead: str
    form: type[forms.CourseChangeForm]
    service: Callable[..., None]
    # What it says of a project, where that differs.
    project_lead: str = ""


CHANGES = {
    "pause": CourseChange(
        "Pause",
        "The days done are kept. A pause in the past can take back a rank.",
        forms.PauseForm,
        courses.pause,
        "The days done are kept.",
    ),
    "resume": CourseChange("Resume", "It goes on from where it stopped.", forms.CourseChangeForm, courses.resume),
    "teacher": CourseChange(
        "Change teacher",
        "The new teacher needs the rank for what is left.",
        forms.ChangeTeacherForm,
        courses.change_teacher,
    ),
    "lengthen": CourseChange(
        "Lengthen",
        "The days are added to the rank being worked on.",
        forms.LengthenForm,
        courses.lengthen,
        "The price stays as it is.",
    ),
    "payer": CourseChange(
        "Change payer",
        "The new payer bears all {price:,} gp, and the old one is refunded.",
        forms.ChangePayerForm,
        courses.change_payer,
    ),
    "abandon": CourseChange(
        "Abandon",
        "Ranks already gained stay. The fee is not returned.",
        forms.AbandonForm,
        courses.abandon,
        "The price is not returned.",
    ),
}
# Giving up what has yet to begin is the same act as abandoning it, in other words.
CANCELLING = CourseChange(
    "Cancel the booking", "It has not begun, so whatever was paid is refunded.", forms.AbandonForm, courses.abandon
)


@referee_required
def amend(request: HttpRequest, member: Member, course: str, change: str) -> HttpResponse:
    if change not in CHANGES:
        raise Missing("There is no such change to a course.")
    roster = roster_of(member)
    line = roster.course(course)
    chosen = CANCELLING if change == "abandon" and line.state == "booked" else CHANGES[change]
    lead = chosen.project_lead if line.is_project and chosen.project_lead else chosen.lead
    form = chosen.form(member, line, posted_data(request))

    def save(seat: Member) -> None:
        chosen.service(member=seat, course=course, **form.arguments())

    return dialog(
        request,
        form,
        lambda _: save(member),
        preview=lambda _: {"effects": rehearsal.preview_effects(member=member, act=save)},
        preview_template="parts/previewed-effects.html",
        title=f"{chosen.button}: {roster.sheet(line.character).name}’s {line.title}",
        lead=lead.format(price=line.price),
        submit=chosen.button,
        back=member.campaign.url("sheet", line.character),
    )
