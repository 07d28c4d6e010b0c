import pytest

from campaign.errors import Forbidden
from skills.rules import EventKind, TeacherChoice
from skills.services.training import whereabouts
from tests.factories import check, refused


def test_someone_away_is_back_on_the_day_named(game):
    game.record("away", game.wren, until=10)
    game.advance(9)
    assert game.sheet(game.wren).status == "away"
    game.advance(1)
    assert game.sheet(game.wren).status == "free"


def test_a_journey_holds_up_a_course_until_the_return(game):
    course = game.enrol(game.wren)
    game.record("away", game.wren)
    assert game.course(course).end is None
    game.advance(8)
    game.record("back", game.wren)
    assert game.course(course).end == 38


def test_the_days_that_pupil_and_teacher_are_both_away_are_lost_once(game):
    course = game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    game.record("away", game.wren, until=6)
    game.record("away", game.rival, until=10)
    assert game.course(course).end == 40


@pytest.mark.parametrize("until", [6, 20])
def test_sending_away_someone_who_is_away_changes_their_return(game, until):
    game.record("away", game.wren, until=10)
    game.advance(2)
    game.record("away", game.wren, until=until)
    absence = game.sheet(game.wren).absence
    assert (absence.start, absence.end) == (0, until)


def test_journeys_that_overlap_are_one_absence(game):
    game.advance(5)
    game.record("away", game.wren, until=20)
    game.record("away", game.wren, day=0, until=10)
    absence = game.sheet(game.wren).absence
    assert (absence.start, absence.end) == (0, 20)


def test_a_backdated_journey_gives_news_of_the_rank_that_it_takes(game):
    game.enrol(game.wren)
    game.advance(30)
    assert game.record("away", game.wren, day=10, until=11) == "Wren’s skilled rank in Tracking is withdrawn."


def test_a_backdated_journey_cannot_undermine_a_later_course(game):
    game.enrol(game.wren)
    game.advance(30)
    game.enrol(game.wren)
    with refused():
        game.record("away", game.wren, day=10, until=11)


def test_the_raised_take_up_their_course_where_they_left_it(game):
    course = game.enrol(game.wren)
    game.record("dead", game.wren)
    game.advance(7)
    game.record("raised", game.wren)
    assert game.course(course).end == 37


def test_someone_who_dies_while_away_is_dead(game):
    game.record("away", game.wren)
    game.record("dead", game.wren)
    assert game.sheet(game.wren).status == "dead"


def test_nothing_waits_on_someone_who_has_died(game):
    game.ask()
    game.call(check(game.wren, game.odile))
    game.record("away", game.odile)
    game.record("dead", game.wren)
    assert (game.waiting_calls(), game.waiting_requests()) == (["Odile"], [])


def test_a_character_named_twice_is_recorded_once(game):
    game.record("retired", game.wren, game.odile, game.wren)
    assert game.log()[-3:] == ["Vesper enters the campaign.", "Wren retires.", "Odile retires."]


@pytest.mark.parametrize(
    ("status", "details"),
    [
        ("back", {}),
        ("raised", {}),
        ("dead", {"until": 5}),
        ("away", {"until": 0}),
        ("dead", {"day": 1}),
    ],
)
def test_a_change_of_whereabouts_must_make_sense(game, status, details):
    with refused():
        game.record(status, game.wren, **details)


def test_one_refusal_leaves_the_whole_group_as_it_was(game):
    game.record("dead", game.odile)
    with refused(field="day"):
        game.record("dead", game.wren, game.odile)
    assert game.sheet(game.wren).in_play


def test_someone_must_be_chosen(game):
    with refused(field="characters"):
        game.record("away")


def test_only_a_referee_says_where_a_character_is(game):
    with refused(Forbidden):
        whereabouts.record(member=game.ann, characters=[game.wren], status=EventKind.AWAY)
