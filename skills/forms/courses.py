"""Changes to a course or a project."""

from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Day, Days, Text, Tick
from campaign.models import Member
from campaign.wording import and_list
from skills.forms.teachers import TeacherFields
from skills.rules import CourseLine, TeacherChoice, stranded_without
from skills.selectors.parties import roster_of


class CourseChangeForm(Form):
    """Any change can be backdated. Resuming asks for nothing more."""

    def __init__(self, member: Member, course: CourseLine, data: object) -> None:
        super().__init__(data)
        self.course = course
        self.fields["day"] = Day.backdating(member.campaign)

    def arguments(self) -> Values:
        """What the change's service takes, besides the member and the course."""
        return self.cleaned_data


class PauseForm(CourseChangeForm):
    def __init__(self, member: Member, course: CourseLine, data: object) -> None:
        super().__init__(member, course, data)
        self.fields["until"] = Day.following(
            self["day"], "Resumed on", member.campaign, help_text="Only for a pause that is already over."
        )
        self.fields["reason"] = Text("Why")


class AbandonForm(CourseChangeForm):
    def __init__(self, member: Member, course: CourseLine, data: object) -> None:
        super().__init__(member, course, data)
        roster = roster_of(member)
        stranded = [roster.course(each.id).aim for each in stranded_without(roster.party, course.id, roster.day)]
        if stranded:
            label = f"Cancel and refund what cannot begin without it: {and_list(stranded)}"
            self.fields["cancel_stranded"] = Tick(label, initial=True)


class LengthenForm(CourseChangeForm):
    def __init__(self, member: Member, course: CourseLine, data: object) -> None:
        super().__init__(member, course, data)
        self.fields["days"] = Days("Days to add", member.campaign, required=True)
        self.order_fields(["days"])


class ChangePayerForm(CourseChangeForm):
    payer = Choice("Paid by", required=True)
    allow_debt = Tick("Allow a debt if the purse is short")

    def __init__(self, member: Member, course: CourseLine, data: object) -> None:
        super().__init__(member, course, data)
        self.choose("payer", [("", "Choose…"), *((sheet.id, sheet.name) for sheet in roster_of(member).playing)])


class ChangeTeacherForm(TeacherFields, CourseChangeForm):
    def __init__(self, member: Member, course: CourseLine, data: object) -> None:
        super().__init__(member, course, data)
        self.offer_teachers(member)

    def arguments(self) -> Values:
        return {"teacher": self.teacher_choice(self.course.title) or TeacherChoice(), "day": self.cleaned_data["day"]}
