"""Beginning a course or a project: the referee enrols, a player asks, and a lesson may be owed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from campaign.wording import counted
from skills.forms.teachers import LessonForm
from skills.forms.training import ClearDayForm, CourseForm, EnrolmentForm, ProjectForm, ShownTermsForm
from skills.models import Kind
from skills.rules import Enrolment, TeacherChoice
from skills.selectors import prompts
from skills.selectors.level_training import usual_training
from skills.selectors.parties import own_sheet, roster_of
from skills.selectors.secrecy.entries import find_entry
from skills.services.training import enrolling, training_requests


@seat_required
def train(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    pupil = own_sheet(member, character, "ask to train")
    rules = roster_of(member).rules
    if not rules.top_rank:
        lead = f"{rules.title} has no ranks to train. Time spent learning can be a project."
        return _enrolment_dialog(request, member, ProjectForm(member, pupil, posted_data(request), {}), lead=lead)
    initial = {name: request.GET.get(name) for name in ("skill", "rank", "teacher", "lesson")}
    return _enrolment_dialog(request, member, CourseForm(member, pupil, posted_data(request), initial))


@seat_required
def project(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    """An address that has `level` opens with the rules' training for one, in its `class`."""
    worker = own_sheet(member, character, "ask for a project")
    initial: Values = {}
    if "level" in request.GET:
        initial = ProjectForm.initial_from(usual_training(member.campaign, worker, request.GET.get("class", "")))
    return _enrolment_dialog(request, member, ProjectForm(member, worker, posted_data(request), initial))


def _enrolment_dialog(
    request: HttpRequest, member: Member, form: EnrolmentForm, training_request: str = "", lead: str = ""
) -> HttpResponse:
    """A player asks. The referee starts or books it, which also answers `training_request`, if one is given."""

    def ask(values: Values) -> str:
        training_requests.ask(member=member, enrolment=form.enrolment())
        return "The referee has your request."

    def enrol(values: Values) -> str:
        enrolment = form.enrolment()
        shown = form.shown_terms()
        if training_request:
            course = training_requests.approve_on_other_terms(
                member=member, request=training_request, enrolment=enrolment, shown=shown
            )
        else:
            course = enrolling.enrol(member=member, enrolment=enrolment, shown=shown)
        line = roster_of(member).course(course)
        news = f"It is booked for {form.pupil.name}." if line.state == "booked" else f"{form.pupil.name} has begun."
        if enrolment.price_dice or enrolment.days_dice:
            news += f" It takes {counted(line.days_needed, 'day')} and {line.price:,} gp."
        return news

    title = form.referees_title if member.is_referee else form.players_title
    return dialog(
        request,
        form,
        enrol if member.is_referee else ask,
        preview=form.outlook,
        preview_template="training/quote.html",
        preview_names_button=True,
        # A phone's keyboard would cover the button, when the page on learning has left the player nothing to type.
        is_filled_in=not member.is_referee and bool(form.initial.get("skill") or form.initial.get("gives_level")),
        template="training/enrolment.html",
        title=title.format(name=form.pupil.name),
        lead=lead,
        submit=form.starts if member.is_referee else "Ask the referee",
    )


@referee_required
def terms(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    """Grants a request on other terms."""
    entry = find_entry(member, training_request, Kind.REQUEST)
    pupil = roster_of(member).sheet(entry.subject)
    row = prompts.training_requests(member.campaign).filter(entry=entry).first()
    asked = prompts.enrolment_of(row, roster_of(member)) if row else Enrolment(pupil.id, "")
    form_class = ProjectForm if asked.project else CourseForm
    form = form_class(member, pupil, posted_data(request), form_class.initial_from(asked))
    return _enrolment_dialog(request, member, form, training_request)


@require_POST
@referee_required
def approve(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    shown = ShownTermsForm(request.GET).terms()
    day = ClearDayForm(request.GET).day()
    when_free = "when_free" in request.GET or day is not None

    def grant() -> str:
        training_requests.approve(member=member, request=training_request, day=day, when_free=when_free, shown=shown)
        return "It is booked." if when_free else "It has begun."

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
