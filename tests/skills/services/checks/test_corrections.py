from functools import partial

import pytest

from campaign.errors import Forbidden, Missing
from skills.rules import Entrant, Outcome, Visibility
from skills.services.checks import corrections
from tests.factories import GUARD, HOUND, check, dice, refused

overrule_as_success = partial(corrections.overrule, outcome=Outcome.SUCCESS)
OF_A_STANDING_ROLL = [overrule_as_success, corrections.void, corrections.reveal, corrections.reroll_tie]


@pytest.fixture
def failure(game):
    return game.roll(check(game.wren, chance="4+"), 3)[0]


@pytest.fixture
def tie(game):
    return game.roll(check(game.wren, against=[GUARD]), 3, 3)[0]


def test_overruling_changes_the_outcome_and_keeps_the_dice(game, failure):
    overrule_as_success(member=game.referee, roll=failure)
    result = game.result(failure)
    assert (result.outcome, result.faces) == ("success", (3,))
    assert result.corrections == ("Overruled as a success; it was a failure",)
    assert game.log(game.ben)[-1] == "Wren’s Tracking roll is overruled as a success."


def test_a_tie_is_awarded(game, tie):
    overrule_as_success(member=game.referee, roll=tie)
    assert game.log()[-1] == "Wren’s Tracking roll is awarded as a success."


@pytest.mark.parametrize("outcome", [Outcome.FAILURE, Outcome.TIE])
def test_a_roll_is_not_overruled_as_what_it_is_or_as_a_tie(game, failure, outcome):
    with refused(field="outcome"):
        corrections.overrule(member=game.referee, roll=failure, outcome=outcome)


@pytest.mark.parametrize("correct", [overrule_as_success, corrections.void])
def test_a_player_learns_nothing_of_a_correction_to_a_blind_roll(game, correct):
    (roll,) = game.roll(check(game.wren, chance="4+", visibility=Visibility.BLIND), 3)
    before = game.lines(game.ann)
    correct(member=game.referee, roll=roll)
    assert game.lines(game.ann) == before


def test_a_player_learns_nothing_of_a_ruling_on_a_contest_with_a_hidden_target(game):
    (roll,) = game.roll(check(game.wren, against=[GUARD], hide_target=True), 3, 3)
    before = game.lines(game.ann)
    overrule_as_success(member=game.referee, roll=roll)
    assert game.lines(game.ann) == before


def test_a_player_learns_nothing_when_a_blind_roll_is_restored(game):
    (roll,) = game.roll(check(game.wren, visibility=Visibility.BLIND), 3)
    before = game.lines(game.ann)
    corrections.void(member=game.referee, roll=roll)
    corrections.restore(member=game.referee, roll=roll)
    assert game.lines(game.ann) == before


def test_a_throw_is_voided_and_restored_against_every_opponent(game):
    rolls = game.roll(check(game.wren, game.odile, against=[GUARD, HOUND]), 2, 4, 3, 5)
    corrections.void(member=game.referee, roll=rolls[0])
    assert [game.line(roll).void for roll in rolls] == [True, True, False, False]
    corrections.restore(member=game.referee, roll=rolls[1])
    assert not any(game.line(roll).void for roll in rolls)


def test_voiding_the_secret_part_of_a_throw_leaves_the_part_that_players_saw(game):
    seen, secret = game.roll(check(game.wren, against=[GUARD, Entrant(game.rival, "Hide")]), 2, 4, 3)
    corrections.void(member=game.referee, roll=secret)
    assert game.line(secret).void
    assert not game.line(seen).void


def test_a_roll_that_stands_cannot_be_restored(game, failure):
    with refused():
        corrections.restore(member=game.referee, roll=failure)


def test_a_void_roll_takes_no_other_correction(game, tie):
    corrections.void(member=game.referee, roll=tie)
    for correct in OF_A_STANDING_ROLL:
        with refused():
            correct(member=game.referee, roll=tie)


def test_revealing_shows_the_whole_roll_to_the_whole_table(game):
    (roll,) = game.roll(check(game.wren, chance="4+", visibility=Visibility.BLIND, hide_target=True), 3)
    corrections.reveal(member=game.referee, roll=roll)
    assert game.result(roll, game.ben) == game.result(roll)
    assert game.log(game.ben)[-1].startswith("Revealed: Wren, Tracking")


def test_revealing_a_hidden_character_s_roll_gives_their_name_and_not_their_sheet(game):
    (roll,) = game.roll(check(game.rival), 3)
    corrections.reveal(member=game.referee, roll=roll)
    assert game.result(roll, game.ben).name == "Vesper"
    assert game.line(roll, game.ben).character == ""


def test_an_open_roll_has_nothing_to_reveal(game, failure):
    with refused():
        corrections.reveal(member=game.referee, roll=failure)


def test_a_tie_is_rolled_again_by_both_sides(game, tie):
    (rematch,) = corrections.reroll_tie(member=game.referee, roll=tie, thrower=dice(2, 5))
    assert game.result(rematch.uid, game.ben).outcome == "success"
    assert "rerolled" in game.result(tie).marks


@pytest.mark.parametrize("veil", [{"hide_target": True}, {"visibility": Visibility.BLIND}])
def test_players_who_could_not_see_a_tie_do_not_see_it_rolled_again(game, veil):
    (tie,) = game.roll(check(game.wren, against=[GUARD], **veil), 3, 3)
    before = game.lines(game.ann)
    corrections.reroll_tie(member=game.referee, roll=tie, thrower=dice(2, 5))
    assert game.lines(game.ann) == before


def test_only_a_tie_is_rolled_again(game, failure):
    with refused():
        corrections.reroll_tie(member=game.referee, roll=failure)


def test_a_tie_that_was_rolled_again_is_settled(game, tie):
    corrections.reroll_tie(member=game.referee, roll=tie)
    with refused():
        corrections.reroll_tie(member=game.referee, roll=tie)
    with refused():
        overrule_as_success(member=game.referee, roll=tie)


def test_only_this_campaign_s_referee_corrects_a_roll(game, tie):
    for correct in [*OF_A_STANDING_ROLL, corrections.restore]:
        with refused(Forbidden):
            correct(member=game.ann, roll=tie)
        with refused(Missing):
            correct(member=game.stranger, roll=tie)
