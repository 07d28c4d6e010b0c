"""Beginning a course, asking for one, and promising a lesson."""

from dataclasses import replace

from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Day, Number, Text, Tick
from campaign.models import Member
from campaign.wording import name_key
from skills.forms.hints import if_new, if_new_skill, skill_names
from skills.rules import Enrolment, Sheet, TeacherChoice, quote_course
from skills.selectors import plans
from skills.selectors.parties import roster_of
from skills.services.training import training_requests
from skills.services.training.enrolling import ShownTerms

NO_LESSON = "no"


class TeacherFields(Form):
    """For any form that names a teacher. Such a form calls `offer_teachers` as it is built."""

    teacher = Text("Teacher", placeholder="any name")
    teacher_rank = Choice("Their rank, if they are not a character")
    short = ("skill", "rank", "teacher", "teacher_rank", "price", "days")

    def offer_teachers(self, member: Member) -> None:
        self.roster = roster_of(member)
        self.known_teachers = plans.known_teachers(member)
        with_skills = [sheet.name for sheet in self.roster.playing if sheet.skills]
        self.suggest("teacher", [teacher.name for teacher in self.known_teachers] + with_skills)
        ranks = self.roster.rules.rank_names
        self.choose("teacher_rank", [("", f"{ranks[-1]}, if new"), *((rank, rank) for rank in ranks[1:])])

    def teacher_choice(self, skill: str) -> TeacherChoice | None:
        """A character's name means that character, and any other name means a stranger."""
        name = self.cleaned_data["teacher"]
        if not name:
            return None
        if sheet := self.roster.named(name, "teacher"):
            return TeacherChoice(character=sheet.id)
        return TeacherChoice(name=name, rank=self.cleaned_data["teacher_rank"] or self._usual_rank(name, skill))

    def _usual_rank(self, stranger: str, skill: str) -> str:
        """The rank at which the stranger is known to teach this skill, or else the highest."""
        rules = self.roster.rules
        skill_id = self.roster.skill_named(skill).id
        for teacher in self.known_teachers:
            if teacher.skill == skill_id and name_key(teacher.name) == name_key(stranger):
                return rules.rank_name(teacher.rank)
        return rules.ranks[-1].name


class LessonForm(TeacherFields):
    skill = Text("Skill", required=True)
    field_order = ["skill"]

    def __init__(self, member: Member, data: object, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        self.offer_teachers(member)
        self.suggest("skill", skill_names(self.roster))


class CourseForm(LessonForm):
    rank = Choice("To the rank of")
    lesson = Choice("Take a free course that was promised")
    price = Number("Price, in gp", placeholder="by the rules")
    days = Number("Days", placeholder="by the rules")
    payer = Choice("Paid by")
    allow_debt = Tick("Allow a debt if the purse is short")
    field_order = ["skill", "rank", "teacher", "teacher_rank", "lesson"]
    folded = ("payer", "allow_debt", "day")

    def __init__(self, member: Member, pupil: Sheet, data: object, initial: Values) -> None:
        super().__init__(member, data, initial)
        self.member = member
        self.pupil = pupil
        roster = self.roster
        self.choose("rank", [("", "The next one"), *((name, name) for name in roster.rules.rank_names[1:])])
        self.choose("payer", [("", pupil.name), *((each.id, each.name) for each in roster.playing if each != pupil)])
        lessons = [(owed.id, roster.skills[owed.skill].name) for owed in roster.lessons_owed(pupil.id)]
        self.choose("lesson", [("", "Yes, if it is in this skill"), (NO_LESSON, "No"), *lessons])
        self.fields["day"] = Day.backdating(member.campaign)
        if not lessons:
            self.drop("lesson")
        if not roster.rules.times_every_course:
            times_none = all(rung.days is None for rung in roster.rules.ranks[1:])
            self.fields["days"] = Number("Days", required=times_none)
        if not member.is_referee:
            self.drop("price", "days", *self.folded)

    @staticmethod
    def initial_from(asked: Enrolment) -> Values:
        initial = {"skill": asked.skill, "rank": asked.rank, "lesson": asked.lesson}
        if asked.teacher:
            initial |= {"teacher": asked.teacher.name, "teacher_rank": asked.teacher.rank}
        return initial

    def enrolment(self) -> Enrolment:
        """Apart from the teacher and the lesson, each field is named after the part of an `Enrolment` that it gives."""
        read_apart = ("teacher", "teacher_rank", "lesson")
        values = {name: value for name, value in self.cleaned_data.items() if name not in read_apart}
        return Enrolment(self.pupil.id, teacher=self.teacher_choice(values["skill"]), lesson=self._lesson(), **values)

    def _lesson(self) -> str:
        """The id of the lesson owed that the course will use, if any."""
        if chosen := self.cleaned_data.get("lesson"):
            return "" if chosen == NO_LESSON else str(chosen)
        skill = self.roster.skill_named(self.cleaned_data["skill"])
        named_teacher = name_key(self.cleaned_data["teacher"])
        for owed in self.roster.lessons_owed(self.pupil.id):
            # Only the teacher who owes a lesson can give it, so naming another teacher leaves it owed.
            if owed.skill == skill.id and owed.teacher and named_teacher in ("", name_key(owed.teacher.name)):
                return owed.id
        return ""

    def shown_terms(self) -> ShownTerms | None:
        """The terms in the preview. A price or a length that was typed counts as seen, even if the preview lags."""
        shown = ShownTermsForm(self.data, prefix="shown").terms()
        if shown is None:
            return None
        typed = {name: self.cleaned_data[name] for name in ("price", "days") if self.cleaned_data[name] is not None}
        return replace(shown, **typed)

    def outlook(self, values: Values) -> Values:
        """The course's terms, and the refusal that sending the form would meet, if there is one."""
        enrolment = self.enrolment()
        quoted = quote_course(self.roster, enrolment)
        hints = if_new_skill(quoted.skill.name, self.roster)
        if enrolment.teacher:
            known = [each.name for each in self.known_teachers] + [sheet.name for sheet in self.roster.playing]
            hints += if_new(enrolment.teacher.name, known, f"is a stranger, taken to be {enrolment.teacher.rank}")
        refusal = quoted.obstacle if self.member.is_referee else training_requests.objection(quoted)
        context: Values = {"quote": quoted, "refusal": refusal, "hints": hints}
        if quoted.teacher_fault:
            able = plans.able_teachers(self.roster, plans.all_teachers(self.member), enrolment)
            context["teachers"] = [teacher.name for teacher, _ in able]
        return context


class ShownTermsForm(Form):
    """A page sends back the terms that it showed, so that a stale one cannot start a course on others."""

    price = Number("", required=True)
    days = Number("", required=True)

    def terms(self) -> ShownTerms | None:
        return ShownTerms(**self.cleaned_data) if self.is_valid() else None
