"""The newest check in a few words, for each kind of check and each reader."""

from skills.rules import CheckRequest, Entrant, Outcome, RefereeRollRequest, Visibility, read_result_lines
from skills.selectors.headlines import Headline, headline_of
from skills.selectors.recent import recent
from skills.services.checks import calls, corrections, referee_rolls
from tests.factories import GUARD, HOUND, check, dice


def headline(member):
    return headline_of(recent(member, 5).newest)


def test_one_roll_says_who_what_and_whether_it_worked(game):
    game.roll(check(game.wren, chance="4+"), 4)
    assert headline(game.ben) == Headline("Wren · Tracking", "Success", tone=Outcome.SUCCESS)
    game.roll(check(game.wren, chance="4+"), 3)
    assert headline(game.ben) == Headline("Wren · Tracking", "Failure", tone=Outcome.FAILURE)


def test_a_roll_with_no_number_to_meet_gives_its_total(game):
    game.roll(check(game.wren, chance="total"), 5)
    assert headline(game.ben) == Headline("Wren · Tracking", "Total 5")
    game.roll(check(game.wren, game.odile, chance="total"), 5, 2)
    assert headline(game.ben) == Headline("2 characters · Tracking", "Totals from 2 to 5")


def test_a_contest_names_its_winner(game):
    for guard, wren, verdict in ((2, 3, "Wren wins"), (3, 2, "Guard wins"), (3, 3, "A tie")):
        game.roll(check(game.wren, against=[GUARD]), guard, wren)
        assert (headline(game.ann).subject, headline(game.ann).verdict) == ("Wren · Tracking, against Guard", verdict)


def test_one_throw_against_several_foes_says_how_it_went_with_each(game):
    game.roll(check(game.wren, against=[GUARD, HOUND, Entrant(name="Cook")]), 2, 5, 3, 4)
    detail = "Wren beats Guard and Cook, and loses to Hound."
    assert headline(game.ann) == Headline("Wren · Tracking", "Beats 2 of 3", detail)


def test_a_group_says_how_many_made_it_and_who(game):
    game.roll(check(game.wren, game.odile, chance="4+"), 4, 3)
    assert headline(game.ann) == Headline("2 characters · Tracking", "1 of 2 made it", "Only Wren.")
    game.roll(check(game.wren, game.odile, chance="4+"), 1, 3)
    assert headline(game.ann) == Headline("2 characters · Tracking", "Nobody made it", tone=Outcome.FAILURE)


def test_a_hidden_member_of_a_group_is_counted_only_for_the_referee(game):
    game.roll(check(game.wren, game.odile, game.rival, chance="4+"), 4, 4, 1)
    assert headline(game.referee) == Headline("3 characters · Tracking", "2 of 3 made it", "Vesper did not.")
    assert headline(game.ann) == Headline("2 characters · Tracking", "2 of 2 made it", tone=Outcome.SUCCESS)


def test_a_call_that_is_half_answered_says_who_is_left(game):
    for_wren, _ = game.call(check(game.wren, game.odile, chance="4+"))
    calls.answer_call(member=game.ann, call=for_wren.uid, thrower=dice(6))
    assert headline(game.referee) == Headline("2 characters · Tracking", "1 of 1 made it", "1 yet to roll.")


def test_a_blind_roll_reads_the_same_to_its_player_whatever_was_rolled(game):
    for face, verdict in ((1, "Failure"), (6, "Success")):
        game.roll(check(game.wren, chance="4+", visibility=Visibility.BLIND), face, by=game.ann)
        assert headline(game.ann) == Headline("Wren · Tracking", "Rolled")
        assert headline(game.referee).verdict == verdict


def test_a_hidden_target_keeps_back_the_number_and_in_a_contest_the_winner(game):
    game.roll(check(game.wren, chance="5+", hide_target=True), 2)
    assert headline(game.ann) == Headline("Wren · Tracking", "Failure", tone=Outcome.FAILURE)
    game.roll(check(game.wren, against=[GUARD], hide_target=True), 5, 2)
    assert headline(game.ann) == Headline("Wren · Tracking", "Total 2")


def test_a_void_roll_has_no_verdict(game):
    (roll,) = game.roll(check(game.wren, chance="4+"), 6)
    corrections.void(member=game.referee, roll=roll)
    assert headline(game.referee) == Headline("Wren · Tracking", "Void")


def test_the_referee_s_own_roll_gives_its_result(game):
    reaction = RefereeRollRequest("Reaction", "2d6", read_result_lines("2 Attacks\n7 Waits"))
    referee_rolls.roll_for_referee(member=game.referee, request=reaction, thrower=dice(4, 4))
    assert headline(game.referee) == Headline("Reaction", "Waits")
    assert recent(game.ann, 5).newest is None


def test_open_ties_are_not_announced_as_failures(game):
    game.roll(check(game.wren, game.odile, against=[GUARD]), 3, 3, 3)
    assert headline(game.ann) == Headline("2 characters · Tracking", "2 of 2 tied", tone=Outcome.TIE)
    game.roll(check(game.wren, game.odile, against=[GUARD]), 3, 3, 1)
    assert headline(game.ann) == Headline("2 characters · Tracking", "1 of 2 tied", "Wren tied.")


def test_one_with_no_verdict_is_not_counted_among_those_who_failed(game):
    attempts = (*check(game.wren, chance="4+").attempts, *check(game.odile, chance="total").attempts)
    game.roll(CheckRequest(attempts), 1, 6)
    assert headline(game.ann) == Headline("2 characters · Tracking", "0 of 1 made it", "Odile had no number to meet.")


def test_a_group_names_its_smaller_side_and_a_hazard_those_it_caught(game):
    three = (game.wren, game.odile, game.add("Pip"))
    game.roll(check(*three, chance="2-in-6"), 5, 1, 5)
    assert (headline(game.ann).verdict, headline(game.ann).detail) == ("1 of 3 made it", "Only Odile.")
    game.roll(check(*three, chance="2-in-6"), 1, 5, 1)
    assert (headline(game.ann).verdict, headline(game.ann).detail) == ("2 of 3 made it", "Odile did not.")
    game.roll(check(*three, chance="2-in-6", hazard=True), 1, 5, 1)
    assert (headline(game.ann).verdict, headline(game.ann).detail) == ("1 of 3 escaped", "Wren and Pip did not.")


def test_a_called_contest_against_a_hidden_character_is_one_row_with_a_winner_for_the_referee(game):
    (call,) = game.call(check(game.wren, against=[Entrant(game.rival)]), 2)
    calls.answer_call(member=game.ann, call=call.uid, thrower=dice(6))
    assert headline(game.referee) == Headline("Wren · Tracking, against Vesper", "Wren wins", tone=Outcome.SUCCESS)
    assert len(recent(game.referee, 5).newest.lines) == 1
    assert headline(game.ann) == Headline("Wren · Tracking", "Total 6")
