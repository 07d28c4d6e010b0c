from hypothesis import given
from hypothesis import strategies as st

from skills.rules.downtime.facts import Course, EventKind, Stage, Teacher
from skills.rules.downtime.interruptions import Interruption
from skills.rules.downtime.progress import follow_course
from skills.rules.systems.presets.middle_road import EXPERT, MASTER, SKILLED

trips = st.lists(st.tuples(st.integers(0, 80), st.integers(1, 30)), max_size=4)


@given(st.tuples(*[st.integers(1, 25)] * 3), st.integers(0, 20), trips, trips)
def test_following_a_course_agrees_with_counting_each_day(lengths, start, pupil_trips, teacher_trips):
    stages = tuple(map(Stage, (SKILLED, EXPERT, MASTER), lengths, (EXPERT, MASTER, None)))
    course = Course(1, start, "course", "pupil", "skill", stages, teacher=Teacher("Hesk", MASTER, "teacher"))
    away = {
        who: [Interruption(day, day + days, EventKind.AWAY, who) for day, days in own]
        for who, own in {"pupil": pupil_trips, "teacher": teacher_trips}.items()
    }
    progress = follow_course(course, start, [], away.get)

    day, done, gains = start, 0, []
    for stage in stages:
        goal = done + stage.days
        while done < goal:
            assert progress.days_done(day) == done
            spells = away["pupil"] + (away["teacher"] if stage.needs else [])
            done += not any(spell.start <= day < spell.end for spell in spells)
            day += 1
        gains.append((stage.rank, day))
    assert (list(progress.gains), progress.end) == (gains, day)
