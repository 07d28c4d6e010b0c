"""Makes the party that players know from the whole one. Nothing else decides which characters and facts they see."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from campaign.wording import name_key
from skills.rules import (
    Character,
    Course,
    Event,
    EventKind,
    Gives,
    Origin,
    Party,
    Skill,
    Stretch,
    Teacher,
    stranger_key,
)

UNNAMED_TEACHER = "a teacher"


def as_players_know_it(party: Party, today: int) -> Party:
    """Hidden characters and everyone's notes are gone.

    The courses that remain keep their true past. Their forecasts count no secret that has yet to take effect.
    """
    in_sight = (each for each in party.characters.values() if not each.hidden)
    # Whatever has nothing to hide is shared with the whole party, which saves memory.
    characters = {each.id: replace(each, notes="") if each.notes else each for each in in_sight}
    grants = tuple(grant for grant in party.grants if grant.character in characters)
    courses = [course for course in party.courses if course.character in characters]
    teachers = _known_teachers(party, courses)
    events = tuple(_known_events(party, courses, {*characters, *teachers}, today))

    met = {grant.skill for grant in grants} | {course.skill for course in courses} | {event.skill for event in events}
    skills = _known_skills(party, [party.character_on(id, today) for id in characters], met)

    def with_known_skills(origin: Origin) -> Origin:
        known = tuple(skill for skill in origin.skills if skill in skills)
        return origin if known == origin.skills else replace(origin, skills=known)

    return Party(
        rules=party.rules.without_certain_faces_in(each.name for id, each in party.skills.items() if id not in skills),
        characters=characters,
        skills=skills,
        backgrounds=tuple(map(with_known_skills, party.backgrounds)),
        classes=tuple(map(with_known_skills, party.classes)),
        tables=tuple(row for row in party.tables if party.skills_by_key[name_key(row.skill)].id in skills),
        grants=grants,
        courses=tuple(_known_course(party, course, today) for course in courses),
        events=events,
        teachers=tuple(
            each
            for each in party.teachers
            if each.listed and each.skill in skills and stranger_key(each.name) in teachers
        ),
        has_secrets=False,
        listed_teachers=teachers,
        level_grants=tuple(gain for gain in party.level_grants if gain.character in characters),
        awards={id: awards for id, awards in party.awards.items() if id in characters},
    )


def _known_course(party: Party, course: Course, today: int) -> Course:
    """A booking may wait on someone hidden. Players learn the day it began, or only that it has not begun yet."""
    known = replace(course, teacher=_as_known(party, course.teacher))
    if not course.is_booking:
        return known
    progress = party.progress[course.id]
    if progress.has_begun_by(today):
        return replace(known, not_before=progress.start)
    return replace(known, not_before=max(course.earliest_day, today + 1))


def _known_teachers(party: Party, courses: list[Course]) -> frozenset[str]:
    """The keys of the teachers with no sheet who are listed or have been met, unless they are hidden."""
    met = [course.teacher for course in courses]
    for event in party.events:
        pupil = party.characters.get(event.character)
        if event.teacher and pupil and not pupil.hidden:
            met.append(event.teacher)
    strangers = {teacher.key for teacher in met if teacher and not teacher.character}
    return (party.listed_teachers | strangers) - party.hidden_teachers


def _known_skills(party: Party, characters: list[Character], met: set[str]) -> dict[str, Skill]:
    """A skill that is not listed is known only through a character whom the players can see."""
    if all(skill.listed or id in met for id, skill in party.skills.items()):
        return dict(party.skills)
    theirs = set(met)
    for character in characters:
        theirs.update(character.chances)
        theirs.update(skill for skill, standing in party.innate(character) if standing.rank)
        theirs.update(skill for skill, _, _ in party.rows_for(character, Gives.CHANCE))
    known = {id: skill for id, skill in party.skills.items() if skill.listed or id in theirs}
    unknown = _names_of_the_rest(party, known)
    return {
        id: replace(each, resisted_by="") if name_key(each.resisted_by) in unknown else each
        for id, each in known.items()
    }


def _names_of_the_rest(party: Party, known: Mapping[str, Skill]) -> set[str]:
    return {name_key(skill.name) for id, skill in party.skills.items() if id not in known}


def _is_hidden(party: Party, teacher: Teacher | None) -> bool:
    return teacher is not None and _is_out_of_sight(party, teacher.key)


def _is_out_of_sight(party: Party, character_or_teacher: str) -> bool:
    character = party.characters.get(character_or_teacher)
    return character.hidden if character else character_or_teacher in party.hidden_teachers


def _as_known(party: Party, teacher: Teacher | None) -> Teacher | None:
    """Every hidden teacher is given the highest rank, so that their own stays unknown."""
    return Teacher(UNNAMED_TEACHER, party.rules.top_rank) if _is_hidden(party, teacher) else teacher


def _known_events(party: Party, courses: list[Course], in_sight: set[str], today: int) -> Iterator[Event]:
    known_courses = {course.id for course in courses}
    secretly_taught = [course for course in courses if _has_had_a_hidden_teacher(party, course)]
    with_plain_pauses = {course.id for course in secretly_taught}
    for event in party.events:
        if event.character not in in_sight:
            continue
        if event.course in with_plain_pauses and event.kind in (EventKind.PAUSE, EventKind.RESUME):
            continue
        if event.course and event.course not in known_courses:
            # A fee paid for a hidden pupil shows as a plain payment.
            yield replace(event, course="")
        elif _is_hidden(party, event.teacher):
            yield replace(event, teacher=_as_known(party, event.teacher))
        else:
            yield event
    for course in secretly_taught:
        if party.progress[course.id].has_begun_by(today):
            yield from _plain_pauses(party, course, today)


def _has_had_a_hidden_teacher(party: Party, course: Course) -> bool:
    teachers = [course.teacher, *(event.teacher for event in party.events_of(course.id))]
    return any(_is_hidden(party, teacher) for teacher in teachers)


def _plain_pauses(party: Party, course: Course, today: int) -> Iterator[Event]:
    """The course's own pauses and its hidden teacher's absences, made to look alike and to give no reason."""

    def is_unexplained(stretch: Stretch) -> bool:
        if stretch.stop is None or stretch.stop.start > today:
            return False
        return stretch.stop.kind == EventKind.PAUSE or _is_out_of_sight(party, stretch.stop.character)

    def event(kind: EventKind, day: int) -> Event:
        return Event(course.order, day, kind, course.character, course.id)

    progress = party.progress[course.id]
    paused = False
    for stretch in progress.stretches:
        if is_unexplained(stretch) != paused:
            paused = not paused
            yield event(EventKind.PAUSE if paused else EventKind.RESUME, stretch.start)
