"""A campaign's characters and facts, and everything that follows from them on any day."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from campaign.wording import name_key
from skills.rules.characters.grants import Grant, Source
from skills.rules.downtime.facts import Course, Event, EventKind
from skills.rules.downtime.interruptions import Interruption, absences, covering
from skills.rules.downtime.progress import Progress, follow_course
from skills.rules.systems.ranks import Rank
from skills.rules.systems.rule_set import RuleSet

T = TypeVar("T")
OPENING_DAY = -1
END_OF_DAY = 2**63


@dataclass(frozen=True)
class Skill:
    """One that is not `listed` is known to players only through a character they can see."""

    id: str
    name: str
    ability: str = ""
    covers: str = ""
    thievery: bool = False
    specialised: bool = False
    listed: bool = True
    pk: int = 0


@dataclass(frozen=True)
class Origin:
    """A background or a class."""

    id: str
    name: str
    skills: tuple[str, ...] = ()
    thief: bool = False


@dataclass(frozen=True)
class Character:
    """`player` is a member's row, and `opening_gold` is None when gold is kept on paper."""

    id: str
    name: str
    character_class: str = ""
    level: int = 1
    background: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    opening_gold: int | None = None
    hidden: bool = False
    player: int | None = None
    player_name: str = ""
    player_id: str = ""
    notes: str = ""
    pk: int = 0


@dataclass(frozen=True)
class Standing:
    """A rank and where it came from. `origin` names the background or class; `day` dates a grant or training."""

    rank: Rank
    source: Source
    origin: str = ""
    day: int | None = None


@dataclass(frozen=True)
class Gain:
    """A rank that arrives by training."""

    day: int
    character: str
    skill: str
    rank: Rank


