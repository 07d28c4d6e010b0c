"""Fits a proposed course among the courses that its pupil and its teacher already have."""

from dataclasses import replace

from campaign.errors import Refusal
from campaign.wording import and_list
from skills.rules.characters.party import Party
from skills.rules.downtime.conflicts import course_name, teaching_while_training
from skills.rules.downtime.facts import Course
from skills.rules.downtime.progress import Progress, follow_course


def clash(party: Party, course: Course) -> Refusal | None:
    """Why the pupil or the teacher has no time for this course, or None if both have."""
    pupil = party.characters[course.character].name
    current = party.studying(course.character, course.day)
    if current:
        aim = f"{party.rules.rank_name(current.course.rank)} {party.skills[current.course.skill].name}"
        return Refusal(f"{pupil} is already training to {aim}, and takes one course at a time.", "character")
    taught = party.pupils(course.day).get(course.character)
    if taught:
        pupils = and_list([party.characters[each.course.character].name for each in taught])
        return Refusal(f"{pupil} is busy teaching {pupils}. Pause that, or change its teacher.", "character")
    return _teacher_is_training(party, course) or _later_clash(party, follow_course(course, (), party.absences))


def _teacher_is_training(party: Party, course: Course) -> Refusal | None:
    if not course.teacher or not course.teacher.character:
        return None
    own = party.studying(course.teacher.character, course.day)
    stretch = own.stretch_on(course.day) if own else None
    if own is None or stretch is None or stretch.stop:
        return None
    skill = party.skills[own.course.skill].name
    return Refusal(f"{course.teacher.name} is training in {skill}. Pause that course first.", "teacher")


def _later_clash(party: Party, proposed: Progress) -> Refusal | None:
    """Someone who is free on the first day may not be when an absence ends, or when the course is backdated."""
    for other in party.progress.values():
        if other.end is not None and other.end <= proposed.course.day:
            continue
        same_pupil = other.course.character == proposed.course.character
        if same_pupil and proposed.runs_on(other.course.day):
            overlap = f"would still be running when {course_name(party, other.course)} began"
            return Refusal(f"That cannot be done: {course_name(party, proposed.course)} {overlap}.")
        words = teaching_while_training(party, proposed, other) or teaching_while_training(party, other, proposed)
        if words:
            return Refusal(f"That cannot be done: {words}")
    return None


def earliest_run(party: Party, course: Course) -> Progress | None:
    """The course as it would run if begun on its day, or else on the first later day with no clash."""
    turning_days = {stretch.end for other in party.progress.values() for stretch in other.stretches}
    later_days = sorted(day for day in turning_days if day is not None and day > course.day)
    for day in (course.day, *later_days):
        candidate = replace(course, day=day)
        if clash(party, candidate) is None:
            return follow_course(candidate, (), party.absences)
    return None
