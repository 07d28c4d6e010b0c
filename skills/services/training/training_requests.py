"""A player's request to train or to take up a project, and the referee's answer."""

from dataclasses import replace

from campaign.errors import Refusal
from campaign.journal.sentences import SentencePart
from campaign.models import Entry, Member
from skills.models import Kind, TrainingRequest
from skills.models.entry_data import StoredClosing
from skills.rules import Enrolment, Quote, Teacher, quote_course
from skills.selectors import prompts
from skills.selectors.secrecy.entries import find_entry
from skills.services.training import enrolling
from skills.services.training.enrolling import ShownTerms
from skills.services.writing import pending
from skills.services.writing.changes import Change, changing_campaign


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
    with changing_campaign(member) as change:
        pupil = change.own_sheet(enrolment.character, "ask to train")
        quoted = quote_course(change.roster, enrolment)
        if refusal := objection(quoted):
            raise refusal
        # A lesson owed brings its own teacher, who may be one that the player cannot name.
        teacher = quoted.teacher if enrolment.teacher else None
        project = quoted.course if quoted.skill is None else None
        entry = change.write_about(
            pupil, Kind.REQUEST, *_in_words(change, quoted, enrolment, teacher), skill=quoted.skill
        )
        TrainingRequest.objects.create(
            campaign=change.campaign,
            entry=entry,
            character_id=pupil.character.pk,
            skill=quoted.skill.name if quoted.skill else "",
            project=project.project if project else "",
            days=project.days if project else None,
            price=project.price if project else None,
            price_dice=enrolment.price_dice,
            days_dice=enrolment.days_dice,
            gives_level=enrolment.gives_level,
            calling=project.calling if project else "",
            levels_counted_on=pupil.levels_counted_on if enrolment.gives_level else None,
            rank=quoted.rank,
            lesson=enrolment.lesson,
            **change.teacher_columns(teacher),
        )
        return entry


def _in_words(change: Change, quoted: Quote, enrolment: Enrolment, teacher: Teacher | None) -> list[SentencePart]:
    if quoted.skill is None:
        assert quoted.course, "A project always has its days."
        aim = ", to gain a level" if enrolment.gives_level else ""
        return [f"{quoted.pupil.name} asks to take up “{quoted.course.project}”{aim}."]
    says: list[SentencePart] = [f"{quoted.pupil.name} asks to train to {quoted.rank_name} {quoted.skill.name}"]
    if teacher:
        # A name that a player typed is shown back as typed, or guessing would find out the hidden teachers.
        may_be_secret = teacher.character or teacher.key in change.roster.party.hidden_teachers
        says += [" with ", enrolling.named(teacher) if may_be_secret else teacher.name]
    return [*says, ", using a lesson owed." if enrolment.lesson else "."]


def approve(
    *,
    member: Member,
    request: str,
    price: int | None = None,
    days: int | None = None,
    day: int | None = None,
    when_free: bool = False,
    shown: ShownTerms | None = None,
) -> str:
    """Starts or books the course as asked, and returns its id."""
    member.require_referee("approve training")
    with changing_campaign(member) as change:
        asked = _waiting(change, request)
        enrolment = prompts.enrolment_of(asked, change.roster).with_terms(price, days)
        enrolment = replace(enrolment, day=day, when_free=when_free)
        return _grant(change, asked, enrolment, shown)


def approve_on_other_terms(
    *, member: Member, request: str, enrolment: Enrolment, shown: ShownTerms | None = None
) -> str:
    member.require_referee("approve training")
    with changing_campaign(member) as change:
        return _grant(change, _waiting(change, request), enrolment, shown)


def _grant(change: Change, asked: TrainingRequest, enrolment: Enrolment, shown: ShownTerms | None) -> str:
    course = enrolling.begin_course(change, enrolment, shown)
    course.entry.data = StoredClosing(closes=asked.entry.uid).as_json()
    course.entry.save(update_fields=["data"])
    pending.close(asked, by=course.entry)
    return course.uid


def decline(*, member: Member, request: str) -> None:
    """The referee declines a request, or its player withdraws it."""
    with changing_campaign(member) as change:
        asked = _waiting(change, request)
        pupil = change.own_sheet(asked.entry.subject, "withdraw a request")
        aim = f"for “{asked.project}”" if asked.project else "to train"
        says = f"{pupil.name}’s request {aim} is {'declined' if member.is_referee else 'withdrawn'}."
        note = change.journal.write(
            Kind.REQUEST, says, subject=pupil.id, topic=asked.entry.topic, data=StoredClosing(closes=request).as_json()
        )
        pending.close(asked, by=note)


def _waiting(change: Change, request: str) -> TrainingRequest:
    entry = find_entry(change.member, request, Kind.REQUEST)
    asked = prompts.training_requests(change.campaign).filter(entry=entry, waiting=True).first()
    if asked is None:
        raise Refusal("That request has been answered already.")
    return asked
