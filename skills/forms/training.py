"""Beginning, booking or asking for a course or a project."""

from dataclasses import replace

from django import forms

from campaign.forms.base import Form, Values
from campaign.forms.fields import Choice, Day, Days, Number, Text, Tick
from campaign.models import Member
from campaign.wording import name_key
from skills.forms.amounts import DaysOrDice, Gold, Price
from skills.forms.experience import classes_to_raise
from skills.forms.hints import if_new_skill, skill_names
from skills.forms.teachers import TeacherFields
from skills.rules import Enrolment, Quote, Sheet, improvement, quote_course, ranks_worth_training_again
from skills.selectors import plans
from skills.selectors.parties import roster_of
from skills.selectors.prompts import moves_in_words
from skills.services.training import training_requests
from skills.services.training.enrolling import ShownTerms

NO_LESSON = "no"


class EnrolmentForm(Form):
    """What a course and a project share: the price, the days, who pays, and when it starts."""

    price = Gold("Price")
    when_free = Tick("Book it for when they are free")
    payer = Choice("Paid by")
    allow_debt = Tick("Allow a debt if the purse is short")
    folded = ("payer", "allow_debt")
    # The words on the referee's button when it starts at once, and the title of the dialog for each role.
    starts: str
    referees_title: str
    players_title: str

    def __init__(self, member: Member, pupil: Sheet, data: object, initial: Values) -> None:
        super().__init__(data, initial=initial)
        self.member = member
        self.pupil = pupil
        self.roster = roster_of(member)
        others = [(each.id, each.name) for each in self.roster.playing if each.id != pupil.id]
        self.choose("payer", [("", pupil.name), *others])
        self.fields["day"] = Day.starting(member.campaign, "Starts on")
        self.add_own_fields()
        self.order_fields(self.field_order)
        if not member.is_referee:
            self.drop("day", "when_free", *self.folded)

    def add_own_fields(self) -> None:
        raise NotImplementedError

    def as_typed(self) -> Enrolment:
        raise NotImplementedError

    def advice(self, enrolment: Enrolment, quoted: Quote) -> Values:
        """Whatever else the preview shows."""
        return {}

    def enrolment(self) -> Enrolment:
        """A form whose button offered a day, such as the first that works, books that."""
        typed = self.as_typed()
        clear_day = ClearDayForm(self.data).day()
        if clear_day is not None and self.member.is_referee:
            return replace(typed, day=clear_day, when_free=True)
        if "offered" in self.data and self._can_offer_a_day(quote_course(self.roster, typed)):
            return replace(typed, when_free=True)
        return typed

    def _can_offer_a_day(self, quoted: Quote) -> bool:
        """Whoever backdates a course wants no later day."""
        is_for_today = quoted.course is not None and quoted.course.day == self.roster.day
        return self.member.is_referee and is_for_today and quoted.pupil.in_play and quoted.clash is not None

    def shown_terms(self) -> ShownTerms | None:
        """The terms in the preview. A price or a length that was typed counts as seen, even if the preview lags."""
        shown = ShownTermsForm(self.data, prefix="shown").terms()
        if shown is None:
            return None
        terms = self.as_typed()
        return replace(
            shown, **{name: getattr(terms, name) for name in ("price", "days") if getattr(terms, name) is not None}
        )

    def outlook(self, values: Values) -> Values:
        """The terms, and the refusal that sending the form would meet. If someone is `busy`, they are a booking's."""
        enrolment = self.as_typed()
        quoted = quote_course(self.roster, enrolment)
        busy = quoted.clash if self._can_offer_a_day(quoted) else None
        if busy:
            quoted = quote_course(self.roster, replace(enrolment, when_free=True))
        context: Values = {"quote": quoted, "busy": busy, **self.advice(enrolment, quoted)}
        context["moves"] = moves_in_words(quoted, self.member.campaign.almanac)
        if not self.member.is_referee:
            return context | {"refusal": training_requests.objection(quoted)}
        return context | {
            "refusal": quoted.obstacle,
            "submit": self._button(quoted),
            "other_button": self._other_button(quoted),
        }

    def _other_button(self, quoted: Quote) -> Values | None:
        if quoted.clear_day is None:
            return None
        date = self.member.campaign.almanac.date(quoted.clear_day).text
        return {"name": "clear_day", "value": quoted.clear_day, "words": f"Book it for {date}, and move nothing"}

    def _button(self, quoted: Quote) -> str:
        if not quoted.must_wait:
            return self.starts
        if quoted.later_start is None:
            return "Book it for when free"
        return f"Book it for {self.member.campaign.almanac.date(quoted.later_start).text}"


