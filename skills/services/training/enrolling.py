"""Beginning or booking a course or a project, and lessons owed."""

from dataclasses import dataclass

from campaign import limits
from campaign.errors import Refusal
from campaign.journal.sentences import SentencePart, date_of, unless_hidden
from campaign.models import Campaign, Member
from campaign.wording import counted, name_key
from skills import rules
from skills.models import Course, Kind, KnownTeacher
from skills.models.stored import STAGES_JSON, CourseStages
from skills.rules import (
    Enrolment,
    EventKind,
    Quote,
    Sheet,
    Skill,
    Teacher,
    TeacherChoice,
    Thrower,
    fair_face,
    is_named_as_teacher,
    must_have_room_to_book,
    quote_course,
)
from skills.selectors.secrecy.party import UNNAMED_TEACHER
from skills.services.writing.changes import Change, changing_campaign


@dataclass(frozen=True)
class ShownTerms:
    """The price and the length of a course, as the referee saw them before agreeing to it."""

    price: int
    days: int


def named(teacher: Teacher) -> SentencePart:
    return unless_hidden(teacher.key, teacher.name, UNNAMED_TEACHER)


def enrol(
    *, member: Member, enrolment: Enrolment, shown: ShownTerms | None = None, thrower: Thrower = fair_face
) -> str:
    """Returns the course's id."""
    member.require_referee("enrol a character")
    with changing_campaign(member) as change:
        return begin_course(change, enrolment, shown, thrower).uid


def begin_course(
    change: Change, enrolment: Enrolment, shown: ShownTerms | None = None, thrower: Thrower = fair_face
) -> Course:
    """Starts or books it on exactly the terms of its quote. It refuses an obstacle, or terms other than those shown."""
    quoted = quote_course(change.roster, enrolment)
    refusal = refusal_of(quoted, change.campaign)
    if refusal:
        raise refusal
    assert quoted.course, "A quote with no course has an obstacle."
    terms = quoted.course
    if shown and shown != ShownTerms(terms.price, terms.days):
        raise Refusal(f"The terms have changed to {terms.price:,} gp and {counted(terms.days, 'day')}. Look again.")
    if enrolment.price_dice or enrolment.days_dice:
        terms = quote_course(change.roster, enrolment.thrown(thrower)).course or terms
    pupil = quoted.pupil
    if terms.is_booking:
        must_have_room_to_book(change.roster, [pupil.id])
    skill = change.find_or_add_skill(quoted.skill.name) if quoted.skill else None
    days = counted(terms.days, "day")
    entry = change.write_about(
        pupil,
        Kind.TRAINING,
        f"{pupil.name} {'books' if terms.is_booking else 'starts'} ",
        f"training to {quoted.rank_name} {skill.name}" if skill else f"“{terms.project}”",
        *([" with ", named(terms.teacher)] if terms.teacher else []),
        f", for {days}{_rolled_on(enrolment.days_dice)}",
        *([f" and {terms.price:,} gp{_rolled_on(enrolment.price_dice)}"] if enrolment.price_dice else []),
        *([", to gain a level"] if terms.gives_level else []),
        *_when(terms),
        *change.sentence_ending(terms.day),
        skill=skill,
    )
    course = Course.objects.create(
        campaign=change.campaign,
        entry=entry,
        day=terms.day,
        character_id=pupil.character.pk,
        skill_id=skill.pk if skill else None,
        project=terms.project,
        not_before=terms.not_before,
        when_free=terms.when_free,
        stages=STAGES_JSON.write(CourseStages(terms.stages)),
        price=terms.price,
        lesson=terms.lesson,
        gives_level=terms.gives_level,
        calling=terms.calling,
        **change.teacher_columns(terms.teacher),
    )
    if terms.price:
        charge(change, quoted.payer, pupil, skill, course, terms.price, terms.day)
    if skill:
        remember(change, terms.teacher, skill)
    return course


def refusal_of(quoted: Quote, campaign: Campaign) -> Refusal | None:
    """The quote's obstacle. If that is a busy pupil or teacher, it also gives the first day that works."""
    obstacle = quoted.obstacle
    if obstacle is None or obstacle is not quoted.clash:
        return obstacle
    start = quoted.progress.start if quoted.progress else None
    offer = "No free day is in sight, but it can be booked for when one comes."
    if start is not None:
        first_day = f"{campaign.almanac.date(start).text} (day {start:,})"
        offer = f"The first day that works is {first_day}: book it for then, or for when free."
    return Refusal(f"{obstacle.message} {offer}", obstacle.field)


def _rolled_on(dice: str) -> str:
    return f" ({dice})" if dice else ""


def _when(terms: rules.Course) -> list[SentencePart]:
    if terms.not_before is None:
        return [", when free"] if terms.when_free else []
    return [", when free from " if terms.when_free else ", from ", date_of(terms.not_before)]


def purpose_of(course: Course, skill: Skill | None) -> str:
    return f"training in {skill.name}" if skill else f"project “{course.project}”"


def charge(change: Change, payer: Sheet, pupil: Sheet, skill: Skill | None, course: Course, fee: int, day: int) -> None:
    """A negative fee is a refund. Of a hidden pupil, the table learns only that gold changed hands."""
    says = f"{payer.name} {'pays' if fee > 0 else 'gets back'} {abs(fee):,} gp"
    article = "" if skill else "the "
    whose = article if payer.id == pupil.id else f"{pupil.name}’s "
    purpose = unless_hidden(pupil.id, f" for {whose}{purpose_of(course, skill)}")
    topic = skill if payer.id == pupil.id else None
    entry = change.write_about(payer, Kind.GOLD, says, purpose, *change.sentence_ending(day), skill=topic)
    change.record_event(entry, payer, EventKind.GOLD, day, amount=-fee, course=course)


def remember(change: Change, teacher: Teacher | None, skill: Skill) -> None:
    """Gives a row to a teacher with no sheet, who is then known for as long as a fact that names them stands."""
    if not teacher or teacher.character:
        return
    if is_named_as_teacher(change.party, teacher, skill.id):
        # They have a row already, or else the referee has taken them off the list.
        return
    rows = KnownTeacher.objects.filter(campaign=change.campaign, skill=skill.pk)
    if name_key(teacher.name) not in map(name_key, rows.values_list("name", flat=True)):
        KnownTeacher.objects.create(
            campaign=change.campaign,
            name=teacher.name,
            skill_id=skill.pk,
            rank=teacher.rank,
            listed=False,
            hidden=teacher.key in change.party.hidden_teachers,
            kept=False,
        )


def owe_lesson(*, member: Member, character: str, skill: str, teacher: TeacherChoice) -> None:
    """A reward: one free course, remembered until it is used."""
    member.require_referee("promise a free course")
    with changing_campaign(member) as change:
        pupil, taught = change.roster.sheet(character), change.find_or_add_skill(skill)
        if teacher.character:
            sheet = change.roster.sheet(teacher.character, "teacher")
            giver = Teacher(sheet.name, sheet.rank(taught.id), sheet.id)
        else:
            name = limits.clean_name(teacher.name, "teacher")
            usual = change.party.recorded_rank(name, taught.id) or change.rules.top_rank
            giver = Teacher(name, change.rules.read_rank(teacher.rank, "teacher_rank") if teacher.rank else usual)
        says = f"{pupil.name} is promised a free course in {taught.name} by "
        entry = change.write_about(pupil, Kind.TRAINING, says, named(giver), ".", skill=taught)
        change.record_event(
            entry, pupil, EventKind.LESSON, change.today, skill_id=taught.pk, **change.teacher_columns(giver)
        )
        remember(change, giver, taught)
