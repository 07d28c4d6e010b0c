"""A player's request to train, and the referee's answer."""

from dataclasses import replace

from campaign.errors import Refusal
from campaign.models import Entry, Member
from skills.models import Kind, TrainingRequest
from skills.reading import prompts
from skills.reading.visibility import find
from skills.rules.enrolment import Enrolment, Quote, quote
from skills.services import pending, training
from skills.services.changes import Change, changing


def objection(quoted: Quote) -> Refusal | None:
    """Why this course cannot even be asked for. Any other obstacle is for the referee to get round."""
    waiting = TrainingRequest.objects.filter(character=quoted.pupil.character.pk, waiting=True)
    if waiting.exists():
        return Refusal(f"{quoted.pupil.name} already has a request waiting. Withdraw it first.")
    if not quoted.pupil.in_play:
        return quoted.obstacle
    return quoted.teacher_fault if quoted.teacher else None


def ask(*, member: Member, enrolment: Enrolment) -> Entry:
    """It is judged only by what this seat can see."""
    with changing(member) as change:
        pupil = change.own(enrolment.character, "ask to train")
        quoted = quote(change.roster, enrolment)
        if refusal := objection(quoted):
            raise refusal
        # A lesson owed brings its own teacher, who may be one that the player cannot name.
        teacher = quoted.teacher if enrolment.teacher else None
        entry = change.about(
            pupil,
            Kind.REQUEST,
            f"{pupil.name} asks to train to {quoted.rank_name} {quoted.skill.name}",
            *([" with ", training.named(teacher)] if teacher else []),
            ", using a lesson owed." if enrolment.lesson else ".",
            skill=quoted.skill,
        )
        TrainingRequest.objects.create(
            campaign=change.campaign,
            entry=entry,
            character_id=pupil.character.pk,
            skill=quoted.skill.name,
            rank=quoted.rank,
            lesson=enrolment.lesson,
            **change.taught_by(teacher),
        )
        return entry


def approve(
    *,
    member: Member,
    request: str,
    price: int | None = None,
    days: int | None = None,
    shown: tuple[int, int] | None = None,
) -> str:
    """Starts the course as asked, and returns its id. `shown` is the price and the days that the referee saw."""
    member.must_referee("approve training")
    with changing(member) as change:
        asked = _waiting(change, request)
        enrolment = replace(prompts.enrolment_of(asked, change.rules), price=price, days=days)
        course = quote(change.roster, enrolment).course
        if shown and course and shown != (course.price, course.days):
            raise Refusal(f"The terms have changed to {course.price:,} gp and {course.days:,} days. Look again.")
        return _grant(change, asked, enrolment)


def approve_on_other_terms(*, member: Member, request: str, enrolment: Enrolment) -> str:
    member.must_referee("approve training")
    with changing(member) as change:
        return _grant(change, _waiting(change, request), enrolment)


def _grant(change: Change, asked: TrainingRequest, enrolment: Enrolment) -> str:
    course = training.begin_course(change, enrolment)
    pending.close(asked, by=course.entry)
    return course.uid


def decline(*, member: Member, request: str) -> None:
    """The referee declines a request, or its player withdraws it."""
    with changing(member) as change:
        asked = _waiting(change, request)
        pupil = change.own(asked.entry.subject, "withdraw a request")
        says = f"{pupil.name}’s request to train is {'declined' if member.is_referee else 'withdrawn'}."
        note = change.pen.write(Kind.REQUEST, says, subject=pupil.id, topic=asked.entry.topic, data={"closes": request})
        pending.close(asked, by=note)


def _waiting(change: Change, request: str) -> TrainingRequest:
    entry = find(change.member, request, Kind.REQUEST)
    asked = prompts.training_requests(change.campaign).filter(entry=entry, waiting=True).first()
    if asked is None:
        raise Refusal("That request has been answered already.")
    return asked
