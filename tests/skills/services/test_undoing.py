from campaign.calendars import presets as calendars
from campaign.errors import Forbidden, Missing
from campaign.services import campaigns
from skills.rules import TeacherChoice
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.checks import calls
from skills.services.setup.configuring import configure_campaign
from skills.services.training import courses, enrolling, training_requests
from skills.services.writing import rehearsal
from tests.factories import HESK, check, refused


def undo(game, **options):
    return undoing.undo(member=game.referee, **options)


def redo(game, **options):
    return undoing.redo(member=game.referee, **options)


def void(game, words):
    return undoing.void(member=game.referee, entry=game.entry_saying(words))


def restore(game, words):
    return undoing.restore(member=game.referee, entry=game.entry_saying(words))


def test_undo_takes_back_the_whole_of_the_latest_change_and_passes_over_rolls(game):
    game.pay(game.wren, 7)
    game.enrol(game.wren)
    (roll,) = game.roll(check(game.wren), 3)
    undo(game)
    assert (game.sheet(game.wren).course, game.gold(game.wren)) == (None, 5_007)
    assert not game.line(roll).void


def test_undo_and_redo_carry_the_date_and_its_ranks_back_and_forth(game):
    game.enrol(game.wren)
    game.advance(30)
    undo(game)
    assert (game.today, game.rank(game.wren), game.log(kind="rank")) == (0, None, [])
    redo(game)
    assert (game.today, game.log(kind="rank")) == (30, ["Wren is now skilled in Tracking."])


def test_undoing_a_rewind_brings_back_what_it_voided_and_redoing_voids_it_again(game):
    game.advance(5)
    game.pay(game.wren, 7)
    game.advance(-5)
    undo(game)
    assert (game.today, game.gold(game.wren)) == (5, 5_007)
    redo(game)
    assert (game.today, game.gold(game.wren)) == (0, 5_000)


def test_undo_and_redo_move_a_purse_to_paper_and_back(game):
    game.edit(game.wren, gold=None)
    undo(game)
    assert game.gold(game.wren) == 5_000
    redo(game)
    assert game.gold(game.wren) is None


def test_undoing_an_approval_leaves_the_request_waiting_until_it_is_redone(game):
    request = game.ask()
    training_requests.approve(member=game.referee, request=request)
    undo(game)
    assert game.waiting_requests() == [request]
    redo(game)
    assert game.waiting_requests() == []


def test_undoing_what_withdrew_a_rank_strikes_out_the_word_of_its_loss(game):
    game.enrol(game.wren)
    game.advance(30)
    game.record("away", game.wren, day=10)
    undo(game)
    assert game.log(kind="rank") == ["Wren is now skilled in Tracking."]


def test_a_debt_that_was_allowed_can_be_redone(game):
    game.enrol(game.wren, price=5_001, allow_debt=True)
    undo(game)
    redo(game)
    assert game.gold(game.wren) == -1


def test_players_hear_of_an_undo_only_when_it_moves_the_date(game):
    game.advance(1)
    game.pay(game.rival, 7)
    undo(game)
    redo(game)
    assert len(game.lines(game.ann, kind="time")) == 1
    undo(game)
    undo(game)
    assert game.log(game.ann)[-1].startswith("Undone: 1 day passes")


def test_there_must_be_something_to_undo_or_redo(game):
    with refused():
        undo(game)
    with refused():
        redo(game)


def test_a_new_change_ends_the_chance_to_redo(game):
    game.pay(game.wren, 7)
    undo(game)
    game.pay(game.odile, 8)
    with refused():
        redo(game)


def test_undo_acts_only_on_the_change_that_the_referee_saw(game):
    game.pay(game.wren, 7)
    game.pay(game.wren, 20)
    (seen,) = undoing.last_change(member=game.referee)
    undo(game, expected=seen.uid)
    with refused():
        undo(game, expected=seen.uid)
    assert game.gold(game.wren) == 5_007


