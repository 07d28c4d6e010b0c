import pytest

from campaign.errors import Forbidden
from skills.rules import Outcome, Visibility
from skills.services.checks import amendments, calls, corrections
from skills.services.checks.amendments import Amendment
from tests.factories import GUARD, HOUND, check, dice, refused


def amend(game, roll, **changes):
    amendments.amend(member=game.referee, roll=roll, amendment=Amendment(**changes))


def outcomes(game, rolls):
    return [game.result(roll).outcome for roll in rolls]


@pytest.fixture
def near_miss(game):
    return game.roll(check(game.wren, chance="4+"), 3)[0]


@pytest.fixture
def four_ties(game):
    """Wren against the guard and the hound, then Odile against each."""
    return game.roll(check(game.wren, game.odile, against=[GUARD, HOUND]), 3, 3, 3, 3)


def test_the_same_dice_are_judged_again_with_a_new_modifier(game, near_miss):
    amend(game, near_miss, modifier=1, reason="mud")
    result = game.result(near_miss)
    assert (result.faces, result.total, result.outcome) == ((3,), 4, "success")
    assert "to +1 mud), and is a success" in game.log(game.ben)[-1]


def test_adding_moves_the_modifier_from_where_it_stands(game, near_miss):
    amend(game, near_miss, modifier=2)
    amend(game, near_miss, add=-1)
    assert game.result(near_miss).total == 4


def test_a_new_chance_is_judged_by_the_same_dice(game, near_miss):
    amend(game, near_miss, chance="3+")
    assert game.result(near_miss).outcome == "success"


def test_a_lowered_bonus_stays_lowered_until_it_is_given_in_full(game):
    (roll,) = game.roll(check(game.wren, skill="Hide", chance="50%", bonus=0), 60)
    amend(game, roll, chance="55%")
    assert game.result(roll).outcome == "failure"
    amend(game, roll, full_bonus=True)
    assert game.result(roll).outcome == "success"


def test_a_ruling_stands_through_an_amendment(game, near_miss):
    corrections.overrule(member=game.referee, roll=near_miss, outcome=Outcome.SUCCESS)
    amend(game, near_miss, add=-1)
    assert game.result(near_miss).outcome == "success"


def test_the_roller_s_modifier_holds_against_each_opponent(game, four_ties):
    amend(game, four_ties[0], add=1)
    assert outcomes(game, four_ties) == ["success", "success", "tie", "tie"]


def test_an_opponent_s_modifier_holds_for_all_who_met_them(game, four_ties):
    amend(game, four_ties[1], opponent_modifier=1)
    assert outcomes(game, four_ties) == ["tie", "failure", "tie", "failure"]


def test_an_amendment_passes_over_rolls_that_are_void(game, four_ties):
    corrections.void(member=game.referee, roll=four_ties[2])
    amend(game, four_ties[0], opponent_modifier=1)
    assert outcomes(game, four_ties) == ["failure", "tie", "tie", "tie"]


def test_an_opponent_s_modifier_holds_for_those_yet_to_answer(game):
    wren_s, odile_s = game.call(check(game.wren, game.odile, against=[GUARD]), 3)
    (first,) = calls.answer_call(member=game.ann, call=wren_s.uid, thrower=dice(3))
    amend(game, first.uid, opponent_modifier=1)
    (second,) = calls.answer_call(member=game.ben, call=odile_s.uid, thrower=dice(3))
    assert game.result(second.uid).outcome == "failure"


@pytest.mark.parametrize("hide_target", [False, True])
def test_a_player_yet_to_answer_hears_of_the_opponent_s_modifier_only_if_they_see_the_odds(game, hide_target):
    private = check(game.wren, game.odile, against=[GUARD], visibility=Visibility.PRIVATE, hide_target=hide_target)
    wren_s, _ = game.call(private, 3)
    (roll,) = calls.answer_call(member=game.ann, call=wren_s.uid, thrower=dice(3))
    before = game.ben.revision
    amend(game, roll.uid, opponent_modifier=1)
    assert (game.ben.revision == before) == hide_target


def test_players_are_not_told_the_new_value_of_a_hidden_target(game):
    (roll,) = game.roll(check(game.wren, chance="5+", hide_target=True), 3)
    amend(game, roll, chance="2+")
    assert game.log(game.ann)[-1] == "Wren’s Tracking roll is amended, and is a success."
    assert game.result(roll, game.ann).corrections == ()


def test_players_are_not_told_of_an_amendment_to_a_blind_roll(game):
    (roll,) = game.roll(check(game.wren, chance="4+", visibility=Visibility.BLIND), 3)
    before = game.lines(game.ann)
    amend(game, roll, add=1)
    assert game.lines(game.ann) == before


def test_only_a_referee_amends(game, near_miss):
    with refused(Forbidden):
        amendments.amend(member=game.ann, roll=near_miss, amendment=Amendment(add=1))


@pytest.mark.parametrize(
    "changes",
    [
        {"modifier": 0},
        {"chance": "50%"},
        {"add": 101},
    ],
)
def test_an_amendment_must_change_something_that_these_dice_can_bear(game, near_miss, changes):
    with refused():
        amend(game, near_miss, **changes)


def test_a_contest_takes_no_chance(game, four_ties):
    with refused(field="chance"):
        amend(game, four_ties[0], chance="4+")


def test_a_void_roll_is_not_amended(game, near_miss):
    corrections.void(member=game.referee, roll=near_miss)
    with refused():
        amend(game, near_miss, add=1)


def test_a_tie_that_was_rolled_again_is_not_amended(game, four_ties):
    corrections.reroll_tie(member=game.referee, roll=four_ties[0])
    with refused():
        amend(game, four_ties[0], add=1)
