"""The whole party’s sheets on one day."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from campaign.errors import Missing, Refusal
from campaign.wording import name_key
from skills.rules.characters.grants import Source
from skills.rules.characters.party import Character, Origin, Party, Skill
from skills.rules.characters.sheets import CourseLine, Score, Sheet, SkillLine
from skills.rules.downtime.conflicts import course_name
from skills.rules.downtime.facts import Event, EventKind, Teacher
from skills.rules.downtime.interruptions import Interruption
from skills.rules.downtime.progress import Progress, Stretch
from skills.rules.systems.abilities import ABILITIES


class Roster:
    """The party on one day. It shows all that its party holds, so a player's is made from the party that they know."""

    def __init__(self, party: Party, day: int) -> None:
        self.party = party
        self.day = day
        self.secrets = party.has_secrets
        self.rules = party.rules
        self.characters = party.characters
        self.skills = party.skills

    @cached_property
    def sheets(self) -> Mapping[str, Sheet]:
        pupils = self.party.pupils(self.day)
        return {id: self._sheet(character, pupils.get(id, [])) for id, character in self.characters.items()}

    @cached_property
    def playing(self) -> list[Sheet]:
        """Those whom a picker offers: neither dead nor retired."""
        return [sheet for sheet in self.sheets.values() if sheet.in_play]

    @cached_property
    def gone(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets.values() if not sheet.in_play]

    @cached_property
    def held(self) -> list[Skill]:
        """The skills that someone in play has."""
        held = {skill for sheet in self.playing for skill in sheet.skills}
        return [skill for skill in self.skills.values() if skill.id in held]

    @cached_property
    def _by_key(self) -> Mapping[str, Skill]:
        return {name_key(skill.name): skill for skill in self.skills.values()}

    def skill_named(self, name: str) -> Skill:
        """The skill of that name, or a stand-in with no id. `Languages (Elvish)` takes after `Languages`."""
        if known := self._by_key.get(name_key(name)):
            return known
        parent = self._by_key.get(name_key(name.partition("(")[0]))
        return Skill("", name, parent.ability if parent else "", listed=False)

    def sheet(self, id: str, field: str = "character") -> Sheet:
        if id not in self.characters:
            raise Missing("There is no such character in this campaign.", field)
        return self.sheets[id]

    def course(self, id: str) -> CourseLine:
        progress = self.party.progress.get(id)
        if not progress:
            raise Missing("There is no such course in this campaign.")
        return self._course(progress)

    def courses(self, character: str) -> list[CourseLine]:
        return [self._course(progress) for progress in self.party.studies(character)]

    def stretches(self) -> Iterator[tuple[CourseLine, Stretch]]:
        """Every stretch of every course."""
        for character in self.characters:
            for progress in self.party.studies(character):
                line = self._course(progress)
                for stretch in progress.stretches:
                    yield line, stretch

    def lessons_owed(self, character: str) -> list[Event]:
        owed = self.party.lessons_owed(self.sheet(character).id)
        return [replace(lesson, teacher=self._teacher(lesson.teacher)) for lesson in owed]

    def payments(self, character: str) -> list[Event]:
        """A course's fee or refund is given its reason here."""
        payments = []
        for payment in self.party.payments(self.sheet(character).id):
            if payment.course:
                what = "Fee" if payment.amount < 0 else "Refund"
                course = course_name(self.party, self.party.progress[payment.course].course)
                payments.append(replace(payment, reason=f"{what} for {course}"))
            else:
                payments.append(payment)
        return payments

    def on(self, day: int) -> "Roster":
        """The same party on another day, as the facts on record have it or foresee it."""
        return self if day == self.day else Roster(self.party, day)

    def named(self, name: str, field: str) -> Sheet | None:
        """The character of this name, preferring one in play."""
        found = [sheet for sheet in self.sheets.values() if name_key(sheet.name) == name_key(name)]
        found = [sheet for sheet in found if sheet.in_play] or found
        if len(found) > 1:
            raise Refusal(f"{len(found)} characters are called {found[0].name}. Rename one to tell them apart.", field)
        return found[0] if found else None

    @property
    def backgrounds(self) -> tuple[Origin, ...]:
        return self.party.backgrounds

    @property
    def classes(self) -> tuple[Origin, ...]:
        return self.party.classes

    def absences(self, character: str) -> list[Interruption]:
        return self.party.absences(self.sheet(character).id)

    def _sheet(self, character: Character, taught: list[Progress]) -> Sheet:
        party, rules = self.party, self.rules
        standings = party.standings(character.id, self.day)
        skills = {
            id: SkillLine(party.skills[id], standing, rules.rank_names[standing.rank], rules.dice(standing.rank))
            for id, standing in sorted(standings.items(), key=lambda item: name_key(party.skills[item[0]].name))
        }
        studying = party.studying(character.id, self.day)
        earned, spent = rules.picks(character.level), sum(each.source == Source.PICK for each in standings.values())
        scores = character.scores
        return Sheet(
            character=character,
            scores=tuple(Score(name, scores.get(name), rules.modifier(scores.get(name))) for name in ABILITIES),
            skills=skills,
            gold=party.purse(character.id),
            course=self._course(studying) if studying else None,
            pupils=tuple(self.characters[progress.course.character].name for progress in taught),
            absence=party.absence(character.id, self.day),
            picks_left=None if earned is None else max(0, earned - spent),
            excess_picks=0 if earned is None else max(0, spent - earned),
            thief=party.is_thief(character),
        )

    def _teacher(self, teacher: Teacher | None) -> Teacher | None:
        """A teacher who has a sheet goes by the name that is on it now."""
        if teacher and teacher.character:
            return replace(teacher, name=self.characters[teacher.character].name)
        return teacher

    def _course(self, progress: Progress) -> CourseLine:
        course, names = progress.course, self.rules.rank_names
        today = progress.stretch_on(self.day)
        taught_by = (stretch.teacher for stretch in reversed(progress.stretches) if stretch.teacher)
        return CourseLine(
            id=course.id,
            character=course.character,
            skill=self.party.skills[course.skill],
            rank=course.rank,
            rank_name=names[course.rank],
            start=course.day,
            end=progress.end,
            days_done=progress.days_done(self.day),
            days_needed=progress.days_needed,
            price=course.price,
            teacher=self._teacher(today.teacher if today else next(taught_by, None)),
            pause=self._pause(today) if today else "",
            state="running" if today else "abandoned" if progress.abandoned else "finished",
            gains=tuple((names[rank], day) for rank, day in progress.gains),
        )

    def _pause(self, stretch: Stretch) -> str:
        if not (stop := stretch.stop):
            return ""
        if stop.kind == EventKind.PAUSE:
            return f"Paused: {stop.reason}" if stop.reason else "Paused"
        return f"Paused: {self.characters[stop.character].name} is {stop.kind}"