def test_redo_acts_only_on_the_undo_that_the_referee_saw(game):
    game.pay(game.wren, 7)
    game.pay(game.wren, 20)
    undo(game)
    undo(game)
    seen = undoing.last_undo(member=game.referee)
    redo(game, expected=seen.uid)
    with refused():
        redo(game, expected=seen.uid)
    assert game.gold(game.wren) == 5_007


def test_a_course_is_voided_and_restored_with_its_fee_and_its_pause(game):
    course = game.enrol(game.wren)
    courses.pause(member=game.referee, course=course)
    void(game, "starts training")
    assert (game.gold(game.wren), game.log(kind="training")) == (5_000, [])
    restore(game, "starts training")
    assert (game.gold(game.wren), game.course(course).pause) == (4_000, "Paused")


def test_players_are_not_told_that_a_hidden_character_s_entry_was_voided_or_restored(game):
    game.pay(game.rival, 7)
    before = game.lines(game.ann)
    void(game, "gains 7 gp")
    restore(game, "gains 7 gp")
    assert game.lines(game.ann) == before


def test_restoring_strikes_out_the_voiding_and_can_be_undone_in_its_turn(game):
    game.pay(game.wren, 7)
    void(game, "gains 7 gp")
    restore(game, "gains 7 gp")
    assert game.log(kind="time") == ["Restored: Wren gains 7 gp."]
    undo(game)
    assert game.gold(game.wren) == 5_000


def test_a_restoring_that_is_undone_and_redone_brings_its_fact_back_each_time(game):
    game.pay(game.wren, 100)
    void(game, "gains 100 gp")
    restore(game, "gains 100 gp")
    purses = []
    for step in (undo, redo, undo, undo, redo, redo):
        step(game)
        purses.append(game.gold(game.wren) - 5_000)
    assert purses == [0, 100, 0, 100, 0, 100]


def test_rewinding_past_an_approval_leaves_the_request_waiting(game):
    request = game.ask()
    game.advance(1)
    training_requests.approve(member=game.referee, request=request)
    game.advance(-1)
    assert game.waiting_requests() == [request]
    undo(game)
    assert game.waiting_requests() == []
    redo(game)
    assert game.waiting_requests() == [request]


def test_an_approval_that_stands_again_closes_its_request_whatever_answered_it_in_between(game):
    request = game.ask()
    game.advance(1)
    training_requests.approve(member=game.referee, request=request)
    game.advance(-1)
    training_requests.approve(member=game.referee, request=request)
    undo(game)
    undo(game)
    assert (game.sheet(game.wren).course.start, game.waiting_requests()) == (1, [])


def test_a_new_calendar_is_undone_and_redone_and_the_players_hear_of_both(game):
    old = game.referee.campaign.almanac
    other = next(each.calendar for each in calendars.PRESETS.values() if each.calendar != old.calendar)
    campaigns.set_calendar(member=game.referee, calendar=other, today=9_000)
    new_date = game.referee.campaign.today.text
    foreseen = rehearsal.preview_effects(member=game.referee, act=lambda seat: undoing.undo(member=seat))
    assert foreseen.sentences == (f"The calendar changes, and today will be {old.date(0).full}.",)
    undo(game)
    assert game.referee.campaign.today == old.date(0)
    assert game.log(game.ann)[-1] == f"Undone: The calendar changed, and this day became {new_date}."
    redo(game)
    assert game.referee.campaign.today.text == new_date


def test_a_named_setting_is_undone_as_any_change_of_rules_is(game):
    configure_campaign(member=game.referee, settings={"skilled_price": 600})
    undo(game)
    assert game.course(game.enrol(game.wren)).price == 1_000


def test_a_rank_that_a_later_course_rests_on_is_not_voided(game):
    game.set_rank(game.odile, "expert")
    game.enrol(game.wren, teacher=TeacherChoice(game.odile))
    with refused():
        void(game, "is set to expert")


