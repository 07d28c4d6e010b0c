"""Beginning a course: the referee enrols, a player asks, and a lesson may be owed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Day, Number, Text, Tick
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from campaign.views.dialogs import dialog, posted_data
from campaign.views.replies import reply_to_tap
from campaign.wording import name_key
from skills.models import Kind
from skills.rules import Enrolment, Sheet, TeacherChoice, quote_course
from skills.selectors import plans, prompts
from skills.selectors.parties import own_sheet, roster_of
from skills.selectors.secrecy.entries import find_entry
from skills.services.training import enrolling, training_requests
from skills.views.hints import if_new

NO_LESSON = "no"


class TeacherForm(Form):
    teacher = Text("Teacher", placeholder="any name")
    teacher_rank = Choice("A stranger’s rank")
    short = ("skill", "rank", "teacher", "teacher_rank", "price", "days")

    def __init__(self, member: Member, data: object, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        self.member, self.roster, self.known = member, roster_of(member), plans.known_teachers(member)
        names = self.roster.rules.rank_names
        self.suggest(
            "teacher",
            [*(each.name for each in self.known), *(sheet.name for sheet in self.roster.playing if sheet.skills)],
        )
        self.choose("teacher_rank", [("", f"{names[-1]}, if new"), *((name, name) for name in names[1:])])

    def teacher_choice(self, skill: str) -> TeacherChoice | None:
        """A character's name means that character."""
        if not (name := self.cleaned_data["teacher"]):
            return None
        if sheet := self.roster.named(name, "teacher"):
            return TeacherChoice(sheet.id)
        taught = self.roster.skill_named(skill).id
        ranks = (each.rank for each in self.known if each.skill == taught and name_key(each.name) == name_key(name))
        return TeacherChoice(
            "", name, self.cleaned_data["teacher_rank"] or self.roster.rules.rank_names[next(ranks, -1)]
        )


class LessonForm(TeacherForm):
    skill = Text("Skill", required=True)
    field_order = ["skill"]

    def __init__(self, member: Member, data: object, initial: Values | None = None) -> None:
        super().__init__(member, data, initial)
        self.suggest("skill", (skill.name for skill in self.roster.skills.values()))


class CourseForm(LessonForm):
    rank = Choice("To the rank of")
    lesson = Choice("Use a lesson owed")
    price = Number("Price, in gp", placeholder="by the rules")
    days = Number("Days", placeholder="by the rules")
    payer = Choice("Paid by")
    allow_debt = Tick("Allow a debt if the purse is short")
    field_order = ["skill", "rank", "teacher", "teacher_rank", "lesson"]
    folded = ("payer", "allow_debt", "day")

    def __init__(self, member: Member, pupil: Sheet, data: object, initial: Values) -> None:
        super().__init__(member, data, initial)
        self.pupil, roster = pupil, self.roster
        self.choose("rank", [("", "The next one"), *((name, name) for name in roster.rules.rank_names[1:])])
        self.choose("payer", [("", pupil.name), *((each.id, each.name) for each in roster.playing if each != pupil)])
        lessons = [(owed.id, roster.skills[owed.skill].name) for owed in roster.lessons_owed(pupil.id)]
        self.choose("lesson", [("", "Yes, if it is in this skill"), (NO_LESSON, "No"), *lessons])
        self.fields["day"] = Day.backdating(member.campaign)
        if not lessons:
            self.drop("lesson")
        if not roster.rules.prices_courses:
            self.fields["days"] = Number("Days", required=True)
            self.fields["price"] = Number("Price, in gp", placeholder="0")
        if not member.is_referee:
            self.drop("price", "days", *self.folded)

    def enrolment(self) -> Enrolment:
        values = {name: value for name, value in self.cleaned_data.items() if not name.startswith("teacher")}
        teacher_choice, skill = self.teacher_choice(values["skill"]), self.roster.skill_named(values["skill"])
        owed = (each for each in self.roster.lessons_owed(self.pupil.id) if each.skill == skill.id)
        # A lesson is its giver's, so naming another teacher leaves it owed.
        named = name_key(self.cleaned_data["teacher"])
        usual = next((each.id for each in owed if each.teacher and named in ("", name_key(each.teacher.name))), "")
        lesson = values.pop("lesson", "") or usual
        return Enrolment(self.pupil.id, teacher=teacher_choice, lesson="" if lesson == NO_LESSON else lesson, **values)

    def outlook(self, values: Values) -> Values:
        """The course's terms, and the refusal that sending the form would meet, if there is one."""
        roster, enrolment = self.roster, self.enrolment()
        quoted = quote_course(roster, enrolment)
        hints = if_new(quoted.skill.name, (each.name for each in roster.skills.values()), "will be a new skill")
        if teacher_choice := enrolment.teacher:
            known = (*(each.name for each in self.known), *(each.name for each in roster.playing))
            hints += if_new(teacher_choice.name, known, f"is a stranger, taken to be {teacher_choice.rank}")
        refusal = quoted.obstacle if self.member.is_referee else training_requests.objection(quoted)
        context: Values = {"quote": quoted, "refusal": refusal, "hints": hints}
        if quoted.teacher_fault:
            able = plans.able_teachers(roster, plans.all_teachers(self.member), enrolment)
            context["teachers"] = [teacher.name for teacher, _ in able]
        return context


@seat_required
def train(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    pupil = own_sheet(member, character, "ask to train")
    form = CourseForm(
        member, pupil, posted_data(request), {name: request.GET.get(name) for name in ("skill", "teacher", "lesson")}
    )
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


def _enrol(request: HttpRequest, member: Member, form: CourseForm, granting: str = "") -> HttpResponse:
    def enrol(values: Values) -> str:
        if granting:
            training_requests.approve_on_other_terms(member=member, request=granting, enrolment=form.enrolment())
        else:
            enrolling.enrol(member=member, enrolment=form.enrolment())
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
    initial = {"skill": asked.skill, "rank": asked.rank, "lesson": asked.lesson}
    initial |= {"teacher": asked.teacher.name, "teacher_rank": asked.teacher.rank} if asked.teacher else {}
    return _enrol(request, member, CourseForm(member, pupil, posted_data(request), initial), granting=training_request)


class ShownTermsForm(Form):
    price = Number("", required=True)
    days = Number("", required=True)


@require_POST
@referee_required
def approve(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    """The button carries the terms shown beside it, so that a stale page cannot approve others."""
    form = ShownTermsForm(request.GET)
    shown = (form.cleaned_data["price"], form.cleaned_data["days"]) if form.is_valid() else None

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
    pupil, form = roster_of(member).sheet(character), LessonForm(member, posted_data(request))
    return dialog(
        request,
        form,
        lambda values: enrolling.owe_lesson(
            member=member,
            character=character,
            skill=values["skill"],
            teacher=form.teacher_choice(values["skill"]) or TeacherChoice(),
        ),
        title=f"A lesson owed to {pupil.name}",
        lead="One course at no cost, as a reward. It stays on the sheet until it is used.",
        submit="Promise the lesson",
        back=member.campaign.url("sheet", character),
    )
