"""A tie is settled only for as long as the roll that settled it stands."""

import pytest

from skills.rules import Outcome
from skills.services.checks import corrections
from tests.factories import GUARD, check, dice, refused


def reroll(game, tie):
    (entry,) = corrections.reroll_tie(member=game.referee, roll=tie, thrower=dice(1, 6))
    return entry.uid


@pytest.fixture
def tie(game):
    (roll,) = game.roll(check(game.wren, against=[GUARD]), 3, 3)
    return roll


def test_voiding_the_reroll_opens_the_tie_and_restoring_it_closes_the_tie(game, tie):
    rematch = reroll(game, tie)
    corrections.void(member=game.referee, roll=rematch)
    assert game.result(tie).open_tie and game.result(tie, game.ann).marks == ()
    corrections.restore(member=game.referee, roll=rematch)
    assert not game.result(tie).open_tie and game.result(tie, game.ann).marks == ("rerolled",)


@pytest.mark.parametrize("by_a_ruling", [True, False])
def test_a_void_reroll_is_not_restored_once_the_tie_is_settled_another_way(game, tie, by_a_ruling):
    rematch = reroll(game, tie)
    corrections.void(member=game.referee, roll=rematch)
    if by_a_ruling:
        corrections.overrule(member=game.referee, roll=tie, outcome=Outcome.SUCCESS)
    else:
        reroll(game, tie)
    with refused():
        corrections.restore(member=game.referee, roll=rematch)
    assert game.line(rematch).void and not game.result(tie).open_tie
