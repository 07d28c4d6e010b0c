import pytest

from skills.rules import Entrant, Outcome
from skills.services.checks import corrections
from tests.factories import GUARD, HOUND, check


def overrule_the_last(game, opponents, **options):
    """Wren loses to each opponent, and the referee rules that she beat the last."""
    their_faces = [3] * len(opponents)
    rolls = game.roll(check(game.wren, against=opponents, **options), *their_faces, 2)
    corrections.overrule(member=game.referee, roll=rolls[-1], outcome=Outcome.SUCCESS)


@pytest.mark.parametrize(
    ("opponents", "which"), [([GUARD], ""), ([GUARD, HOUND], "against Hound "), ([GUARD, GUARD], "against Guard 2 ")]
)
def test_a_correction_names_the_opponent_only_when_there_are_several(game, opponents, which):
    overrule_the_last(game, opponents)
    assert game.log(game.ben)[-1] == f"Wren’s Tracking roll {which}is overruled as a success."


def test_a_hidden_opponent_does_not_count_as_one_of_several(game):
    overrule_the_last(game, [Entrant(game.rival, "Hide"), GUARD])
    assert game.log(game.ben)[-1] == "Wren’s Tracking roll is overruled as a success."


def test_the_voiding_of_a_throw_reaches_players_though_its_first_opponent_has_since_been_hidden(game):
    _, against_the_guard = game.roll(check(game.wren, against=[Entrant(game.odile, "Hide"), GUARD]), 3, 3, 2)
    game.edit(game.odile, hidden=True)
    corrections.void(member=game.referee, roll=against_the_guard)
    assert game.log(game.ann, kind="roll") == ["Wren’s Tracking roll is void."]
