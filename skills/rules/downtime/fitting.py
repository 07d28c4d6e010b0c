"""Fits a proposed course among the courses that its pupil and its teacher already have."""

from campaign.errors import Refusal
from campaign.wording import and_list
from skills.rules.characters.party import Party
from skills.rules.downtime.conflicts import overlap, teaching_while_training
from skills.rules.downtime.facts import Course
from skills.rules.downtime.progress import Progress
from skills.rules.downtime.schedule import schedule


def clash(party: Party, course: Course, today: int) -> Refusal | None:
    """Why the pupil or the teacher has no time for this course, or None if both have. A booking waits instead."""
    if course.is_booking:
        return None
    pupil = party.characters[course.character].name
    under_way = party.under_way(course.character, course.day)
    current = next((each for each in under_way if not (course.project and each.is_paused_on(course.day))), None)
    if current and current.course.project:
        return Refusal(f"{pupil} is busy with “{current.course.project}”, and does one thing at a time.", "character")
    if current:
        aim = f"{party.rules.rank_name(current.course.rank)} {party.skills[current.course.skill].name}"
        return Refusal(f"{pupil} is already training to {aim}, and takes one course at a time.", "character")
    taught = party.pupils(course.day).get(course.character)
    if taught:
        pupils = and_list([party.characters[each.course.character].name for each in taught])
        return Refusal(f"{pupil} is busy teaching {pupils}. Pause that, or change its teacher.", "character")
    return _teacher_is_training(party, course) or _later_clash(party, forecast(party, course), today)


def fits_in_a_pause(party: Party, project: Course, today: int) -> bool:
    """Whether the project can begin on its day, though its pupil has a course, because that is paused by hand."""
    return bool(party.under_way(project.character, project.day)) and clash(party, project, today) is None


def _teacher_is_training(party: Party, course: Course) -> Refusal | None:
    if not course.teacher or not course.teacher.character:
        return None
    under_way = party.under_way(course.teacher.character, course.day)
    own = next((each for each in under_way if each.is_worked_on(course.day)), None)
    if own is None:
        return None
    if own.course.project:
        return Refusal(f"{course.teacher.name} is busy with “{own.course.project}”. Pause that first.", "teacher")
    skill = party.skills[own.course.skill].name
    return Refusal(f"{course.teacher.name} is training in {skill}. Pause that course first.", "teacher")


def _later_clash(party: Party, proposed: Progress, today: int) -> Refusal | None:
    """Someone who is free on the first day may not be when an absence ends, or when the course is backdated."""
    for other in party.progress.values():
        if other.is_over_by(proposed.course.day) or other.start is None or other.start > today:
            continue
        words = overlap(party, proposed, other) if other.course.character == proposed.course.character else None
        words = (
            words or teaching_while_training(party, proposed, other) or teaching_while_training(party, other, proposed)
        )
        if words:
            return Refusal(f"That cannot be done: {words}")
    return None


def forecast(party: Party, course: Course) -> Progress:
    """How the course would run if it were added."""
    return reschedule(party, course)[course.id]


def reschedule(party: Party, course: Course) -> dict[str, Progress]:
    """The runs of the course and of all that adding it could move. The planner asks often, so the rest are left out."""
    involved = _involved(party, course)
    theirs = [progress for progress in party.progress.values() if progress.course.character in involved]
    begun = [progress for progress in theirs if progress.has_begun_by(course.day - 1)]
    to_come = [progress.course for progress in theirs if not progress.has_begun_by(course.day - 1)]
    return schedule(party, [*to_come, course], begun, course.day)


def _involved(party: Party, course: Course) -> set[str]:
    """The pupil and the teacher, and everyone tied to them by teaching that is not over."""
    unfinished = (progress.course for progress in party.progress.values() if not progress.is_over_by(course.day))
    circles = [party.people_in(each) for each in unfinished if each.teacher]
    involved = party.people_in(course)
    while True:
        newcomers = {person for circle in circles if circle & involved for person in circle} - involved
        if not newcomers:
            return involved
        involved |= newcomers
