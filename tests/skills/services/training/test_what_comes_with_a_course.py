"""The teachers and the skills that a course brings with it, and what it does to the bookings around it."""

import pytest

from campaign.errors import Missing
from skills.models import KnownTeacher, Skill
from skills.rules import TeacherChoice, quote_course
from skills.selectors import plans, prompts
from skills.selectors.campaign_rules import rules_file
from skills.selectors.catalogue import find_row
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.setup import catalogue, changing_rules
from skills.services.training import courses, training_requests
from skills.services.writing.rehearsal import preview_effects
from tests.factories import enrolment, refused


def teachers(game, seat=None):
    roster = roster_of(seat or game.referee)
    known = plans.known_teachers(seat or game.referee)
    return {(each.name, roster.skills[each.skill].name): roster.rules.rank_name(each.rank) for each in known}


def list_teacher(game, skill="Tracking", rank="expert", **more):
    changes = {"name": "Hesk", "skill": skill, "rank": rank, **more}
    catalogue.save(member=game.referee, model=KnownTeacher, changes=changes)


def skill_names(game):
    return [skill.name for skill in roster_of(game.referee).skills.values()]


def test_an_undone_course_leaves_neither_its_teacher_nor_its_skill_and_a_redo_brings_both_back(game):
    list_teacher(game, "Lore")
    before = teachers(game), rules_file(game.referee)
    game.enrol(game.wren, skill="Dowsing")
    game.advance(30)
    after = teachers(game), rules_file(game.referee)
    assert after[0] == {("Hesk", "Dowsing"): "master", ("Hesk", "Lore"): "expert"}
    for step, state in ((undoing.undo, before), (undoing.redo, after)):
        step(member=game.referee)
        step(member=game.referee)
        assert (teachers(game), rules_file(game.referee)) == state
    assert game.rank(game.wren, "Dowsing") == "skilled"


def test_they_stay_while_any_other_course_names_them(game):
    game.enrol(game.wren, skill="Dowsing")
    game.enrol(game.odile, skill="Dowsing", teacher=TeacherChoice(name="Hesk", rank="expert"))
    undoing.void(member=game.referee, entry=game.entry_saying("Wren starts"))
    assert teachers(game, game.ann) == {("Hesk", "Dowsing"): "expert"}


def test_they_stay_once_the_referee_has_edited_them(game):
    game.enrol(game.wren, skill="Dowsing")
    catalogue.save(member=game.referee, model=KnownTeacher, id=game.id_of(KnownTeacher, "Hesk"), changes={})
    undoing.undo(member=game.referee)
    assert teachers(game) == {("Hesk", "Dowsing"): "master"}


@pytest.mark.parametrize("way", ["add", "rename", "rules file"])
def test_a_skill_that_has_gone_out_of_use_can_be_listed_and_its_course_restored(game, way):
    game.enrol(game.wren, skill="Dowsing")
    gone = game.id_of(Skill, "Dowsing")
    undoing.undo(member=game.referee)
    with refused(Missing):
        find_row(game.referee, Skill, gone)
    file = rules_file(game.referee)
    changing_rules.upload_rules(member=game.referee, file=file)
    if way == "rules file":
        changing_rules.upload_rules(member=game.referee, file=file | {"skills": [*file["skills"], {"name": "dowsing"}]})
    else:
        id = game.id_of(Skill, "Lore") if way == "rename" else ""
        catalogue.save(member=game.referee, model=Skill, id=id, changes={"name": "dowsing"})
    assert skill_names(game).count("dowsing") == 1
    undoing.restore(member=game.referee, entry=game.entry_saying("Wren starts"))
    assert game.sheet(game.wren).course.title == "dowsing"


def test_a_course_does_not_promote_a_listed_teacher(game):
    list_teacher(game)
    game.enrol(game.wren)
    assert teachers(game) == {("Hesk", "Tracking"): "expert"}


def test_a_player_cannot_ask_for_more_than_a_teacher_they_know_can_teach(game):
    list_teacher(game)
    with refused(field="teacher"):
        game.ask(rank="expert")


