"""Naming a teacher, and promising a lesson."""

from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Text
from campaign.models import Member
from skills.forms.hints import skill_names, with_nearest
from skills.rules import Skill, Teacher, TeacherChoice, doubt_about_teacher
from skills.selectors import plans
from skills.selectors.parties import roster_of


class TeacherFields(Form):
    """For any form that names a teacher. Such a form calls `offer_teachers` as it is built."""

    teacher = Text("Teacher", placeholder="any name")
    teacher_rank = Choice("Teacher’s rank")
    short = ("skill", "rank", "teacher", "teacher_rank", "price", "days")

    def offer_teachers(self, member: Member) -> None:
        self.roster = roster_of(member)
        self.known_teachers = plans.known_teachers(member)
        with_skills = [sheet.name for sheet in self.roster.playing if sheet.skills]
        self.suggest("teacher", [teacher.name for teacher in self.known_teachers] + with_skills)
        ranks = self.roster.rules.rank_names
        self.choose("teacher_rank", [("", f"{ranks[-1]}, if new"), *((rank, rank) for rank in ranks[1:])])
        if not member.is_referee:
            self.drop("teacher_rank")

    def teacher_choice(self, skill: str) -> TeacherChoice | None:
        """A character's name means that character, and any other name means a stranger."""
        name = self.cleaned_data["teacher"]
        if not name:
            return None
        if sheet := self.roster.named(name, "teacher"):
            return TeacherChoice(character=sheet.id)
        return TeacherChoice(name=name, rank=self.cleaned_data.get("teacher_rank") or self._usual_rank(name, skill))

    def _usual_rank(self, stranger: str, skill: str) -> str:
        """The rank at which the stranger is known to teach this skill, or else the highest."""
        rules = self.roster.rules
        recorded = self.roster.party.recorded_rank(stranger, self.roster.skill_named(skill).id)
        return rules.rank_name(rules.top_rank if recorded is None else recorded)

    def teacher_hints(self, teacher: Teacher | None, skill: Skill) -> list[str]:
        doubt = doubt_about_teacher(self.roster, teacher, skill)
        if not (teacher and doubt):
            return []
        known = [each.name for each in self.known_teachers] + [sheet.name for sheet in self.roster.playing]
        return [with_nearest(doubt, teacher.name, known)]


class LessonForm(TeacherFields):
    skill = Text("Skill", required=True)
    field_order = ["skill"]

    def __init__(self, member: Member, data: object, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        self.offer_teachers(member)
        self.suggest("skill", skill_names(self.roster))