def _grouped(items: Iterable[T], key: Callable[[T], str]) -> Mapping[str, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


@dataclass(frozen=True, eq=False)
class Party:
    """Facts are in order of writing. A party that `has_secrets` must never reach a player."""

    rules: RuleSet
    characters: Mapping[str, Character]
    skills: Mapping[str, Skill]
    backgrounds: tuple[Origin, ...] = ()
    classes: tuple[Origin, ...] = ()
    grants: tuple[Grant, ...] = ()
    courses: tuple[Course, ...] = ()
    events: tuple[Event, ...] = ()
    has_secrets: bool = True

    @cached_property
    def _grants(self) -> Mapping[str, list[Grant]]:
        return _grouped(self.grants, lambda grant: grant.character)

    @cached_property
    def _events(self) -> Mapping[str, list[Event]]:
        """By character, and by course: ids are random, so the two never meet."""
        by_course = _grouped(self.events, lambda event: event.course)
        return {**by_course, **_grouped(self.events, lambda event: event.character)}

    @cached_property
    def _absences(self) -> Mapping[str, list[Interruption]]:
        return {character: absences(self.events_of(character)) for character in self.characters}

    @cached_property
    def progress(self) -> Mapping[str, Progress]:
        return {course.id: follow_course(course, self.events_of(course.id), self.absences) for course in self.courses}

    @cached_property
    def _studies(self) -> Mapping[str, list[Progress]]:
        return _grouped(self.progress.values(), lambda progress: progress.course.character)

    @cached_property
    def gains(self) -> list[Gain]:
        """Every rank that training has given or will give, earliest first."""
        gains = (
            Gain(day, progress.course.character, progress.course.skill, rank)
            for progress in self.progress.values()
            for rank, day in progress.gains
        )
        return sorted(gains, key=lambda gain: gain.day)

    def events_of(self, character_or_course: str) -> list[Event]:
        return self._events.get(character_or_course, [])

    def absences(self, character: str) -> list[Interruption]:
        return self._absences[character]

    def absence(self, character: str, day: int) -> Interruption | None:
        return covering(self.absences(character), day)

    def in_play(self, character: str, day: int) -> bool:
        absence = self.absence(character, day)
        return absence is None or absence.kind == EventKind.AWAY

    def studies(self, character: str) -> list[Progress]:
        return self._studies.get(character, [])

    def studying(self, character: str, day: int) -> Progress | None:
        return next((progress for progress in self.studies(character) if progress.runs_on(day)), None)

    def pupils(self, day: int) -> Mapping[str, list[Progress]]:
        """The courses that each character spends this day teaching."""
        taught = defaultdict(list)
        for progress in self.progress.values():
            stretch = progress.stretch_on(day) if progress.runs_on(day) else None
            if stretch and stretch.teacher and stretch.teacher.character and not stretch.stop:
                taught[stretch.teacher.character].append(progress)
        return dict(taught)

    def payments(self, character: str) -> list[Event]:
        gold = (event for event in self.events_of(character) if event.kind == EventKind.GOLD)
        return sorted(gold, key=lambda event: (event.day, event.order))

    def purse(self, character: str) -> int | None:
        opening = self.characters[character].opening_gold
        return None if opening is None else opening + sum(event.amount for event in self.payments(character))

    def fees_paid(self, course: str) -> dict[str, int]:
        """What each character is out of pocket for a course."""
        paid: Counter[str] = Counter()
        for event in self.events_of(course):
            paid[event.character] -= event.amount if event.kind == EventKind.GOLD else 0
        return {character: amount for character, amount in paid.items() if amount}

    def lessons_owed(self, character: str) -> list[Event]:
        used = {progress.course.lesson for progress in self.studies(character)}
        return [event for event in self.events_of(character) if event.kind == EventKind.LESSON and event.id not in used]

    def thievery(self, character: Character) -> Rank:
        """The rank that class and level give in thief skills."""
        return self.rules.thief_rank(character.level) if self.is_thief(character) else Rank.UNSKILLED

    def is_thief(self, character: Character) -> bool:
        return any(origin.thief for origin in self._classes_of(character))

    def _classes_of(self, character: Character) -> list[Origin]:
        keys = class_keys(character.character_class)
        return [origin for key in dict.fromkeys(keys) for origin in self._origins[Source.CLASS].get(key, [])]

    @cached_property
    def _origins(self) -> Mapping[Source, Mapping[str, list[Origin]]]:
        kinds = {Source.BACKGROUND: self.backgrounds, Source.CLASS: self.classes}
        return {source: _grouped(origins, lambda origin: name_key(origin.name)) for source, origins in kinds.items()}

    def innate(self, character: Character) -> dict[str, Standing]:
        """The ranks that background and class give, by skill."""
        standings: dict[str, Standing] = {}
        classes = self._classes_of(character)
        if self.rules.origins_teach:
            backgrounds = self._origins[Source.BACKGROUND].get(name_key(character.background), [])
            for source, origins in ((Source.BACKGROUND, backgrounds), (Source.CLASS, classes)):
                for origin in origins:
                    standings |= dict.fromkeys(origin.skills, Standing(Rank.SKILLED, source, origin.name))
        thief = next((origin for origin in classes if origin.thief), None)
        if thief and (rank := self.rules.thief_rank(character.level)):
            thievery = (skill.id for skill in self.skills.values() if skill.thievery)
            standings |= dict.fromkeys(thievery, Standing(rank, Source.CLASS, thief.name))
        return standings

    def standings(self, character: str, day: int, order: int = END_OF_DAY) -> dict[str, Standing]:
        """The ranks held at a moment, by skill, leaving out the unskilled. Training ends as its day begins."""
        steps: list[tuple[int, int, str, Standing, Rank | None]] = [
            (when, 0, progress.course.skill, Standing(rank, Source.TRAINING, day=when), None)
            for progress in self.studies(character)
            for rank, when in progress.gains
        ]
        for grant in self._grants.get(character, []):
            when = OPENING_DAY if grant.day is None else grant.day
            standing = Standing(grant.rank, grant.source, day=grant.day)
            steps.append((when, grant.order, grant.skill, standing, grant.overrules))
        earned: dict[str, Standing] = {}
        silenced: dict[str, Rank] = {}
        for when, written, skill, standing, overrules in sorted(steps, key=lambda step: step[:2]):
            if (when, written) > (day, order):
                break
            if overrules is not None:
                earned[skill], silenced[skill] = standing, overrules
            elif skill not in earned or standing.rank > earned[skill].rank:
                earned[skill] = standing
        for skill, standing in self.innate(self.characters[character]).items():
            held = earned[skill].rank if skill in earned else Rank.UNSKILLED
            if standing.rank > max(held, silenced.get(skill, Rank.UNSKILLED)):
                earned[skill] = standing
        return {skill: standing for skill, standing in earned.items() if standing.rank}

    def rank(self, character: str, skill: str, day: int, order: int = END_OF_DAY) -> Rank:
        standing = self.standings(character, day, order).get(skill)
        return standing.rank if standing else Rank.UNSKILLED


def class_keys(text: str) -> list[str]:
    """The whole text, and each class of a multi-class such as `Fighter/Thief`."""
    return [name_key(part) for part in (text, *text.split("/"))]