def test_gold_that_was_later_spent_is_not_voided(game):
    game.pay(game.wren, 7)
    game.pay(game.wren, -5_007)
    with refused(naming=["7 gp"]):
        void(game, "gains 7 gp")


def test_a_lesson_that_was_used_is_not_voided(game):
    enrolling.owe_lesson(member=game.referee, character=game.wren, skill="Tracking", teacher=HESK)
    (lesson,) = roster_of(game.referee).lessons_owed(game.wren)
    game.enrol(game.wren, lesson=lesson.id)
    with refused():
        void(game, "is promised a free course")


def test_a_fee_that_was_refunded_is_not_voided(game):
    courses.change_payer(member=game.referee, course=game.enrol(game.wren), payer=game.odile)
    with refused():
        void(game, "Wren pays")


def test_a_conflict_that_was_there_before_does_not_stand_in_the_way(game):
    game.enrol(game.wren, price=5_001, allow_debt=True)
    game.pay(game.odile, 7)
    void(game, "gains 7 gp")
    assert game.gold(game.odile) == 5_000


def test_a_pause_that_was_resumed_is_not_voided(game):
    course = game.enrol(game.wren)
    courses.pause(member=game.referee, course=course)
    courses.resume(member=game.referee, course=course)
    with refused():
        void(game, "is paused")


def test_a_death_that_was_followed_by_a_raising_is_not_voided(game):
    game.record("dead", game.wren)
    game.record("raised", game.wren)
    with refused():
        void(game, "is dead")


def test_only_a_fact_that_stands_is_voided(game):
    game.pay(game.wren, 7)
    void(game, "gains 7 gp")
    for words in ("gains 7 gp", "enters the campaign"):
        with refused():
            void(game, words)


def test_an_entry_that_stands_is_not_restored(game):
    game.pay(game.wren, 7)
    with refused():
        restore(game, "gains 7 gp")


def test_a_fact_is_restored_only_once_its_day_has_come(game):
    game.advance(5)
    game.pay(game.wren, 7)
    game.advance(-1)
    with refused():
        restore(game, "gains 7 gp")
    game.advance(1)
    restore(game, "gains 7 gp")
    assert game.gold(game.wren) == 5_007


def test_a_pause_is_not_restored_without_its_course(game):
    courses.pause(member=game.referee, course=game.enrol(game.wren))
    void(game, "starts training")
    with refused():
        restore(game, "is paused")


def test_a_course_is_not_restored_on_top_of_another(game):
    game.enrol(game.wren)
    undo(game)
    game.enrol(game.wren, skill="Lore")
    with refused():
        restore(game, "skilled Tracking")


def test_a_withdrawn_call_is_restored(game):
    (call,) = game.call(check(game.wren))
    calls.withdraw_call(member=game.referee, batch=call.batch)
    restore(game, "is asked for")
    assert game.waiting_calls() == ["Wren"]
    assert not game.line(call.uid).void


def test_a_call_on_the_dead_is_not_restored(game):
    game.call(check(game.wren))
    game.record("dead", game.wren)
    with refused():
        restore(game, "is asked for")


def test_a_declined_request_is_restored_unless_another_is_waiting(game):
    request = game.ask()
    training_requests.decline(member=game.referee, request=request)
    another = game.ask(skill="Lore")
    with refused():
        restore(game, "is declined")
    training_requests.decline(member=game.ann, request=another)
    restore(game, "is declined")
    assert game.waiting_requests() == [request]


def test_only_this_campaign_s_referee_takes_things_back(game):
    game.pay(game.wren, 7)
    entry = game.entry_saying("gains 7 gp")
    for service in (undoing.undo, undoing.redo):
        with refused(Forbidden):
            service(member=game.ann)
        with refused():
            service(member=game.stranger)
    for service in (undoing.void, undoing.restore):
        with refused(Forbidden):
            service(member=game.ann, entry=entry)
        with refused(Missing):
            service(member=game.stranger, entry=entry)
