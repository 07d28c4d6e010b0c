"""A campaign's characters and facts, and everything that follows from them on any day."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from campaign.wording import name_key
from skills.rules.characters.advancement import Awards, LevelGain, gains_by_project, with_gains
from skills.rules.characters.callings import CallingNames
from skills.rules.characters.grants import Grant, Source
from skills.rules.characters.holdings import Gain, Holdings, Standing, holdings_from, moment_of
from skills.rules.characters.records import Character, KnownTeacher, Origin, Skill
from skills.rules.downtime.facts import STRANGER, Course, Event, EventKind
from skills.rules.downtime.interruptions import WHEREABOUTS, Interruption, absences, covering
from skills.rules.downtime.progress import Progress
from skills.rules.downtime.schedule import schedule
from skills.rules.systems.ranks import FIRST_LEARNT, Rank
from skills.rules.systems.system import System
from skills.rules.systems.tables import Gives, TableRow

T = TypeVar("T")
# As an order of writing, this comes after every fact of its day.
END_OF_DAY = 2**63


def _grouped(items: Iterable[T], key: Callable[[T], str]) -> Mapping[str, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def _narrowed(skills: Collection[str], only: str | None) -> Collection[str]:
    if only is None:
        return skills
    return (only,) if only in skills else ()


@dataclass(frozen=True, eq=False)
class Party:
    """Facts are in order of writing. A party that `has_secrets` must never reach a player.

    `listed_teachers` and `hidden_teachers` hold the keys of teachers with no sheet.
    """

    rules: System
    characters: Mapping[str, Character]
    skills: Mapping[str, Skill]
    backgrounds: tuple[Origin, ...] = ()
    classes: tuple[Origin, ...] = ()
    tables: tuple[TableRow, ...] = ()
    grants: tuple[Grant, ...] = ()
    courses: tuple[Course, ...] = ()
    events: tuple[Event, ...] = ()
    teachers: tuple[KnownTeacher, ...] = ()
    has_secrets: bool = True
    listed_teachers: frozenset[str] = frozenset()
    hidden_teachers: frozenset[str] = frozenset()
    level_grants: tuple[LevelGain, ...] = ()
    awards: Mapping[str, Awards] = field(default_factory=dict)

    # Size

    @property
    def fact_count(self) -> int:
        awards = sum(each.count for each in self.awards.values())
        return len(self.grants) + len(self.courses) + len(self.events) + len(self.level_grants) + awards

    @cached_property
    def line_count(self) -> int:
        """How many ranks, chances and table rows the sheets are worked out from, counted without working them out."""
        thief_skills = len(self._thief_skills) if self.rules.half_level else 0
        count = len(self.grants) + sum(len(origin.skills) for origin in (*self.backgrounds, *self.classes))
        for character in self.characters.values():
            count += len(character.chances)
            count += sum(len(self._rows_by_calling.get(calling, ())) for calling in (*character.callings, ""))
            count += sum(len(origin.skills) for _, origin in self._teaching_origins(character))
            count += thief_skills if self.thief_class(character) else 0
        return count

    # Whereabouts and courses

    @cached_property
    def _events(self) -> Mapping[str, list[Event]]:
        """Each event is kept under its character's id and under its course's. Ids are random, so they never meet."""
        by_course = _grouped(self.events, lambda event: event.course)
        by_character = _grouped(self.events, lambda event: event.character)
        return {**by_course, **by_character}

    def events_of(self, character_or_course: str) -> list[Event]:
        return self._events.get(character_or_course, [])

    @cached_property
    def _absences(self) -> Mapping[str, list[Interruption]]:
        moves = _grouped((event for event in self.events if event.kind in WHEREABOUTS), lambda event: event.character)
        return {character: absences(events) for character, events in moves.items()}

    def absences(self, character: str) -> list[Interruption]:
        """A teacher with no sheet is asked for by their key."""
        return self._absences.get(character, [])

    def absence(self, character: str, day: int) -> Interruption | None:
        return covering(self.absences(character), day)

    def in_play(self, character: str, day: int) -> bool:
        absence = self.absence(character, day)
        return absence is None or absence.kind == EventKind.AWAY

    @cached_property
    def progress(self) -> Mapping[str, Progress]:
        return schedule(self, self.courses)

    @cached_property
    def project_ends(self) -> Mapping[str, int]:
        """The day on which each project was or will be finished, by its id."""
        projects = (each for each in self.progress.values() if each.course.project and not each.abandoned)
        return {each.course.id: each.end for each in projects if each.end is not None}

    def people_in(self, course: Course) -> set[str]:
        """Its pupil, and each character who is ever its teacher."""
        teachers = [course.teacher, *(event.teacher for event in self.events_of(course.id))]
        return {course.character, *(teacher.character for teacher in teachers if teacher and teacher.character)}

    def around(self, characters: Iterable[str]) -> "Party":
        """These characters alone, with all who are tied to them by teaching or fees. No others bear on their plans."""
        circle: set[str] = set()
        newcomers = set(characters)
        while newcomers:
            circle |= newcomers
            newcomers = {tied for each in newcomers for tied in self._ties.get(each, ())} - circle
        left_out = self.characters.keys() - circle
        return replace(
            self,
            characters={id: each for id, each in self.characters.items() if id in circle},
            grants=tuple(grant for grant in self.grants if grant.character in circle),
            courses=tuple(course for course in self.courses if course.character in circle),
            events=tuple(event for event in self.events if event.character not in left_out),
            level_grants=tuple(gain for gain in self.level_grants if gain.character in circle),
        )

    @cached_property
    def _ties(self) -> Mapping[str, set[str]]:
        ties: dict[str, set[str]] = defaultdict(set)
        for course in self.courses:
            people = self.people_in(course) | {event.character for event in self.events_of(course.id)}
            for person in people:
                ties[person] |= people
        return dict(ties)

    def may_name(self, character_or_teacher: str) -> bool:
        """Whether this party's reader may be told the name of the character with this id, or teacher with this key."""
        if character_or_teacher.startswith(STRANGER):
            return self.has_secrets or character_or_teacher in self.listed_teachers
        return character_or_teacher in self.characters

    @cached_property
    def _studies(self) -> Mapping[str, list[Progress]]:
        return _grouped(self.progress.values(), lambda progress: progress.course.character)

    def studies(self, character: str) -> list[Progress]:
        return self._studies.get(character, [])

    def under_way(self, character: str, day: int) -> list[Progress]:
        """There is more than one only while a project runs in a pause. The one begun last comes first."""
        running = [progress for progress in self.studies(character) if progress.runs_on(day)]
        return sorted(running, key=lambda progress: (progress.start, progress.course.order), reverse=True)

    def recorded_rank(self, teacher: str, skill: str) -> Rank | None:
        """The rank at which someone with no sheet, who has this name, is known to teach this skill."""
        ranks = [
            each.rank for each in self.teachers if each.skill == skill and name_key(each.name) == name_key(teacher)
        ]
        return max(ranks, default=None)

    def pupils(self, day: int) -> Mapping[str, list[Progress]]:
        """The courses that each character spends this day teaching."""
        taught = defaultdict(list)
        for progress in self.progress.values():
            stretch = progress.stretch_on(day) if progress.runs_on(day) else None
            if stretch and stretch.teacher and stretch.teacher.character and not stretch.stop:
                taught[stretch.teacher.character].append(progress)
        return dict(taught)

    def lessons_owed(self, character: str) -> list[Event]:
        used = {progress.course.lesson for progress in self.studies(character) if not progress.cancelled}
        return [event for event in self.events_of(character) if event.kind == EventKind.LESSON and event.id not in used]

    # Gold

    def payments(self, character: str) -> list[Event]:
        gold = (event for event in self.events_of(character) if event.kind == EventKind.GOLD)
        return sorted(gold, key=lambda event: (event.day, event.order))

    def purse(self, character: str) -> int | None:
        opening = self.characters[character].opening_gold
        amounts = (event.amount for event in self.events_of(character) if event.kind == EventKind.GOLD)
        return None if opening is None else opening + sum(amounts)

    def fees_paid(self, course: str) -> dict[str, int]:
        """What each character is out of pocket for a course."""
        paid: Counter[str] = Counter()
        for event in self.events_of(course):
            if event.kind == EventKind.GOLD:
                paid[event.character] -= event.amount
        return {character: amount for character, amount in paid.items() if amount}

    # Experience and levels

    def experience(self, character: str) -> int | None:
        opening = self.characters[character].opening_xp
        return None if opening is None else max(opening + self.awards.get(character, Awards()).experience, 0)

    @cached_property
    def _level_grants(self) -> Mapping[str, list[LevelGain]]:
        return _grouped(self.level_grants, lambda gain: gain.character)

    @cached_property
    def _level_gains(self) -> Mapping[str, list[LevelGain]]:
        gains = [*self.level_grants, *gains_by_project(self.progress.values())]
        return _grouped(sorted(gains, key=lambda gain: (gain.day, gain.order)), lambda gain: gain.character)

    def level_gains(self, character: str, day: int, order: int = END_OF_DAY) -> list[LevelGain]:
        """Those that they have had by then, earliest first."""
        return [gain for gain in self._level_gains.get(character, ()) if (gain.day, gain.order) <= (day, order)]

    def character_on(self, character: str, day: int, order: int = END_OF_DAY) -> Character:
        """With the levels that they have then."""
        undated = self.characters[character]
        if character not in self._level_gains and not undated.gains_counted:
            return undated
        return with_gains(undated, self.level_gains(character, day, order))

    # Table rows

    @cached_property
    def skills_by_key(self) -> Mapping[str, Skill]:
        """By their own names and their other names. No skill's other name hides a skill that has it for its own."""
        by_other_names = {name_key(name): skill for skill in self.skills.values() for name in skill.also}
        return by_other_names | {name_key(skill.name): skill for skill in self.skills.values()}

    @cached_property
    def _rows_by_calling(self) -> Mapping[str, list[TableRow]]:
        return _grouped(self.tables, lambda row: name_key(row.who))

    @cached_property
    def _rows_by_calling_and_skill(self) -> Mapping[str, Mapping[str, list[TableRow]]]:
        return {
            calling: _grouped(rows, lambda row: self.skills_by_key[name_key(row.skill)].id)
            for calling, rows in self._rows_by_calling.items()
        }

    @cached_property
    def skills_with_chance_rows(self) -> frozenset[str]:
        return frozenset(self.skills_by_key[name_key(row.skill)].id for row in self.tables if row.gives == Gives.CHANCE)

    def rows_for(
        self, character: Character, *gives: Gives, only: str | None = None
    ) -> Iterator[tuple[str, TableRow, str | int]]:
        """The skill's id, the row and its value, for each row that gives this character one of these things.

        The rows of their classes and race come before those for everyone. `only` is the id of the one skill wanted.
        """
        for calling in (*character.callings, ""):
            by_skill = self._rows_by_calling_and_skill.get(calling, {})
            for skill in _narrowed(by_skill, only):
                for row in by_skill[skill]:
                    if row.gives not in gives:
                        continue
                    value = row.value_at(row.measure(character.level_for_row(row.who), character.scores))
                    if value is not None:
                        yield skill, row, value

    # Ranks

    @cached_property
    def gains(self) -> list[Gain]:
        """Every rank that training has given or will give, earliest first."""
        return sorted(_gains_from(self.progress.values()), key=lambda gain: gain.day)

    @cached_property
    def _grants(self) -> Mapping[str, list[Grant]]:
        return _grouped(self.grants, lambda grant: grant.character)

    @cached_property
    def _courses(self) -> Mapping[str, list[Course]]:
        return _grouped(self.courses, lambda course: course.character)

    def grant_days(self, character: str) -> list[int]:
        """The days on which the referee has set a rank or granted a level."""
        grants: list[Grant | LevelGain] = [*self._grants.get(character, ()), *self._level_grants.get(character, ())]
        return [grant.day for grant in grants if grant.day is not None]

    def awaits_prerequisite(self, booking: Course, day: int, begun: Collection[Progress]) -> bool:
        """Whether the rank that a booking starts from has yet to arrive, or has been lowered since the booking.

        A level that is set by hand is undated, so a rank that is lost with one holds nothing back: that would unmake a
        finished course.
        """
        needed = min(booking.prerequisite, self.rules.top_rank)
        if not needed:
            return False
        earlier = [course for course in self._courses.get(booking.character, ()) if course.order < booking.order]
        grants = [grant for grant in self._grants.get(booking.character, ()) if grant.skill == booking.skill]
        gains = [*self._level_grants.get(booking.character, ()), *gains_by_project(begun)]
        levels = [gain for gain in gains if gain.day <= day]
        is_promised = any(course.skill == booking.skill and course.rank >= needed for course in earlier)
        awaits_a_level = any(self._was_to_give_a_level(course, booking, levels) for course in earlier)
        if not (is_promised or awaits_a_level) and all(grant.order < booking.order for grant in grants):
            return False
        facts: list[Grant | Gain] = [*_gains_from(begun), *grants]
        so_far = [fact for fact in facts if moment_of(fact) <= (day, END_OF_DAY)]
        innate = self.innate(with_gains(self.characters[booking.character], levels), only=booking.skill)
        return holdings_from(so_far, innate, self.rules.top_rank).rank(booking.skill) < needed

    def _was_to_give_a_level(self, project: Course, booking: Course, gained: list[LevelGain]) -> bool:
        """Whether the booking could count on this project's level when it was made, and the level has not come."""
        if not project.gives_level or any(gain.id == project.id for gain in gained):
            return False
        endings = (event for event in self.events_of(project.id) if event.kind in (EventKind.ABANDON, EventKind.CANCEL))
        return all(event.order > booking.order for event in endings)

    @cached_property
    def _rank_facts(self) -> Mapping[str, list[Grant | Gain]]:
        facts: list[Grant | Gain] = [*self.gains, *self.grants]
        return _grouped(facts, lambda fact: fact.character)

    def rank_facts(self, character: str, day: int, order: int = END_OF_DAY) -> list[Grant | Gain]:
        return [fact for fact in self._rank_facts.get(character, ()) if moment_of(fact) <= (day, order)]

    def has_rules_of(self, other: "Party") -> bool:
        """Whether the same character, with the same facts, would have the same ranks and chances in both."""
        same_lists = (self.skills, self.backgrounds, self.classes) == (other.skills, other.backgrounds, other.classes)
        return same_lists and self.rules == other.rules and self.tables == other.tables

    def holdings(self, character: str, day: int, order: int = END_OF_DAY) -> Holdings:
        facts = self.rank_facts(character, day, order)
        return holdings_from(facts, self.innate(self.character_on(character, day, order)), self.rules.top_rank)

    def rank(self, character: str, skill: str, day: int, order: int = END_OF_DAY) -> Rank:
        facts = [fact for fact in self.rank_facts(character, day, order) if fact.skill == skill]
        innate = self.innate(self.character_on(character, day, order), only=skill)
        return holdings_from(facts, innate, self.rules.top_rank).rank(skill)

    def innate(self, character: Character, only: str | None = None) -> list[tuple[str, Standing]]:
        """Each skill's id with a rank that comes of who the character is. One skill may come up several times."""
        return [*self.ranks_by_table(character, only), *self._ranks_by_origin(character, only)]

    def innate_rank(self, character: Character, skill: str) -> Rank:
        return max((standing.rank for _, standing in self.innate(character, only=skill)), default=0)

    def ranks_by_table(self, character: Character, only: str | None = None) -> Iterator[tuple[str, Standing]]:
        """The innate ranks that can change with a level or a score."""
        for skill, row, value in self.rows_for(character, Gives.RANK, only=only):
            yield skill, Standing(min(int(value), self.rules.top_rank), _source_of(row, character), row.who)
        thief_class = self.thief_class(character)
        if thief_class and self.rules.half_level and character.level_in(thief_class.name):
            standing = Standing(self._first_learnt, Source.CLASS, thief_class.name)
            yield from ((skill, standing) for skill in _narrowed(self._thief_skills, only))

    @cached_property
    def _thief_skills(self) -> list[str]:
        return [skill.id for skill in self.skills.values() if skill.thievery]

    def _ranks_by_origin(self, character: Character, only: str | None) -> Iterator[tuple[str, Standing]]:
        for source, origin in self._teaching_origins(character):
            standing = Standing(self._first_learnt, source, origin.name)
            yield from ((skill, standing) for skill in _narrowed(origin.skills, only))

    def _teaching_origins(self, character: Character) -> Iterator[tuple[Source, Origin]]:
        if not self.rules.origins_teach:
            return
        for origin in self.classes_of(character):
            yield Source.CLASS, origin
        for origin in self._backgrounds_by_key.get(name_key(character.background), []):
            yield Source.BACKGROUND, origin

    @property
    def _first_learnt(self) -> Rank:
        """A ladder of one rank has nothing to learn."""
        return min(FIRST_LEARNT, self.rules.top_rank)

    def thief_class(self, character: Character) -> Origin | None:
        return next((origin for origin in self.classes_of(character) if origin.thief), None)

    def classes_of(self, character: Character) -> list[Origin]:
        return [origin for key in character.class_keys for origin in self._classes_by_key.get(key, [])]

    @cached_property
    def calling_names(self) -> CallingNames:
        mentioned = [row.who for row in self.tables] + [row.who for row in self.rules.points]
        return CallingNames(self.classes, [*mentioned, *(who for skill in self.skills.values() for who in skill.cost)])

    @cached_property
    def _classes_by_key(self) -> Mapping[str, list[Origin]]:
        return _grouped(self.classes, lambda origin: name_key(origin.name))

    @cached_property
    def _backgrounds_by_key(self) -> Mapping[str, list[Origin]]:
        return _grouped(self.backgrounds, lambda origin: name_key(origin.name))


def _gains_from(runs: Iterable[Progress]) -> Iterator[Gain]:
    for progress in runs:
        for rank, day in progress.gains:
            yield Gain(day, progress.course.character, progress.course.skill, rank)


def _source_of(row: TableRow, character: Character) -> Source:
    if not row.who:
        return Source.RULES
    return Source.CLASS if name_key(row.who) in character.class_keys else Source.RACE
