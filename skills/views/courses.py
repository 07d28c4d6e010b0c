"""Changes to a course. Each is a small form, and each can be backdated."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.errors import Missing
from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Day, Number, Text, Tick
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from skills.rules import TeacherChoice
from skills.selectors.parties import roster_of
from skills.services.training import courses
from skills.services.writing import rehearsal
from skills.views.training import TeacherForm

# The button, what the form says, and the service.
CHANGES: dict[str, tuple[str, str, Callable[..., None]]] = {
    "pause": ("Pause", "The days done are kept. A pause in the past can take back a rank.", courses.pause),
    "resume": ("Resume", "The course goes on from where it stopped.", courses.resume),
    "teacher": ("Change teacher", "The new teacher needs the rank for what is left.", courses.change_teacher),
    "lengthen": ("Lengthen", "The days are added to the rank being worked on.", courses.lengthen),
    "payer": (
        "Change payer",
        "The new payer bears all {:,} gp, and the old one is refunded.",
        courses.change_payer,
    ),
    "abandon": ("Abandon", "Ranks already gained stay. The fee is not returned.", courses.abandon),
}


def _form(member: Member, change: str, data: Any) -> Form:
    form, campaign = TeacherForm(member, data) if change == "teacher" else Form(data), member.campaign
    if change == "lengthen":
        form.fields["days"] = Number("Days to add", required=True)
    if change == "payer":
        payers = [("", "Choose…"), *((sheet.id, sheet.name) for sheet in roster_of(member).playing)]
        form.fields["payer"] = Choice("Paid by", payers, required=True)
        form.fields["allow_debt"] = Tick("Allow a debt if the purse is short")
    form.fields["day"] = Day.backdating(campaign)
    if change == "pause":
        form.fields["until"] = Day("Resumed on", campaign, help_text="Only for a pause that is already over.")
        form.fields["reason"] = Text("Why")
    return form


@referee_required
def amend(request: HttpRequest, member: Member, course: str, change: str) -> HttpResponse:
    if change not in CHANGES:
        raise Missing("There is no such change to a course.")
    roster, (button, lead, service) = roster_of(member), CHANGES[change]
    line, form = roster.course(course), _form(member, change, posted_data(request))

    def save(seat: Member, values: Values) -> None:
        if isinstance(form, TeacherForm):
            values = {"teacher": form.teacher_choice(line.skill.name) or TeacherChoice(), "day": values["day"]}
        service(member=seat, course=course, **values)

    def preview(values: Values) -> Values:
        return {"effects": rehearsal.preview_effects(member=member, act=lambda stand_in: save(stand_in, values))}

    return dialog(
        request,
        form,
        lambda values: save(member, values),
        preview=preview,
        preview_template="parts/previewed-effects.html",
        title=f"{button}: {roster.sheet(line.character).name}’s {line.skill.name}",
        lead=lead.format(line.price),
        submit=button,
        back=member.campaign.url("sheet", line.character),
    )
