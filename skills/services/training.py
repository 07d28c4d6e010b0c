"""Beginning a course: enrolment, players' requests, and lessons owed."""

from dataclasses import replace

from campaign import limits
from campaign.errors import Refusal
from campaign.journal import Part, guarded
from campaign.models import Entry, Member
from skills.models import Course, Kind, KnownTeacher
from skills.models.kinds import REQUEST_DATA, stored
from skills.reading.parties import STAGES
from skills.reading.visibility import find
from skills.rules.basics import Rank, count, key_of
from skills.rules.enrolment import Enrolment, Tutor, appoint, next_step, quote
from skills.rules.facts import EventKind, Teacher
from skills.rules.party import Skill
from skills.rules.secrecy import UNNAMED_TEACHER
from skills.rules.sheets import Sheet
from skills.services.changes import Change, changing, logging


def named(teacher: Teacher) -> Part:
    return guarded(teacher.character, teacher.name, UNNAMED_TEACHER)


def enrol(*, member: Member, enrolment: Enrolment, request: str = "") -> str:
    """Returns the course's id. `request` is a player's, which this grants."""
    member.must_referee("enrol a character")
    with changing(member, guarded=True) as change:
        if request:
            _close(change, request)
        return _enrol(change, enrolment)


def _enrol(change: Change, enrolment: Enrolment) -> str:
    change.allow_debt = enrolment.allow_debt
    quoted = quote(change.party, change.today, enrolment)
    pupil, terms, skill = quoted.pupil, quoted.progress.course, change.skill(quoted.skill.name)
    days = count(quoted.progress.days_needed, "day")
    entry = change.about(
        pupil,
        Kind.TRAINING,
        f"{pupil.name} starts training to {change.rules.rank_names[terms.rank]} {skill.name}",
        *([" with ", named(terms.teacher)] if terms.teacher else []),
        f", for {days}",
        *change.since(terms.day),
        skill=skill,
    )
    course = Course.objects.create(
        campaign=change.campaign,
        entry=entry,
        day=terms.day,
        character_id=pupil.character.pk,
        skill_id=skill.pk,
        stages=STAGES.dump_python(terms.stages, mode="json"),
        price=terms.price,
        lesson=terms.lesson,
        **change.taught_by(terms.teacher),
    )
    if terms.price:
        charge(change, quoted.payer, pupil, skill, course, terms.price, terms.day)
    remember(change, terms.teacher, skill, pupil)
    return course.uid


def charge(change: Change, payer: Sheet, pupil: Sheet, skill: Skill, course: Course, fee: int, day: int) -> None:
    """A negative fee is a refund. Of a hidden pupil, the table learns only that gold changed hands."""
    says = f"{payer.name} {'pays' if fee > 0 else 'gets back'} {abs(fee):,} gp"
    whose = "" if payer.id == pupil.id else f"{pupil.name}’s "
    purpose = guarded(pupil.id, f" for {whose}training in {skill.name}")
    topic = skill if payer.id == pupil.id else None
    entry = change.about(payer, Kind.GOLD, says, purpose, *change.since(day), skill=topic)
    change.event(entry, payer, EventKind.GOLD, day, amount=-fee, course=course)


def remember(change: Change, teacher: Teacher | None, skill: Skill, pupil: Sheet) -> None:
    """Adds a teacher with no sheet to those known. One who has taught only hidden pupils stays unlisted."""
    if not teacher or teacher.character:
        return
    known = KnownTeacher.objects.filter(campaign=change.campaign, skill=skill.pk)
    row = next((each for each in known if key_of(each.name) == key_of(teacher.name)), None)
    if row is None:
        row = KnownTeacher(campaign=change.campaign, name=teacher.name, skill_id=skill.pk, rank=0, listed=False)
    if not (row.listed and pupil.character.hidden):
        row.rank, row.listed = max(row.rank, teacher.rank), not pupil.character.hidden
        row.save()


def owe_lesson(*, member: Member, character: str, skill: str, teacher: Tutor) -> None:
    """A reward: one free course, remembered until it is used."""
    member.must_referee("promise a lesson")
    with changing(member) as change:
        pupil, taught = change.roster.sheet(character), change.skill(skill)
        if teacher.character:
            sheet = change.roster.sheet(teacher.character, "teacher")
            giver = Teacher(sheet.name, sheet.rank(taught.id), sheet.id)
        else:
            rank = change.rules.read_rank(teacher.rank, "teacher_rank") if teacher.rank else change.rules.ranks[-1]
            giver = Teacher(limits.name(teacher.name, "teacher"), rank)
        says = f"{pupil.name} is owed a lesson in {taught.name} by "
        entry = change.about(pupil, Kind.TRAINING, says, named(giver), ".", skill=taught)
        change.event(entry, pupil, EventKind.LESSON, change.today, skill_id=taught.pk, **change.taught_by(giver))
        remember(change, giver, taught, pupil)


def ask(*, member: Member, enrolment: Enrolment) -> Entry:
    """A player's request. It is judged only by what they can see; the rest waits for the referee."""
    with logging(member) as change:
        pupil, roster = change.own(enrolment.character, "ask to train"), change.roster
        if Entry.objects.filter(campaign=change.campaign, waiting=True, kind=Kind.REQUEST, subject=pupil.id).exists():
            raise Refusal(f"{pupil.name} already has a request waiting. Withdraw it first.")
        skill, held, wanted = next_step(roster, enrolment)
        needs = change.rules.offer(held, wanted).needs if change.rules.prices_courses else Rank.UNSKILLED
        teacher = appoint(roster, enrolment.teacher, pupil.id, skill, needs) if enrolment.teacher else None
        if enrolment.lesson not in ("", *(lesson.id for lesson in roster.lessons_owed(pupil.id))):
            raise Refusal("No such lesson is owed.", "lesson")
        rank = change.rules.rank_names[wanted]
        tutor = Tutor(teacher.character, teacher.name, change.rules.rank_names[teacher.rank]) if teacher else None
        return change.about(
            pupil,
            Kind.REQUEST,
            f"{pupil.name} asks to train to {rank} {skill.name}",
            *([" with ", named(teacher)] if teacher else []),
            ", using a lesson owed." if enrolment.lesson else ".",
            skill=skill,
            data=stored(Enrolment(pupil.id, skill.name, rank, tutor, lesson=enrolment.lesson)),
            waiting=True,
        )


def approve(*, member: Member, request: str, price: int | None = None, days: int | None = None) -> str:
    member.must_referee("approve training")
    with changing(member, guarded=True) as change:
        asked = REQUEST_DATA.validate_python(_close(change, request).data)
        return _enrol(change, replace(asked, price=price, days=days))


def decline(*, member: Member, request: str) -> None:
    """The referee declines a request, or its player withdraws it."""
    with logging(member) as change:
        entry = _close(change, request)
        pupil = change.own(entry.subject, "withdraw a request")
        says = f"{pupil.name}’s request to train is {'declined' if member.is_referee else 'withdrawn'}."
        change.pen.write(Kind.REQUEST, says, subject=pupil.id, topic=entry.topic)


def _close(change: Change, request: str) -> Entry:
    entry = find(change.member, request, Kind.REQUEST)
    if not Entry.objects.filter(pk=entry.pk, waiting=True).update(waiting=False):
        raise Refusal("That request has been answered already.")
    return entry
