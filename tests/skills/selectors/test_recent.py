"""What the table and the sheet show of the log."""

import pytest

from skills.rules import Visibility
from skills.selectors.recent import ENTRIES_READ, NEWEST_WITHIN, recent
from skills.services.checks import calls
from tests.factories import check, dice

LINES = 5


def roll_in_secret(game, times):
    for _ in range(times):
        game.roll(check(game.wren, visibility=Visibility.SECRET), 1)


def test_housekeeping_is_left_out(game):
    game.add("Pip")
    game.advance(1)
    shown = recent(game.referee, LINES)
    assert shown.newest is None
    assert shown.others.lines
    assert not [line for line in shown.others.lines if "enters the campaign" in line.text]


def test_the_news_of_a_rank_that_is_no_longer_held_is_left_out(game):
    def kinds_shown():
        return [line.kind for line in recent(game.referee, LINES).others.lines]

    game.enrol(game.wren)
    game.advance(30)
    assert "gain" in kinds_shown()
    game.advance(-1)
    assert "gain" not in kinds_shown()


def test_a_player_sees_the_same_however_many_secrets_follow(game):
    for _ in range(LINES + 1):
        game.roll(check(game.odile), 3)
    game.roll(check(game.wren, game.odile), 4, 5)
    before = recent(game.ann, LINES)
    assert (len(before.newest.lines), len(before.others.lines)) == (2, LINES)
    for _ in range(ENTRIES_READ + 1):
        roll_in_secret(game, 1)
        assert recent(game.ann, LINES) == before


@pytest.mark.parametrize("secrets", [0, ENTRIES_READ])
def test_the_answers_to_a_call_stay_together_whatever_lies_between(game, secrets):
    for_wren, for_odile = game.call(check(game.wren, game.odile, chance="4+"))
    calls.answer_call(member=game.ann, call=for_wren.uid, thrower=dice(6))
    roll_in_secret(game, secrets)
    calls.answer_call(member=game.ben, call=for_odile.uid, thrower=dice(1))
    assert [line.result.name for line in recent(game.ann, LINES).newest.lines] == ["Wren", "Odile"]


def test_a_group_too_big_for_one_reading_is_shown_whole(game):
    (earlier,) = game.roll(check(game.wren), 1)
    porters = [game.add(f"Porter {number}") for number in range(ENTRIES_READ + 2)]
    game.roll(check(*porters, chance="4+"), *[4] * len(porters))
    shown = recent(game.ann, LINES)
    assert [line.character for line in shown.newest.lines] == porters
    assert shown.others.lines[0].id == earlier


def test_a_check_stops_being_the_newest_result_once_enough_else_has_happened(game):
    game.roll(check(game.wren), 1)
    for _ in range(NEWEST_WITHIN):
        assert recent(game.ann, LINES).newest
        game.advance(1)
    assert recent(game.ann, LINES).newest is None