class ProjectForm(EnrolmentForm):
    project = Text("Project", required=True, placeholder="research, crafting, carousing…")
    gives_level = Tick("It gives a level on the day that it ends")
    calling = Choice("The level is in")
    levels_counted_on = forms.IntegerField(required=False, widget=forms.HiddenInput)

    field_order = ["project", "days", "price", "gives_level", "calling", "day", "when_free"]
    short = ("days", "price")
    aliases = {"name": "project", "class": "calling"}
    starts = "Start the project"
    referees_title = "A project for {name}"
    players_title = "Ask for a project for {name}"

    def add_own_fields(self) -> None:
        self.fields["days"] = DaysOrDice("Days", self.member.campaign, required=True)
        self.fields["price"] = Price("Price", placeholder="50, or 1d6x100")
        self.initial["levels_counted_on"] = self.pupil.levels_counted_on
        # Training that was named and priced for one class is offered for that class alone.
        choices = classes_to_raise(self.pupil)
        self.choose("calling", [each for each in choices if each[0] == self.initial.get("calling")] or choices)
        if not self.pupil.character.has_several_classes:
            self.drop("calling")
        if self.pupil.xp is None and not self.initial.get("gives_level"):
            self.drop("gives_level", "calling", "levels_counted_on")
        self.suggest("project", (course.project for course in reversed(self.roster.party.courses) if course.project))

    @staticmethod
    def initial_from(asked: Enrolment) -> Values:
        terms = {"days": asked.days_dice or asked.days, "price": asked.price_dice or asked.price}
        return {"project": asked.project, "gives_level": asked.gives_level, "calling": asked.calling, **terms}

    def as_typed(self) -> Enrolment:
        values = dict(self.cleaned_data)
        price, days = values.pop("price"), values.pop("days")
        return Enrolment(self.pupil.id, **values).with_terms(price, days)


class CourseForm(EnrolmentForm, TeacherFields):
    skill = Text("Skill", required=True)
    rank = Choice("To the rank of")
    lesson = Choice("Take a free course that was promised")
    price = Gold("Price", placeholder="by the rules")
    field_order = ["skill", "rank", "teacher", "teacher_rank", "lesson", "price", "days", "day", "when_free"]
    starts = "Start training"
    referees_title = "Train {name}"
    players_title = "Ask for a course for {name}"

    def add_own_fields(self) -> None:
        roster = self.roster
        self.offer_teachers(self.member)
        self.suggest("skill", skill_names(roster))
        self.choose("rank", [("", "The next one"), *((name, name) for name in roster.rules.rank_names[1:])])
        lessons = [(owed.id, roster.skills[owed.skill].name) for owed in roster.lessons_owed(self.pupil.id)]
        self.choose("lesson", [("", "Yes, if it is in this skill"), (NO_LESSON, "No"), *lessons])
        if not lessons:
            self.drop("lesson")
        if self.member.is_referee:
            times_none = all(rung.days is None for rung in roster.rules.ranks[1:])
            placeholder = "by the rules" if roster.rules.times_every_course else ""
            self.fields["days"] = Days("Days", self.member.campaign, required=times_none, placeholder=placeholder)
        else:
            self.drop("price")

    @staticmethod
    def initial_from(asked: Enrolment) -> Values:
        initial = {"skill": asked.skill, "rank": asked.rank, "lesson": asked.lesson}
        if asked.teacher:
            initial |= {"teacher": asked.teacher.name, "teacher_rank": asked.teacher.rank}
        return initial

    def as_typed(self) -> Enrolment:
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

    def advice(self, enrolment: Enrolment, quoted: Quote) -> Values:
        assert quoted.skill, "A course always has a skill."
        hints = if_new_skill(quoted.skill.name, self.roster)
        if enrolment.teacher:
            hints += self.teacher_hints(quoted.teacher, quoted.skill)
        aptitudes = plans.aptitudes_ahead(self.pupil, quoted.skill)
        for rank in ranks_worth_training_again(aptitudes, quoted.skill):
            if rank != quoted.rank:
                name = self.roster.rules.rank_name(rank)
                gain = improvement(aptitudes, quoted.skill, rank).words
                hints.append(f"Or choose the rank of {name}, held only by class: training it raises the chance {gain}.")
        context: Values = {"hints": hints, "improvement": improvement(aptitudes, quoted.skill, quoted.rank)}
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


class ClearDayForm(Form):
    """The button that books a course for the first day that moves no other booking sends that day."""

    clear_day = Number("", required=True)

    def day(self) -> int | None:
        return self.cleaned_data["clear_day"] if self.is_valid() else None
