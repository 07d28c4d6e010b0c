"""Forecasts against a simulation that lives through every day, and shares no code with the scheduler."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

import pytest

from campaign.errors import Refusal
from skills.models import KnownTeacher
from skills.rules import EventKind, TeacherChoice, quote_course
from skills.selectors.parties import roster_of
from skills.services.training import courses, enrolling, whereabouts
from tests.factories import HESK, enrolment

HORIZON = 1_500


@dataclass
class Work:
    id: str
    pupil: str
    teacher: str
    rank: int
    days: int
    earliest: int
    is_booking: bool
    gives_level: bool = False
    given_up: int | None = None


@dataclass
class World:
    work: list[Work] = field(default_factory=list)
    away: set[tuple[str, int]] = field(default_factory=set)

    def simulate(self):
        """The first and the last day of each piece of work, by its id."""
        starts, ends, left, ranks = {}, {}, {}, {}
        running = []
        waiting = list(self.work)
        for day in range(HORIZON):
            for work in [*running, *waiting]:
                is_done = left.get(work.id) == 0
                if is_done or work.given_up == day:
                    ends[work.id] = day
                    (running if work in running else waiting).remove(work)
                if is_done:
                    ranks[work.pupil] = max(work.rank, ranks.get(work.pupil, 0))
            for work in sorted(waiting, key=lambda each: each.is_booking):
                if work.earliest <= day and (not work.is_booking or self.can_begin(work, day, running, ranks)):
                    waiting.remove(work)
                    running.append(work)
                    starts[work.id], left[work.id] = day, work.days
            for work in running:
                if (work.pupil, day) not in self.away and (work.teacher, day) not in self.away:
                    left[work.id] -= 1
            if not running and not waiting:
                break
        return {work.id: (starts.get(work.id), ends.get(work.id)) for work in self.work}

    def levels_gained(self, pupil, by_day):
        days = self.simulate()
        ends = [
            days[work.id][1] for work in self.work if work.gives_level and work.pupil == pupil and work.given_up is None
        ]
        return sum(end is not None and end <= by_day for end in ends)

    def can_begin(self, work, day, running, ranks):
        is_here = (work.pupil, day) not in self.away and (work.teacher, day) not in self.away
        pupil_is_free = all(work.pupil not in (other.pupil, other.teacher) for other in running)
        teacher_is_free = all(work.teacher != other.pupil for other in running)
        return is_here and pupil_is_free and teacher_is_free and ranks.get(work.pupil, 0) >= work.rank - 1


def begin(game, world, random, pupils, teachers):
    timing = random.choice([{}, {"when_free": True}, {"day": game.today + random.randint(1, 40)}])
    if random.random() < 0.5:
        who, teacher = random.choice([*pupils, *teachers]), ""
        asked = enrolment(who, "", None, project="Work", days=random.randint(1, 25), **timing)
        asked = replace(asked, gives_level=random.random() < 0.6)
    else:
        who, teacher = random.choice(pupils), random.choice([*teachers, "Hesk"])
        asked = enrolment(who, teacher=HESK if teacher == "Hesk" else TeacherChoice(teacher), price=0, **timing)
    quoted = quote_course(roster_of(game.referee), asked)
    line = game.course(enrolling.enrol(member=game.referee, enrolment=asked))
    assert (line.start, line.end) == (quoted.progress.start, quoted.end)
    teacher = teacher if quoted.teacher else ""
    earliest = timing.get("day", game.today)
    world.work.append(
        Work(line.id, who, teacher, line.rank, line.days_needed, earliest, bool(timing), asked.gives_level)
    )


def send_away(game, world, random, people):
    who = random.choice([*people, "Hesk"])
    day = game.today + random.randint(0, 50)
    until = day + random.randint(1, 15)
    days = {(who, each) for each in range(day, until)}
    if days & world.away:
        return
    if who == "Hesk":
        teacher = game.id_of(KnownTeacher, "Hesk")
        whereabouts.record_for_teacher(
            member=game.referee, teacher=teacher, status=EventKind.AWAY, day=day, until=until
        )
    else:
        game.record("away", who, day=day, until=until)
    world.away |= days


def give_up(game, world, random):
    work = random.choice(world.work)
    if game.course(work.id).start != game.today:
        courses.abandon(member=game.referee, course=work.id)
        work.given_up = game.today


def forecasts(game, world):
    roster = roster_of(game.referee)
    return {work.id: (roster.course(work.id).start, roster.course(work.id).end) for work in world.work}


@pytest.mark.parametrize("seed", range(4))
def test_forecasts_match_a_day_by_day_simulation_and_come_true(game, seed):
    random = Random(seed)
    pupils = [game.wren, game.odile, game.add("Spy", hidden=True), game.add("Pip")]
    teachers = [game.rival, game.add("Maro", skills={"Tracking": "master"})]
    first = game.enrol(game.wren)
    world = World([Work(first, game.wren, "Hesk", 1, 30, 0, False)])
    first_levels = {id: game.sheet(id).character.level for id in (*pupils, *teachers)}
    steps = [
        *[lambda: begin(game, world, random, pupils, teachers)] * 4,
        *[lambda: send_away(game, world, random, [*pupils, *teachers])] * 2,
        *[lambda: game.advance(random.randint(1, 9))] * 2,
        lambda: give_up(game, world, random),
    ]
    for _ in range(40):
        with suppress(Refusal):
            random.choice(steps)()
        assert forecasts(game, world) == world.simulate()
        for day in (game.today, game.today + random.randint(1, 60)):
            who = random.choice(list(first_levels))
            level = roster_of(game.referee).on(day).sheet(who).character.level
            assert level == first_levels[who] + world.levels_gained(who, day)
        for id in (game.wren, game.odile):
            told, true = game.sheet(id, game.ann), game.sheet(id)
            assert (told.work and told.work.days_done, told.skills) == (true.work and true.work.days_done, true.skills)

    foretold = forecasts(game, world)
    assert len(foretold) > 6
    game.advance(HORIZON - game.today)
    assert forecasts(game, world) == foretold
    gained = {id: game.sheet(id).character.level - level for id, level in first_levels.items()}
    assert gained == {id: world.levels_gained(id, HORIZON) for id in first_levels}
    assert any(gained.values())
    finished = [work for work in world.work if game.course(work.id).state == "finished"]
    # A level can bring a thief ranks as well.
    gains = [line for line in game.lines() if line.kind == "gain"]
    announced = [line.day for line in gains if "Tracking" in line.text or "Work" in line.text]
    assert sorted(announced) == sorted(foretold[work.id][1] for work in finished)
