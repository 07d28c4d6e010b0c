import pytest

from skills.rules import Entrant, Visibility
from skills.selectors.secrecy.rolls import RollResult
from tests.factories import GUARD, check


@pytest.mark.parametrize(
    ("visibility", "players"),
    [
        (Visibility.PUBLIC, ["Ann", "Ben"]),
        (Visibility.PRIVATE, ["Ann"]),
        (Visibility.BLIND, ["Ann"]),
        (Visibility.SECRET, []),
    ],
)
def test_a_roll_s_visibility_says_which_players_know_of_it(game, visibility, players):
    game.roll(check(game.wren, visibility=visibility), 3)
    assert [seat.name for seat in (game.ann, game.ben) if game.log(seat, kind="roll")] == players


def test_of_the_referee_s_blind_roll_a_player_has_only_the_name(game):
    (roll,) = game.roll(check(game.wren, chance="4+", visibility=Visibility.BLIND, note="an ambush"), 5)
    assert game.result(roll, game.ann) == RollResult("Wren", Visibility.BLIND, working="rolled blind")
    assert game.result(roll).outcome == "success"
    assert game.log(game.ann, skill="Tracking") == []


def test_of_their_own_blind_roll_a_player_has_the_skill_too(game):
    (roll,) = game.roll(check(game.wren, chance="4+", visibility=Visibility.BLIND), 5, by=game.ann)
    assert game.result(roll, game.ann).text == "Wren, Tracking: rolled blind"


def test_a_hidden_target_leaves_the_dice_and_the_outcome(game):
    near, far = (game.roll(check(game.wren, chance=chance, hide_target=True), 3)[0] for chance in ("4+", "6+"))
    seen = game.result(near, game.ann)
    assert (seen.faces, seen.outcome, seen.marks) == ((3,), "failure", ())
    assert seen == game.result(far, game.ann)
    assert game.result(near) != game.result(far)


def test_against_a_hidden_target_a_win_a_tie_and_a_loss_look_alike(game):
    contest = check(game.wren, against=[GUARD], hide_target=True)
    rolls = [game.roll(contest, theirs, 3)[0] for theirs in (2, 3, 4)]
    assert [game.result(roll).outcome for roll in rolls] == ["success", "tie", "failure"]
    assert len({game.result(roll, game.ann) for roll in rolls}) == 1


@pytest.mark.parametrize(
    ("options", "found"), [({}, True), ({"hide_target": True}, False), ({"visibility": Visibility.BLIND}, False)]
)
def test_filtering_the_log_by_an_opponent_finds_only_contests_that_name_them(game, options, found):
    game.roll(check(game.wren, against=[Entrant(game.odile, "Hide")], **options), 2, 3)
    assert bool(game.log(game.ann, character=game.odile, kind="roll")) == found
