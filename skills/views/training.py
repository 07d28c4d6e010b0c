"""Beginning a course: the referee enrols, a player asks, and a lesson may be owed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from skills.forms.training import CourseForm, LessonForm, ShownTermsForm
from skills.models import Kind
from skills.rules import Enrolment, TeacherChoice
from skills.selectors import prompts
from skills.selectors.parties import own_sheet, roster_of
from skills.selectors.secrecy.entries import find_entry
from skills.services.training import enrolling, training_requests


@seat_required
def train(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    pupil = own_sheet(member, character, "ask to train")
    initial = {name: request.GET.get(name) for name in ("skill", "teacher", "lesson")}
    form = CourseForm(member, pupil, posted_data(request), initial)
    if member.is_referee:
        return _enrol(request, member, form)

    def ask(values: Values) -> str:
        training_requests.ask(member=member, enrolment=form.enrolment())
        return "The referee has your request."

    return dialog(
        request,
        form,
        ask,
        preview=form.outlook,
        preview_template="training/quote.html",
        title=f"Ask to train {pupil.name}",
        submit="Ask the referee",
    )


def _enrol(request: HttpRequest, member: Member, form: CourseForm, training_request: str = "") -> HttpResponse:
    """The referee's dialog. Starting the course also answers `training_request`, if one is given."""

    def enrol(values: Values) -> str:
        enrolment = form.enrolment()
        shown = form.shown_terms()
        if training_request:
            training_requests.approve_on_other_terms(
                member=member, request=training_request, enrolment=enrolment, shown=shown
            )
        else:
            enrolling.enrol(member=member, enrolment=enrolment, shown=shown)
        return f"{form.pupil.name} has begun."

    return dialog(
        request,
        form,
        enrol,
        preview=form.outlook,
        preview_template="training/quote.html",
        title=f"Train {form.pupil.name}",
        submit="Start training",
    )


@referee_required
def terms(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    """Grants a request on other terms."""
    entry = find_entry(member, training_request, Kind.REQUEST)
    pupil = roster_of(member).sheet(entry.subject)
    row = prompts.training_requests(member.campaign).filter(entry=entry).first()
    asked = prompts.enrolment_of(row, roster_of(member).rules) if row else Enrolment(pupil.id, "")
    form = CourseForm(member, pupil, posted_data(request), CourseForm.initial_from(asked))
    return _enrol(request, member, form, training_request)


@require_POST
@referee_required
def approve(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    shown = ShownTermsForm(request.GET).terms()

    def grant() -> str:
        training_requests.approve(member=member, request=training_request, shown=shown)
        return "Training has begun."

    return reply_to_tap(request, grant)


@require_POST
@seat_required
def decline(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    return reply_to_tap(request, lambda: training_requests.decline(member=member, request=training_request))


@referee_required
def lesson(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    pupil = roster_of(member).sheet(character)
    form = LessonForm(member, posted_data(request))

    def promise(values: Values) -> None:
        teacher = form.teacher_choice(values["skill"]) or TeacherChoice()
        enrolling.owe_lesson(member=member, character=character, skill=values["skill"], teacher=teacher)

    return dialog(
        request,
        form,
        promise,
        title=f"Promise a free course to {pupil.name}",
        lead="One course at no cost, as a reward. It stays on the sheet until it is used.",
        submit="Promise the course",
        back=member.campaign.url("sheet", character),
    )
