from functools import partial

import pytest

from campaign.errors import Forbidden, Missing
from skills.rules import TeacherChoice
from skills.services.training import courses
from tests.factories import HESK, refused


@pytest.fixture
def course(game):
    """Wren's course runs from day 5 to day 35, and today is day 15."""
    game.advance(15)
    return game.enrol(game.wren, day=5)


def test_a_pause_keeps_the_days_done_and_the_rest_follow_the_resume(game, course):
    courses.pause(member=game.referee, course=course, reason="plague")
    game.advance(100)
    paused = game.course(course)
    assert (paused.days_done, paused.end, paused.pause) == (10, None, "Paused: plague")
    courses.resume(member=game.referee, course=course)
    assert game.course(course).end == 135


def test_a_pause_that_is_over_is_recorded_in_one_step(game, course):
    courses.pause(member=game.referee, course=course, day=5, until=15)
    assert game.course(course).end == 45


def test_a_backdated_pause_withdraws_a_rank_that_had_arrived(game, course):
    game.advance(20)
    courses.pause(member=game.referee, course=course, day=34)
    assert game.log(kind="rank") == ["Wren’s skilled rank in Tracking is withdrawn."]


@pytest.mark.parametrize("until", [10, 16])
def test_a_pause_ends_after_it_begins_and_by_today(game, course, until):
    with refused(field="until"):
        courses.pause(member=game.referee, course=course, day=10, until=until)


def test_a_paused_course_is_not_paused_again(game, course):
    courses.pause(member=game.referee, course=course)
    with refused(field="day"):
        courses.pause(member=game.referee, course=course)


def test_an_earlier_pause_cannot_end_a_later_one(game, course):
    courses.pause(member=game.referee, course=course, day=12)
    with refused(field="until"):
        courses.pause(member=game.referee, course=course, day=8, until=12)


def test_a_course_resumes_only_from_the_day_of_its_pause(game, course):
    courses.pause(member=game.referee, course=course, day=12)
    with refused(field="day"):
        courses.resume(member=game.referee, course=course, day=11)
    courses.resume(member=game.referee, course=course, day=12)
    assert game.course(course).end == 35


def test_abandoning_keeps_the_ranks_gained_and_returns_no_gold(game):
    course = game.enrol(game.wren, rank="expert")
    game.advance(40)
    courses.abandon(member=game.referee, course=course)
    game.advance(200)
    assert game.course(course).state == "abandoned"
    assert (game.rank(game.wren), game.gold(game.wren)) == ("skilled", 1_000)


def test_lengthening_delays_the_rank_in_hand_and_those_after_it(game):
    course = game.enrol(game.wren, rank="expert")
    courses.lengthen(member=game.referee, course=course, days=5)
    assert game.course(course).gains == (("skilled", 35), ("expert", 125))


def test_a_course_is_lengthened_by_at_least_a_day(game, course):
    with refused(field="days"):
        courses.lengthen(member=game.referee, course=course, days=0)


def test_a_course_cannot_be_lengthened_into_the_next(game, course):
    game.advance(20)
    game.enrol(game.wren, skill="Lore")
    with refused():
        courses.lengthen(member=game.referee, course=course, days=1, day=20)


def test_a_new_teacher_takes_up_a_course_that_had_lost_its_own(game):
    course = game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    game.advance(10)
    game.record("dead", game.rival)
    game.advance(5)
    courses.change_teacher(member=game.referee, course=course, teacher=HESK)
    assert (game.course(course).teacher.name, game.course(course).end) == ("Hesk", 35)


def test_a_new_teacher_must_be_fit_for_every_rank_that_is_left(game):
    course = game.enrol(game.wren, rank="expert")
    with refused(field="teacher"):
        courses.change_teacher(member=game.referee, course=course, teacher=TeacherChoice(name="Ida", rank="expert"))


def test_a_teacher_cannot_resume_training_while_they_teach(game):
    own = game.enrol(game.rival, skill="Lore")
    courses.pause(member=game.referee, course=own)
    game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    game.advance(29)
    with refused():
        courses.resume(member=game.referee, course=own)


def test_a_teacher_is_not_needed_once_a_course_reaches_self_study(game):
    course = game.enrol(game.wren, rank="master", teacher=TeacherChoice(game.rival), price=0)
    game.advance(120)
    game.record("dead", game.rival)
    assert game.course(course).end == 300


def test_self_study_takes_no_teacher(game):
    game.set_rank(game.wren, "expert")
    course = game.enrol(game.wren, teacher=None, price=0)
    with refused(field="teacher"):
        courses.change_teacher(member=game.referee, course=course, teacher=HESK)


def test_a_new_payer_refunds_the_old_even_after_the_course(game, course):
    game.advance(50)
    courses.change_payer(member=game.referee, course=course, payer=game.odile)
    assert (game.gold(game.wren), game.gold(game.odile)) == (5_000, 4_000)


def test_a_new_payer_must_afford_it_unless_debt_is_allowed(game, course):
    game.pay(game.odile, -4_001)
    with refused(field="payer", naming=["1 gp", "1,000"]):
        courses.change_payer(member=game.referee, course=course, payer=game.odile)
    courses.change_payer(member=game.referee, course=course, payer=game.odile, allow_debt=True)
    assert game.gold(game.odile) == -1


def test_the_payer_does_not_pay_twice(game, course):
    with refused(field="payer"):
        courses.change_payer(member=game.referee, course=course, payer=game.wren)


def test_a_free_course_has_no_payer(game):
    course = game.enrol(game.wren, price=0)
    with refused(field="payer"):
        courses.change_payer(member=game.referee, course=course, payer=game.odile)


def test_a_fee_changes_hands_in_the_order_of_its_days(game, course):
    courses.change_payer(member=game.referee, course=course, payer=game.odile)
    with refused(field="day"):
        courses.change_payer(member=game.referee, course=course, payer=game.wren, day=14)
    courses.change_payer(member=game.referee, course=course, payer=game.wren, day=15)
    assert game.gold(game.odile) == 5_000


@pytest.mark.parametrize("day", [4, 35, 41])
def test_a_change_must_fall_within_the_course(game, course, day):
    game.advance(25)
    with refused(field="day"):
        courses.abandon(member=game.referee, course=course, day=day)


def test_only_this_campaign_s_referee_changes_a_course(game, course):
    for service in (
        courses.pause,
        courses.resume,
        courses.abandon,
        partial(courses.lengthen, days=1),
        partial(courses.change_teacher, teacher=HESK),
        partial(courses.change_payer, payer=game.odile),
    ):
        with refused(Forbidden):
            service(member=game.ann, course=course)
        with refused(Missing):
            service(member=game.stranger, course=course)
