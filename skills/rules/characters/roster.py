"""The whole party’s sheets on one day."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from campaign import limits
from campaign.errors import Missing, Refusal
from campaign.wording import name_key
from skills.rules.characters.advancement import next_level_xp
from skills.rules.characters.callings import UnknownName
from skills.rules.characters.groups import GroupNames
from skills.rules.characters.holdings import Holdings
from skills.rules.characters.own_chances import Aptitudes
from skills.rules.characters.party import Party
from skills.rules.characters.points import points_earned, points_spent
from skills.rules.characters.records import Character, Origin, Skill
from skills.rules.characters.sheets import CourseLine, Score, Sheet, SkillLine
from skills.rules.downtime.conflicts import course_name
from skills.rules.downtime.facts import Event, EventKind, Teacher
from skills.rules.downtime.interruptions import Interruption
from skills.rules.downtime.progress import Progress, Stretch, teacher_on
from skills.rules.downtime.schedule import NEVER
from skills.rules.systems.abilities import ABILITIES

# What `Languages (Elvish)` has of `Languages`.
TAKEN_FROM_A_PARENT = ("ability", "target", "visibility", "fallback", "resisted_by", "cost", "retry")


class Roster:
    """The party on one day. It shows all that its party holds, so a player's is made from the party that they know."""

    def __init__(self, party: Party, day: int) -> None:
        self.party = party
        self.day = day
        self.secrets = party.has_secrets
        self.rules = party.rules
        self.skills = party.skills

    @cached_property
    def characters(self) -> Mapping[str, Character]:
        """With the levels that they have on this day."""
        return {id: self.party.character_on(id, self.day) for id in self.party.characters}

    @property
    def keeps_experience(self) -> bool:
        """Whether anyone's is kept here. If not, the pages say nothing of it."""
        return any(character.opening_xp is not None for character in self.party.characters.values())

    @cached_property
    def sheets(self) -> Mapping[str, Sheet]:
        return self._all_sheets(unchanged={})

    def followed_by(self, party: Party, day: int) -> "Roster":
        """The roster after a change. Ranks are slow to work out, so those that stay are taken from here."""
        later = Roster(party, day)
        unchanged = self.as_able_in(later)
        if unchanged:
            later.sheets = later._all_sheets({id: self.sheets[id] for id in unchanged})
        return later

    def as_able_in(self, other: "Roster") -> set[str]:
        """The ids of those whose scores, ranks and chances are sure to be the same in the other roster."""
        if not other.party.has_rules_of(self.party):
            return set()
        return {
            id
            for id, character in self.characters.items()
            if other.characters.get(id) == character
            and other.party.rank_facts(id, other.day) == self.party.rank_facts(id, self.day)
        }

    def _all_sheets(self, unchanged: Mapping[str, Sheet]) -> Mapping[str, Sheet]:
        pupils = self.party.pupils(self.day)
        return {id: self._sheet(each, pupils.get(id, []), unchanged.get(id)) for id, each in self.characters.items()}

    @cached_property
    def playing(self) -> list[Sheet]:
        """Those whom a picker offers: neither dead nor retired."""
        return [sheet for sheet in self.sheets.values() if sheet.in_play]

    @cached_property
    def gone(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets.values() if not sheet.in_play]

    def held_by(self, sheets: Iterable[Sheet]) -> list[Skill]:
        """The skills in which any of these has a rank or an own chance."""
        held = {skill for sheet in sheets for skill in (*sheet.skills, *sheet.chances)}
        return [skill for skill in self.skills.values() if skill.id in held]

    def group_names(self, apart_from: str = "") -> GroupNames:
        """The groups of these characters, leaving out the one whose id is `apart_from`."""
        return GroupNames(character.group for id, character in self.characters.items() if id != apart_from)

    def skill_named(self, name: str) -> Skill:
        """The skill of that name, or a stand-in with no id. `Languages (Elvish)` takes after `Languages`."""
        by_key = self.party.skills_by_key
        if known := by_key.get(name_key(name)):
            return known
        parent = by_key.get(name_key(name.partition("(")[0]), Skill(name))
        return Skill(name, listed=False, **{each: getattr(parent, each) for each in TAKEN_FROM_A_PARENT})

    def aptitudes(self, character: str, field: str = "character") -> Aptitudes:
        return self.sheet(character, field).aptitudes

    def sheet(self, id: str, field: str = "character") -> Sheet:
        if id not in self.characters:
            named = [
                each.name for each in self.characters.values() if name_key(each.name) == name_key(id[: limits.NAME])
            ]
            if named:
                raise Missing(
                    f"“{named[0]}” is a name. Give the character’s id, as the list of characters does.", field
                )
            raise Missing("There is no such character in this campaign.", field)
        return self.sheets[id]

    def course(self, id: str, *, is_project: bool | None = None) -> CourseLine:
        """A course or a project, unless `is_project` says which it must be."""
        progress = self.party.progress.get(id)
        if not progress or is_project not in (None, bool(progress.course.project)):
            raise Missing(f"There is no such {'project' if is_project else 'course'} in this campaign.")
        return self._course(progress)

    def courses(self, character: str) -> list[CourseLine]:
        """Projects and bookings are among them."""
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
        return tuple(each for each in self.party.classes if not each.race)

    def unknown_names(self, character: str) -> list[UnknownName]:
        who = self.sheet(character).character
        return self.party.calling_names.unknown(who.character_class, who.race)

    def absences(self, character: str) -> list[Interruption]:
        return self.party.absences(self.sheet(character).id)

    def _sheet(self, character: Character, taught: list[Progress], earlier: Sheet | None) -> Sheet:
        """An `earlier` sheet has the same scores and ranks."""
        party = self.party
        holdings = earlier.holdings if earlier else party.holdings(character.id, self.day)
        under_way = sorted(party.under_way(character.id, self.day), key=lambda each: not each.is_worked_on(self.day))
        earned = points_earned(self.rules, character)
        unspent = (earned or 0) - points_spent(self.rules, character, holdings, self.skills)
        return Sheet(
            character=character,
            scores=earlier.scores if earlier else self._scores(character),
            holdings=holdings,
            skills=earlier.skills if earlier else self._skill_lines(holdings),
            aptitudes=Aptitudes(party, character, holdings),
            gold=party.purse(character.id),
            under_way=tuple(map(self._course, under_way)),
            bookings=self._bookings(character.id),
            booked_absences=self.absences_ahead(character.id),
            pupils=tuple(self.characters[progress.course.character].name for progress in taught),
            absence=party.absence(character.id, self.day),
            xp=party.experience(character.id),
            next_level_xp=next_level_xp(character, party.classes_of(character)),
            points_left=None if earned is None else max(0, unspent),
            points_overspent=0 if earned is None else max(0, -unspent),
        )

    def _bookings(self, character: str) -> tuple[CourseLine, ...]:
        waiting = [progress for progress in self.party.studies(character) if progress.waits_on(self.day)]
        return tuple(map(self._course, sorted(waiting, key=lambda progress: progress.start or NEVER)))

    def absences_ahead(self, character: str) -> tuple[Interruption, ...]:
        """One that was called off ends as it starts, and is left out."""
        periods = self.party.absences(character)
        return tuple(period for period in periods if period.start > self.day and period.end != period.start)

    def _scores(self, character: Character) -> tuple[Score, ...]:
        values = {ability: character.scores.get(ability) for ability in ABILITIES}
        return tuple(Score(ability, value, self.rules.modifier(value)) for ability, value in values.items())

    def _skill_lines(self, holdings: Holdings) -> dict[str, SkillLine]:
        lines = {}
        for id in sorted(holdings.sources, key=self._skill_order.__getitem__):
            standing = holdings.standing(id)
            if standing and standing.rank:
                rung = self.rules.rung(standing.rank)
                lines[id] = SkillLine(self.skills[id], standing, rung.name, rung.dice, self._marks[standing.rank])
        return lines

    @cached_property
    def _marks(self) -> list[str]:
        return [self.rules.rank_mark(rank) for rank in range(len(self.rules.ranks))]

    @cached_property
    def _skill_order(self) -> Mapping[str, int]:
        by_name = sorted(self.skills.values(), key=lambda skill: name_key(skill.name))
        return {skill.id: place for place, skill in enumerate(by_name)}

    def _teacher(self, teacher: Teacher | None) -> Teacher | None:
        """A teacher who has a sheet goes by the name that is on it now."""
        if teacher and teacher.character:
            return replace(teacher, name=self.characters[teacher.character].name)
        return teacher

    def _course(self, progress: Progress) -> CourseLine:
        course = progress.course
        today = progress.stretch_on(self.day)
        taught_by = (stretch.teacher for stretch in reversed(progress.stretches) if stretch.teacher)
        teacher = today.teacher if today else next(taught_by, None)
        if progress.waits_on(self.day):
            teacher = teacher_on(course, self.party.events_of(course.id), self.day)
        skill = self.skills[course.skill] if not course.project else None
        return CourseLine(
            id=course.id,
            character=course.character,
            title=skill.name if skill else course.project,
            skill=skill,
            rank=course.rank,
            rank_name=self.rules.rank_name(course.rank) if skill else "",
            start=progress.start,
            end=progress.end,
            days_done=progress.days_done(self.day),
            days_needed=progress.days_needed,
            price=course.price,
            teacher=self._teacher(teacher),
            pause=self._pause(today) if today else "",
            state=self._state(progress),
            gains=tuple((self.rules.rank_name(rank), day) for rank, day in progress.gains),
            gives_level=course.gives_level,
        )

    def _state(self, progress: Progress) -> str:
        if not progress.is_over_by(self.day):
            return "running" if progress.has_begun_by(self.day) else "booked"
        if progress.cancelled:
            return "cancelled"
        return "abandoned" if progress.abandoned else "finished"

    def _pause(self, stretch: Stretch) -> str:
        stop = stretch.stop
        if stop is None:
            return ""
        if stop.kind == EventKind.PAUSE:
            return f"Paused: {stop.reason}" if stop.reason else "Paused"
        if stretch.teacher and stop.character not in self.characters:
            return f"Paused: {stretch.teacher.name} is {stop.kind}"
        return f"Paused: {self.characters[stop.character].name} is {stop.kind}"
