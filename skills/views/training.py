"""Beginning a course: the referee enrols, a player asks, and a lesson may be owed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.errors import Refusal
from campaign.models import Member
from campaign.views.dialogs import Values, dialog, sent
from campaign.views.forms import Choice, Day, Form, Number, Text, Tick
from campaign.views.guards import refereeing, seated
from campaign.views.replies import tapped
from skills.models import Kind
from skills.models.kinds import REQUEST_DATA
from skills.reading import plans
from skills.reading.parties import own_sheet, party_of, roster_of
from skills.reading.visibility import find
from skills.rules.basics import key_of
from skills.rules.enrolment import Enrolment, Tutor, quote
from skills.rules.sheets import Sheet
from skills.services import training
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

    def tutor(self, skill: str) -> Tutor | None:
        """A character's name means that character."""
        if not (name := self.cleaned_data["teacher"]):
            return None
        if sheet := self.roster.named(name, "teacher"):
            return Tutor(sheet.id)
        taught = self.roster.skill_named(skill).id
        ranks = (each.rank for each in self.known if each.skill == taught and key_of(each.name) == key_of(name))
        return Tutor("", name, self.cleaned_data["teacher_rank"] or self.roster.rules.rank_names[next(ranks, -1)])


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
        tutor, skill = self.tutor(values["skill"]), self.roster.skill_named(values["skill"])
        owed = (each for each in self.roster.lessons_owed(self.pupil.id) if each.skill == skill.id)
        # A lesson is its giver's, so naming another teacher leaves it owed.
        named = key_of(self.cleaned_data["teacher"])
        usual = next((each.id for each in owed if each.teacher and named in ("", key_of(each.teacher.name))), "")
        lesson = values.pop("lesson", "") or usual
        return Enrolment(self.pupil.id, teacher=tutor, lesson="" if lesson == NO_LESSON else lesson, **values)

    def outlook(self, values: Values) -> Values:
        """A referee gets the course's terms or what hinders it. A player gets what the planner would say."""
        roster, enrolment, campaign = self.roster, self.enrolment(), self.member.campaign
        skill = roster.skill_named(enrolment.skill)
        hints = if_new(skill.name, (each.name for each in roster.skills.values()), "will be a new skill")
        if tutor := enrolment.teacher:
            known = (*(each.name for each in self.known), *(each.name for each in roster.playing))
            hints += if_new(tutor.name, known, f"is a stranger, taken to be {tutor.rank}")
        plan = next((each for each in plans.plans_for(self.member, self.pupil) if each.skill == skill), None)
        context: Values = {"hints": hints, "plan": plan}
        if not self.member.is_referee:
            return context
        try:
            quoted = quote(party_of(campaign), campaign.day, enrolment)
        except Refusal as refusal:
            return context | {"hindrance": refusal.message}
        return context | {
            "quote": quoted,
            "gains": [(roster.rules.rank_names[rank], day) for rank, day in quoted.progress.gains],
        }


@seated
def train(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    pupil = own_sheet(member, character, "ask to train")
    form = CourseForm(
        member, pupil, sent(request), {name: request.GET.get(name) for name in ("skill", "teacher", "lesson")}
    )
    if member.is_referee:
        return _enrol(request, member, form)

    def ask(values: Values) -> str:
        training.ask(member=member, enrolment=form.enrolment())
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
        training.enrol(member=member, enrolment=form.enrolment(), request=granting)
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


@refereeing
def terms(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    """Grants a request on other terms."""
    entry = find(member, training_request, Kind.REQUEST)
    pupil = roster_of(member).sheet(entry.subject)
    asked = REQUEST_DATA.validate_python(entry.data) if entry.waiting else Enrolment(pupil.id, "")
    initial = {"skill": asked.skill, "rank": asked.rank, "lesson": asked.lesson}
    initial |= {"teacher": asked.teacher.name, "teacher_rank": asked.teacher.rank} if asked.teacher else {}
    return _enrol(request, member, CourseForm(member, pupil, sent(request), initial), granting=training_request)


@require_POST
@refereeing
def approve(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    return tapped(request, lambda: training.approve(member=member, request=training_request) and "Training has begun.")


@require_POST
@seated
def decline(request: HttpRequest, member: Member, training_request: str) -> HttpResponse:
    return tapped(request, lambda: training.decline(member=member, request=training_request))


@refereeing
def lesson(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    pupil, form = roster_of(member).sheet(character), LessonForm(member, sent(request))
    return dialog(
        request,
        form,
        lambda values: training.owe_lesson(
            member=member, character=character, skill=values["skill"], teacher=form.tutor(values["skill"]) or Tutor()
        ),
        title=f"A lesson owed to {pupil.name}",
        lead="One course at no cost, as a reward. It stays on the sheet until it is used.",
        submit="Promise the lesson",
        back=member.campaign.url("sheet", character),
    )
