import pytest

from campaign.errors import Forbidden, Missing
from skills.models import KnownTeacher
from skills.rules import TeacherChoice, quote_course
from skills.selectors.parties import roster_of
from skills.services.training import courses, enrolling
from tests.factories import HESK, enrolment, refused


def owe_lesson(game, teacher=HESK):
    enrolling.owe_lesson(member=game.referee, character=game.wren, skill="Tracking", teacher=teacher)
    return roster_of(game.referee).lessons_owed(game.wren)[-1].id


def known_teachers(game):
    return [(teacher.name, teacher.listed) for teacher in roster_of(game.referee).party.teachers]


def test_a_course_is_for_the_next_rank_and_is_paid_for_at_once(game):
    course = game.course(game.enrol(game.wren))
    assert (course.rank_name, course.start, course.end) == ("skilled", 0, 30)
    assert game.gold(game.wren) == 4_000
    assert game.log(game.ben)[-2:] == [
        "Wren starts training to skilled Tracking with Hesk, for 30 days.",
        "Wren pays 1,000 gp for training in Tracking.",
    ]


def test_a_course_of_two_ranks_takes_the_price_and_the_days_of_both(game):
    course = game.course(game.enrol(game.wren, rank="expert"))
    assert course.gains == (("skilled", 30), ("expert", 120))
    assert course.price == 4_000


def test_the_referee_can_set_the_price_the_days_and_the_payer(game):
    course = game.enrol(game.wren, price=250, days=45, payer=game.odile)
    assert game.course(course).end == 45
    assert (game.gold(game.wren), game.gold(game.odile)) == (5_000, 4_750)


@pytest.mark.parametrize(("price", "days"), [(900, 30), (1_000, 31)])
def test_a_course_begins_only_on_the_terms_that_the_referee_saw(game, price, days):
    with refused(naming=["1,000 gp", "30 days"]):
        enrolling.enrol(member=game.referee, enrolment=enrolment(game.wren), shown=enrolling.ShownTerms(price, days))


def test_a_backdated_course_may_be_over_already(game):
    game.advance(30)
    game.enrol(game.wren, day=0)
    assert game.rank(game.wren) == "skilled"


def test_a_pupil_may_spend_their_last_coin_and_no_more_unless_debt_is_allowed(game):
    game.enrol(game.odile, price=5_000)
    with refused(field="price", naming=["1 gp", "5,001"]):
        game.enrol(game.wren, price=5_001)
    game.enrol(game.wren, price=5_001, allow_debt=True)
    assert (game.gold(game.odile), game.gold(game.wren)) == (0, -1)


def test_a_backdated_fee_cannot_use_gold_that_came_later(game):
    game.advance(5)
    game.pay(game.wren, 1_000)
    with refused(naming=["1,000 gp"]):
        game.enrol(game.wren, price=6_000, day=0)


def test_a_teacher_with_a_sheet_is_busy_teaching(game):
    game.set_rank(game.odile, "expert")
    game.enrol(game.wren, teacher=TeacherChoice(game.odile))
    assert game.sheet(game.odile).status == "teaching"
    with refused(field="character"):
        game.enrol(game.odile, skill="Lore")


def test_a_teacher_who_is_training_can_teach_only_while_that_is_paused(game):
    own = game.enrol(game.rival, skill="Lore")
    with refused(field="teacher"):
        game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    courses.pause(member=game.referee, course=own)
    assert game.course(game.enrol(game.wren, teacher=TeacherChoice(game.rival))).end == 30


def test_a_pupil_is_free_for_another_course_on_the_day_that_one_ends(game):
    game.enrol(game.wren)
    game.advance(29)
    with refused(field="character"):
        game.enrol(game.wren, skill="Lore")
    game.advance(1)
    assert game.course(game.enrol(game.wren, skill="Lore")).end == 60


def test_a_quote_for_a_busy_pupil_begins_on_the_first_free_day(game):
    game.enrol(game.wren)
    game.advance(29)
    quote = quote_course(roster_of(game.referee), enrolment(game.wren, skill="Lore"))
    assert (quote.later_start, quote.end) == (30, 60)


def test_a_backdated_course_must_end_by_the_start_of_the_next(game):
    game.advance(30)
    game.enrol(game.wren)
    with refused():
        game.enrol(game.wren, skill="Lore", day=1)
    assert game.course(game.enrol(game.wren, skill="Lore", day=0)).end == 30


@pytest.mark.parametrize(
    "terms",
    [
        {"teacher": None},
        {"teacher": TeacherChoice(name="Hesk", rank="skilled")},
        {"teacher": TeacherChoice(name="Hesk")},
        {"skill": "Hide", "rank": "skilled"},
        {"days": 29},
        {"day": 10_000_001},
        {"day": -1},
        {"lesson": "unheard"},
    ],
)
def test_terms_that_the_rules_forbid_are_refused(game, terms):
    with refused():
        game.enrol(game.wren, **terms)


def test_nobody_teaches_themselves(game):
    with refused(field="teacher"):
        game.enrol(game.wren, teacher=TeacherChoice(game.wren))


def test_the_dead_neither_train_nor_teach(game):
    game.record("dead", game.rival)
    with refused(field="character"):
        game.enrol(game.rival, skill="Lore")
    with refused(field="teacher"):
        game.enrol(game.wren, teacher=TeacherChoice(game.rival))


def test_a_named_teacher_is_remembered_once_and_listed_only_after_teaching_in_the_open(game):
    game.enrol(game.add("Shade", hidden=True))
    assert known_teachers(game) == [("Hesk", False)]
    game.enrol(game.wren)
    game.enrol(game.add("Spectre", hidden=True))
    assert known_teachers(game) == [("Hesk", True)]


def test_a_teacher_is_remembered_at_the_highest_rank_they_were_given(game):
    game.enrol(game.wren)
    as_a_master = KnownTeacher.objects.get().rank
    game.enrol(game.odile, teacher=TeacherChoice(name="hesk", rank="expert"))
    assert KnownTeacher.objects.get().rank == as_a_master


def test_a_lesson_owed_brings_its_teacher_and_one_free_course(game):
    lesson = owe_lesson(game)
    course = game.course(game.enrol(game.wren, teacher=None, lesson=lesson))
    assert (course.teacher.name, course.price) == ("Hesk", 0)
    game.advance(30)
    with refused(field="lesson"):
        game.enrol(game.wren, lesson=lesson)


def test_a_lesson_is_good_only_for_its_skill_and_from_its_day(game):
    game.advance(1)
    lesson = owe_lesson(game)
    with refused(field="lesson"):
        game.enrol(game.wren, skill="Lore", lesson=lesson)
    with refused(field="lesson"):
        game.enrol(game.wren, lesson=lesson, day=0)


def test_players_are_not_told_which_hidden_character_owes_a_lesson(game):
    owe_lesson(game, TeacherChoice(game.rival))
    assert game.log(game.ann)[-1] == "Wren is promised a free course in Tracking by a teacher."


def test_only_this_campaign_s_referee_enrols_or_promises_a_lesson(game):
    with refused(Forbidden):
        enrolling.enrol(member=game.ann, enrolment=enrolment(game.wren))
    with refused(Forbidden):
        enrolling.owe_lesson(member=game.ann, character=game.wren, skill="Lore", teacher=HESK)
    with refused(Missing, field="character"):
        enrolling.enrol(member=game.stranger, enrolment=enrolment(game.wren))
