"""Nobody has to list a skill or a teacher before naming one. Those that come so count only while they are in use."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from campaign.wording import name_key
from skills.rules.characters.party import Party
from skills.rules.characters.records import KnownTeacher
from skills.rules.downtime.facts import Teacher, stranger_key


def without_the_unused(party: Party, not_kept: Collection[str]) -> Party:
    """`not_kept` holds the ids of the skills and the teachers that the referee never put on a list."""
    teachers = tuple(_teachers_in_use(party, not_kept))
    used = {
        *(fact.skill for facts in (party.grants, party.courses, party.events) for fact in facts),
        *(skill for character in party.characters.values() for skill in character.chances),
        *(skill for origin in (*party.backgrounds, *party.classes) for skill in origin.skills),
        *(party.skills_by_key[name_key(row.skill)].id for row in party.tables),
        *(teacher.skill for teacher in teachers),
    }
    skills = {id: skill for id, skill in party.skills.items() if id in used or id not in not_kept}
    listed = frozenset(stranger_key(teacher.name) for teacher in teachers if teacher.listed)
    return replace(party, skills=skills, teachers=teachers, listed_teachers=listed)


def is_named_as_teacher(party: Party, teacher: Teacher, skill: str) -> bool:
    return any((named.key, taught) == (teacher.key, skill) for named, taught, _ in _namings(party))


def _teachers_in_use(party: Party, not_kept: Collection[str]) -> Iterator[KnownTeacher]:
    """One who is not kept has the highest rank that they were named at. Players know those whom they have met."""
    kept = {(stranger_key(each.name), each.skill) for each in party.teachers if each.id not in not_kept}
    namings = defaultdict(list)
    for teacher, skill, pupil in _namings(party):
        namings[teacher.key, skill].append((not party.characters[pupil].hidden, teacher.rank))
    for known in party.teachers:
        key = (stranger_key(known.name), known.skill)
        if known.id not in not_kept:
            yield known
        elif key in namings and key not in kept:
            # A hidden pupil's course counts only if there is no other, so that it changes nothing that players see.
            is_met, rank = max(namings[key])
            yield replace(known, rank=rank, listed=is_met)


def _namings(party: Party) -> Iterator[tuple[Teacher, str, str]]:
    """The teacher, the skill and the pupil of each course, change of teacher and lesson owed."""
    skill_of = {course.id: course.skill for course in party.courses}
    for course in party.courses:
        if course.teacher:
            yield course.teacher, course.skill, course.character
    for event in party.events:
        skill = event.skill or skill_of.get(event.course)
        if event.teacher and skill:
            yield event.teacher, skill, event.character
