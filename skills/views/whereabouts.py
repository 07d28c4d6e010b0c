"""Recording who is away, dead, retired or back."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.forms.base import Form, Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, posted_data
from skills.forms.whereabouts import TeacherAbsenceForm, WhereaboutsForm
from skills.models import KnownTeacher
from skills.rules import stranger_key
from skills.selectors.catalogue import find_row
from skills.selectors.parties import roster_of
from skills.services.training import whereabouts
from skills.services.writing import rehearsal


@referee_required
def absence(request: HttpRequest, member: Member) -> HttpResponse:
    def record(seat: Member, values: Values) -> str:
        return whereabouts.record(member=seat, **values)

    sheets = roster_of(member).sheets
    about = [sheets[id] for id in request.GET.get("character", "").split(",") if id in sheets]
    booked = {str(period.start): period.start for sheet in about for period in sheet.booked_absences}
    return _recording(
        request,
        member,
        WhereaboutsForm(member, posted_data(request), about, booked.get(request.GET.get("call_off", ""))),
        record,
        title="Away, dead or retired",
        lead="A course or a project stops while its pupil or teacher is gone, and goes on when they return.",
    )


@referee_required
def teacher_absence(request: HttpRequest, member: Member, teacher: str) -> HttpResponse:
    name = find_row(member, KnownTeacher, teacher).name
    absence = roster_of(member).party.absence(stranger_key(name), member.campaign.day)

    def record(seat: Member, values: Values) -> str:
        return whereabouts.record_for_teacher(member=seat, teacher=teacher, **values)

    return _recording(
        request,
        member,
        TeacherAbsenceForm(member, posted_data(request), is_away=absence is not None),
        record,
        title=f"Where {name} is",
        lead="Their pupils’ courses stop while they are away, and bookings with them wait.",
        back=member.campaign.url("list", "teachers"),
    )


def _recording(
    request: HttpRequest, member: Member, form: Form, record: Callable[[Member, Values], str], **context: Any
) -> HttpResponse:
    """A dialog that shows who would gain or lose what, as its form is filled in."""

    def preview(values: Values) -> Values:
        return {"effects": rehearsal.preview_effects(member=member, act=lambda stand_in: record(stand_in, values))}

    return dialog(
        request,
        form,
        lambda values: record(member, values),
        preview=preview,
        preview_template="parts/previewed-effects.html",
        submit="Record",
        **context,
    )
