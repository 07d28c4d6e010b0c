import pytest

from campaign import limits
from skills.rules import TeacherChoice
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.training import advancing, courses
from skills.services.training.outlook import preview_advance
from tests.factories import refused


def days_of(game, id, seen_by=None):
    line = game.course(id, seen_by)
    return line.start, line.end


def test_a_project_pauses_for_an_absence_and_is_announced_only_while_it_is_finished(game):
    project = game.project(game.wren, price=100)
    game.record("away", game.wren, day=4, until=7)
    assert (days_of(game, project), game.gold(game.wren)) == ((0, 13), 4_900)
    assert game.advance(13) == "Wren finishes “Research”."
    game.advance(-1)
    assert "Wren finishes “Research”." not in game.log()
    undoing.undo(member=game.referee)
    assert game.log().count("Wren finishes “Research”.") == 1
    game.record("away", game.wren, day=1, until=2)
    assert "Wren finishes “Research”." not in game.log()


def test_a_jump_tells_of_projects_and_ranks_in_the_order_in_which_they_came(game):
    game.project(game.wren)
    game.enrol(game.wren, when_free=True)
    game.project(game.wren, when_free=True)
    research = "Wren finishes “Research”."
    assert game.advance(50) == f"{research} Wren is now skilled in Tracking. {research}"


def test_bookings_slide_when_earlier_things_move(game):
    project = game.project(game.wren)
    course = game.enrol(game.wren, when_free=True)
    assert days_of(game, course) == (10, 40)
    courses.lengthen(member=game.referee, course=project, days=5)
    assert days_of(game, course) == (15, 45)
    game.advance(2)
    courses.abandon(member=game.referee, course=project)
    assert days_of(game, course) == (2, 32)


def test_a_booking_is_refunded_only_before_it_begins_and_an_undo_books_it_again(game):
    course = game.enrol(game.wren, day=5)
    courses.abandon(member=game.referee, course=course)
    with refused():
        courses.abandon(member=game.referee, course=course)
    assert game.gold(game.wren) == 5_000
    undoing.undo(member=game.referee)
    game.advance(6)
    courses.abandon(member=game.referee, course=course)
    assert (game.course(course).state, game.gold(game.wren)) == ("abandoned", 4_000)


def test_a_rewind_voids_a_booking_only_by_going_back_before_it_was_made(game):
    game.advance(5)
    game.enrol(game.wren, day=10)
    game.record("away", game.wren, day=50, until=55)
    game.advance(20)
    game.advance(-20)
    sheet = game.sheet(game.wren)
    assert (len(sheet.bookings), len(sheet.booked_absences), sheet.gold) == (1, 1, 4_000)
    game.advance(-1)
    sheet = game.sheet(game.wren)
    assert (sheet.bookings, sheet.booked_absences, sheet.gold) == ((), (), 5_000)


def test_a_return_on_its_first_day_calls_off_a_booked_absence(game):
    project = game.project(game.wren)
    game.record("away", game.wren, day=4, until=7)
    game.record("back", game.wren, day=4)
    assert (days_of(game, project), game.sheet(game.wren).booked_absences) == ((0, 10), ())
    assert game.log()[-1].endswith("is called off.")


def test_a_busy_pupil_or_teacher_is_refused_with_the_first_day_that_works(game):
    game.project(game.rival, days=12)
    with refused(field="teacher", naming=["day 12"]):
        game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    with refused(field="character", naming=["day 12"]):
        game.project(game.rival)


def test_a_booking_held_up_by_a_hidden_pupil_tells_players_only_that_it_has_not_begun(game):
    game.set_rank(game.odile, "master", "Lore")
    game.enrol(game.rival, skill="Lore", teacher=TeacherChoice(game.odile))
    project = game.project(game.odile, when_free=True)
    assert days_of(game, project) == (30, 40)
    assert (days_of(game, project, game.ben), game.sheet(game.odile, game.ben).status) == ((1, 11), "free")
    game.advance(32)
    assert days_of(game, project, game.ben) == (30, 40)


def test_a_hidden_teacher_s_plans_change_nothing_that_players_see(game):
    game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    game.enrol(game.odile, teacher=TeacherChoice(game.rival), day=12)
    before = roster_of(game.ann).sheets
    game.record("away", game.rival, day=10, until=20)
    assert roster_of(game.ann).sheets == before
    game.advance(10)
    assert game.sheet(game.wren, game.ann).course.pause == "Paused"


def test_a_course_cannot_be_lengthened_past_the_limit(game):
    course = game.enrol(game.wren, days=limits.COURSE_DAYS)
    with refused(field="days", naming=["36,500"]):
        courses.lengthen(member=game.referee, course=course, days=1)


@pytest.mark.parametrize("limit", ["BOOKINGS_EACH", "BOOKINGS"])
def test_bookings_past_a_limit_are_refused(game, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    game.project(game.wren, day=3)
    game.record("away", game.wren, day=20, until=22)
    with refused():
        game.project(game.wren, day=30)
    with refused():
        game.record("away", game.wren, day=30)
    assert game.course(game.project(game.wren, days=1)).state == "running"


def test_a_jump_foretells_the_end_of_a_project_even_when_a_rewind_voids_it(game):
    game.advance(1)
    game.project(game.wren)
    assert advancing.days_to_next_completion(member=game.referee) == 10
    assert preview_advance(member=game.referee, days=10).ranks == [(11, "Wren will finish “Research”.")]
    game.advance(10)
    assert preview_advance(member=game.referee, days=-11).ranks == [(11, "Wren will not have finished “Research”.")]
