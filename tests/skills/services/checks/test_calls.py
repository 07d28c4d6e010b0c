from campaign.errors import Forbidden, Missing
from skills.rules import Entrant, Visibility
from skills.selectors import prompts
from skills.services.checks import calls
from tests.factories import GUARD, check, dice, refused


def answer(member, call, *faces, **options):
    return [entry.uid for entry in calls.answer_call(member=member, call=call.uid, thrower=dice(*faces), **options)]


def test_a_call_asks_each_player_only_for_their_own_roll(game):
    game.call(check(game.wren, game.odile))
    assert game.waiting_calls() == ["Wren", "Odile"]
    assert [prompt.name for prompt in prompts.waiting_calls(game.ann)] == ["Wren"]


def test_an_answer_is_judged_as_it_was_called_and_closes_only_its_own_part(game):
    wren_s, _ = game.call(check(game.wren, game.odile, chance="5+", note="in the mud"))
    (roll,) = answer(game.ann, wren_s, 4)
    assert game.result(roll).outcome == "failure"
    assert game.result(roll).note == "in the mud"
    assert game.waiting_calls() == ["Odile"]


def test_everyone_meets_the_throw_that_the_opponent_made_at_the_call(game):
    wren_s, odile_s = game.call(check(game.wren, game.odile, against=[GUARD]), 4)
    rolls = answer(game.ann, wren_s, 5) + answer(game.ben, odile_s, faces=(3,))
    assert [game.result(roll).their_faces for roll in rolls] == [(4,), (4,)]
    assert [game.result(roll).outcome for roll in rolls] == ["success", "failure"]


def test_a_player_called_against_a_hidden_character_sees_only_their_own_total(game):
    (call,) = game.call(check(game.wren, against=[Entrant(game.rival, "Tracking")]), 9)
    answer(game.ann, call, 4)
    (seen,) = [line.result for line in game.lines(game.ann) if line.result]
    assert (seen.total, seen.outcome, seen.their_faces) == (4, None, ())
    assert game.lines()[-1].result.outcome == "failure"


def test_a_call_on_a_hidden_character_stays_secret_after_they_are_revealed(game):
    game.call(check(game.rival))
    game.edit(game.rival, hidden=False)
    assert game.log(game.ann, kind="roll") == []


def test_the_referee_rolls_for_those_who_have_not_answered(game):
    wren_s, _ = game.call(check(game.wren, game.odile))
    answer(game.ann, wren_s, 4)
    rolled = calls.roll_the_rest(member=game.referee, batch=wren_s.batch, thrower=dice(2))
    assert [game.result(entry.uid).name for entry in rolled] == ["Odile"]
    assert game.waiting_calls() == []


def test_withdrawing_a_call_leaves_its_answers_and_other_calls(game):
    wren_s, odile_s = game.call(check(game.wren, game.odile))
    game.call(check(game.rival))
    (roll,) = answer(game.ann, wren_s, 4)
    calls.withdraw_call(member=game.referee, batch=wren_s.batch)
    assert game.waiting_calls() == ["Vesper"]
    assert game.line(odile_s.uid).void
    assert not game.line(roll).void


def test_only_a_referee_calls_rolls_for_the_rest_or_withdraws(game):
    (call,) = game.call(check(game.wren))
    with refused(Forbidden):
        calls.call_for_check(member=game.ann, request=check(game.wren))
    with refused(Forbidden):
        calls.roll_the_rest(member=game.ann, batch=call.batch)
    with refused(Forbidden):
        calls.withdraw_call(member=game.ann, batch=call.batch)


def test_a_call_cannot_be_secret(game):
    with refused(field="visibility"):
        game.call(check(game.wren, visibility=Visibility.SECRET))


def test_a_call_takes_no_dice(game):
    with refused(field="faces"):
        game.call(check(game.wren, faces=(3,)))


def test_a_call_that_names_the_dead_asks_nobody(game):
    game.record("dead", game.odile)
    with refused(field="character"):
        game.call(check(game.wren, game.odile))
    assert game.waiting_calls() == []


def test_a_player_cannot_answer_for_another(game):
    (call,) = game.call(check(game.wren))
    with refused(Forbidden, field="character"):
        answer(game.ben, call, 3)


def test_to_another_player_a_private_call_does_not_exist(game):
    (call,) = game.call(check(game.wren, visibility=Visibility.PRIVATE))
    with refused(Missing):
        answer(game.ben, call, 3)


def test_a_call_is_answered_once(game):
    (call,) = game.call(check(game.wren))
    answer(game.ann, call, 3)
    with refused():
        answer(game.ann, call, 6)
    with refused():
        calls.roll_the_rest(member=game.referee, batch=call.batch)


def test_only_a_referee_types_the_dice_of_a_blind_call(game):
    (call,) = game.call(check(game.wren, visibility=Visibility.BLIND))
    with refused(Forbidden, field="faces"):
        answer(game.ann, call, faces=(6,))
    (roll,) = answer(game.referee, call, faces=(2,))
    assert game.result(roll).faces == (2,)


def test_a_stranger_cannot_withdraw_a_call(game):
    (call,) = game.call(check(game.wren))
    with refused():
        calls.withdraw_call(member=game.stranger, batch=call.batch)
