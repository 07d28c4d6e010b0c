"""Judges a proposed course: the order of ranks, the teacher, the price and the days."""

from dataclasses import dataclass

from campaign import limits
from campaign.errors import Refusal
from skills.rules.basics import Rank
from skills.rules.facts import Course, Teacher
from skills.rules.party import END_OF_DAY, Party, Skill
from skills.rules.ruleset import Offer
from skills.rules.sheets import Roster, Sheet
from skills.rules.training import Progress, follow


@dataclass(frozen=True)
class Tutor:
    """A teacher as asked for: a character, or a name and a rank."""

    character: str = ""
    name: str = ""
    rank: str = ""


@dataclass(frozen=True)
class Enrolment:
    """What is left out comes from the rules: the next rank, its price and days, paid by the pupil, from today."""

    character: str
    skill: str
    rank: str = ""
    teacher: Tutor | None = None
    price: int | None = None
    days: int | None = None
    payer: str = ""
    lesson: str = ""
    allow_debt: bool = False
    day: int | None = None


@dataclass(frozen=True)
class Quote:
    pupil: Sheet
    payer: Sheet
    skill: Skill
    progress: Progress


def past_day(day: int | None, today: int) -> int:
    """Today, or the earlier day that something is backdated to."""
    if day is not None and not 0 <= day <= today:
        when = "after today" if day > today else "before the campaign began"
        raise Refusal(f"That day is {when}. Give today or an earlier day of the campaign.", "day")
    return today if day is None else day


def next_step(roster: Roster, enrolment: Enrolment) -> tuple[Skill, Rank, Rank]:
    """The skill, the rank held in it and the rank wanted."""
    names, pupil = roster.rules.rank_names, roster.sheet(enrolment.character)
    skill = roster.skill_named(limits.name(enrolment.skill, "skill"))
    held = pupil.rank(skill.id)
    wanted = roster.rules.read_rank(enrolment.rank) if enrolment.rank else Rank(min(held + 1, len(names) - 1))
    if wanted <= held:
        raise Refusal(f"{pupil.name} is already {names[held]} in {skill.name}.", "rank" if enrolment.rank else "skill")
    return skill, held, wanted


def appoint(roster: Roster, tutor: Tutor | None, pupil: str, skill: Skill, needs: Rank | None) -> Teacher | None:
    """The teacher, if they can teach. Self-study takes none, and a course that needs no rank may have none."""
    rules, names = roster.rules, roster.rules.rank_names
    if needs is None or (tutor is None and not needs):
        return None
    if tutor is None:
        raise Refusal(f"This course needs a teacher who is at least {names[needs]} in {skill.name}.", "teacher")
    if tutor.character:
        teacher = _character_teacher(roster.sheet(tutor.character, "teacher"), pupil, skill)
    elif tutor.rank or not needs:
        rank = rules.read_rank(tutor.rank, "teacher_rank") if tutor.rank else Rank.SKILLED
        teacher = Teacher(limits.name(tutor.name, "teacher"), rank)
    else:
        raise Refusal(f"Say what rank {limits.name(tutor.name, 'teacher')} has in {skill.name}.", "teacher_rank")
    if teacher.rank < needs:
        raise Refusal(
            f"{teacher.name} is {names[teacher.rank]} in {skill.name}, and this course needs a teacher who is "
            f"{' or '.join(names[needs:])}.",
            "teacher",
        )
    return teacher


def _character_teacher(sheet: Sheet, pupil: str, skill: Skill) -> Teacher:
    if sheet.id == pupil:
        raise Refusal(f"{sheet.name} cannot be both pupil and teacher.", "teacher")
    if not sheet.in_play:
        raise Refusal(f"{sheet.name} is {sheet.status}, and cannot teach.", "teacher")
    if sheet.course and not sheet.course.pause:
        raise Refusal(f"{sheet.name} is training in {sheet.course.skill.name}. Pause that course first.", "teacher")
    return Teacher(sheet.name, sheet.rank(skill.id), sheet.id)


def afford(payer: Sheet, price: int, field: str, advice: str = "") -> None:
    if payer.gold is not None and price > max(payer.gold, 0):
        short = f"{payer.name} has {payer.gold:,} gp, which is {price - payer.gold:,} gp short of {price:,}."
        raise Refusal(f"{short} {advice}".strip(), field)


def quote(party: Party, today: int, enrolment: Enrolment) -> Quote:
    """For referees: its refusals may name hidden characters."""
    roster = Roster(party, past_day(enrolment.day, today))
    pupil = roster.sheet(enrolment.character)
    _must_be_free(pupil)
    skill, held, wanted = next_step(roster, enrolment)
    if enrolment.days is not None:
        limits.within(enrolment.days, "days", 1, limits.COURSE_DAYS)
    offer = roster.rules.offer(held, wanted, enrolment.days)
    tutor, price = _terms(roster, enrolment, skill, offer)
    teacher = appoint(roster, tutor, pupil.id, skill, offer.needs)
    payer = roster.sheet(enrolment.payer or pupil.id, "payer")
    if not enrolment.allow_debt:
        afford(payer, price, "price", "Lower or waive the price, have someone else pay, or allow the debt.")
    course = Course(END_OF_DAY, roster.day, "", pupil.id, skill.id, offer.stages, price, teacher, enrolment.lesson)
    return Quote(pupil, payer, skill, follow(course, (), party.absences))


def _must_be_free(pupil: Sheet) -> None:
    if not pupil.in_play:
        raise Refusal(f"{pupil.name} is {pupil.status}, and cannot train.", "character")
    if pupil.course:
        course = f"{pupil.course.rank_name} {pupil.course.skill.name}"
        raise Refusal(f"{pupil.name} is already training to {course}, and takes one course at a time.", "character")
    if pupil.pupils:
        raise Refusal(
            f"{pupil.name} is busy teaching {pupil.teaching}. Pause that, or change its teacher.", "character"
        )


def _terms(roster: Roster, enrolment: Enrolment, skill: Skill, offer: Offer) -> tuple[Tutor | None, int]:
    """A lesson owed brings its teacher, and costs nothing."""
    tutor, price = enrolment.teacher, offer.price
    if enrolment.lesson:
        owed = (each for each in roster.lessons_owed(enrolment.character) if each.id == enrolment.lesson)
        if not (lesson := next(owed, None)) or lesson.day > roster.day:
            raise Refusal("No such lesson is owed on that day.", "lesson")
        if lesson.skill and lesson.skill != skill.id:
            raise Refusal(f"That lesson is in {roster.skills[lesson.skill].name}.", "lesson")
        if (teacher := lesson.teacher) and not tutor:
            tutor = Tutor(teacher.character, teacher.name, roster.rules.rank_names[teacher.rank])
        price = 0
    return tutor, price if enrolment.price is None else limits.within(enrolment.price, "price", 0, limits.GOLD)