def test_a_request_s_card_shows_a_claim_and_the_recorded_rank_holds(game):
    list_teacher(game, listed=False)
    request = game.ask()
    (card,) = prompts.waiting_requests(game.referee)
    assert card.remarks == ("The request calls Hesk master. The rank on record, expert, is the one that counts.",)
    assert prompts.waiting_requests(game.ann)[0].remarks == ()
    course = training_requests.approve(member=game.referee, request=request)
    assert (game.course(course).teacher.rank, teachers(game)) == (2, {("Hesk", "Tracking"): "expert"})


def test_a_request_s_card_warns_of_a_teacher_known_only_in_another_skill(game):
    list_teacher(game, "Lore")
    game.ask()
    (card,) = prompts.waiting_requests(game.referee)
    assert card.remarks == ("Hesk is known to teach Lore, not Tracking, and is taken to be master in it.",)


@pytest.mark.parametrize("feaster", ["pupil", "teacher"])
def test_a_quote_names_the_bookings_that_move_and_the_first_day_that_moves_none(game, feaster):
    game.set_rank(game.odile, "expert")
    who = game.wren if feaster == "pupil" else game.odile
    feast = game.project(who, name="Feast", days=2, day=3)
    hunt = game.project(who, name="Hunt", days=5, day=20)
    fair = game.project(who, name="Fair", days=1, day=55)
    terms = {"teacher": TeacherChoice(game.odile), "when_free": True}
    quoted = quote_course(roster_of(game.referee), enrolment(game.wren, **terms))
    assert [(move.was.course.id, move.start) for move in quoted.moves] == [(feast, 30), (hunt, 32)]
    assert quoted.clear_day == 25
    course = game.enrol(game.wren, day=quoted.clear_day, **terms)
    assert [game.course(each).start for each in (feast, hunt, course, fair)] == [3, 20, 25, 55]


@pytest.mark.parametrize("when_free", [False, True])
def test_a_project_runs_in_a_pause_and_the_course_resumes_after_it(game, when_free):
    course = game.enrol(game.wren)
    game.advance(10)
    courses.pause(member=game.referee, course=course)
    project = game.project(game.wren, days=2, when_free=when_free)
    sheet = game.sheet(game.wren, game.ann)
    assert (sheet.status, sheet.project.end, sheet.course.pause) == ("working", 12, "Paused")
    game.advance(1)
    with refused():
        courses.resume(member=game.referee, course=course)
    with refused():
        undoing.void(member=game.referee, entry=game.entry_saying("is paused"))
    game.advance(1)
    courses.resume(member=game.referee, course=course)
    assert (game.course(project).state, game.course(course).end) == ("finished", 32)


def test_no_second_course_begins_in_a_pause(game):
    courses.pause(member=game.referee, course=game.enrol(game.wren))
    with refused(field="character"):
        game.enrol(game.wren, skill="Lore")


@pytest.mark.parametrize("comes_back", [10, 11])
def test_a_return_ends_the_whole_of_a_journey_that_was_extended(game, comes_back):
    game.record("away", game.wren, day=10, until=15)
    game.record("away", game.wren, day=12, until=20)
    game.record("back", game.wren, day=comes_back)
    party = roster_of(game.referee).party
    assert [day for day in range(30) if party.absence(game.wren, day)] == list(range(10, comes_back))


def test_cancelling_a_booking_says_what_it_strands_and_can_cancel_that_too(game):
    first = game.enrol(game.wren, day=5)
    second = game.enrol(game.wren, when_free=True)
    effects = preview_effects(member=game.referee, act=lambda seat: courses.abandon(member=seat, course=first))
    stranded = "Wren’s course to expert Tracking cannot begin without the rank before it. It stays booked and paid for."
    assert stranded in effects.sentences
    courses.abandon(member=game.referee, course=first, cancel_stranded=True)
    assert (game.course(second).state, game.gold(game.wren)) == ("cancelled", 5_000)
    undoing.undo(member=game.referee)
    assert (game.course(second).start, game.gold(game.wren)) == (35, 1_000)
