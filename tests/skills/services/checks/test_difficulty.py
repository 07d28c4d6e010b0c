"""Making a check easier or harder, before the roll and on its result."""

from dataclasses import replace

import pytest

from campaign.errors import Clash, Forbidden
from campaign.models import Entry
from skills.models.stored import ROLL_JSON
from skills.rules import Entrant, Outcome, RefereeRollRequest
from skills.selectors import prompts
from skills.selectors.last_check import again_button
from skills.services.checks import amendments, calls, corrections, referee_rolls, repeats
from skills.services.checks.amendments import Amendment
from tests.factories import GUARD, check, dice, refused
from tests.house_rules import switch


def at(difficulty, request):
    return replace(request, attempts=tuple(replace(each, difficulty=difficulty) for each in request.attempts))


def judge(game, roll, difficulty, **details):
    amendments.change_difficulty(member=game.referee, roll=roll, difficulty=difficulty, thrower=dice(), **details)


def checked(roll):
    return ROLL_JSON.read(Entry.objects.get(uid=roll).data).check


def answer(game, call, *faces):
    return [entry.uid for entry in calls.answer_call(member=game.referee, call=call.uid, thrower=dice(*faces))]


@pytest.mark.parametrize(("word", "number"), [("", 5), ("easy", 3), ("Hard", 8), ("daunting", 10)])
def test_a_named_difficulty_is_the_number_to_meet(game, word, number):
    (roll,) = game.roll(at(word, check(game.odile)), 4)
    assert (checked(roll).number, checked(roll).side.modifier) == (number, 0)


@pytest.mark.parametrize(
    ("chance", "faces", "step"),
    [("4+", [3], 1), ("2-in-6", [3], 1), ("2d6 >= 8", [3, 3], 1), ("d20 >= 11", [3], 2), ("50%", [3], 10)],
)
def test_a_step_suits_the_dice_before_the_roll_and_after_it(game, chance, faces, step):
    (before,) = game.roll(at("harder", check(game.odile, chance=chance)), *faces)
    (after,) = game.roll(check(game.odile, chance=chance), *faces)
    judge(game, after, "easier")
    assert (checked(before).side.modifier, checked(after).side.modifier) == (-step, step)
    assert "for difficulty" in game.result(before).working


@pytest.mark.parametrize(("word", "needed"), [("easy", 60), ("fair", 50), ("hard", 40), ("daunting", 30)])
def test_on_a_chance_a_named_difficulty_is_a_step_for_each_place_from_the_usual_one(game, word, needed):
    (roll,) = game.roll(at(word, check(game.odile, chance="50%")), 45)
    assert checked(roll).number == needed


def test_harder_widens_a_hazard(game):
    (roll,) = game.roll(at("harder", check(game.odile, chance="2-in-6", hazard=True)), 3)
    assert game.result(roll).outcome == Outcome.FAILURE


def test_a_word_that_is_no_difficulty_is_refused(game):
    with refused(field="difficulty", naming=["fiendish", "daunting", "harder"]):
        game.roll(at("fiendish", check(game.odile)), 4)


def test_hard_and_then_the_usual_difficulty_gives_the_first_verdict_back(game):
    (roll,) = game.roll(check(game.odile), 5)
    judge(game, roll, "hard")
    assert (game.result(roll).faces, game.result(roll).outcome) == ((5,), Outcome.FAILURE)
    judge(game, roll, "fair")
    assert (game.result(roll).outcome, checked(roll).number) == (Outcome.SUCCESS, 5)


def test_usual_takes_a_named_difficulty_back(game):
    (roll,) = game.roll(check(game.odile), 5)
    as_rolled = checked(roll)
    judge(game, roll, "hard")
    judge(game, roll, "usual")
    assert checked(roll) == as_rolled


@pytest.mark.parametrize(("modifier", "reason"), [(0, ""), (1, ""), (1, "dry leaves"), (-2, "fog")])
def test_harder_and_then_easier_leaves_the_check_as_it_was(game, modifier, reason):
    (roll,) = game.roll(check(game.odile, chance="2-in-6"), 2)
    if modifier:
        amendments.amend(member=game.referee, roll=roll, amendment=Amendment(modifier=modifier, reason=reason))
    was = checked(roll)
    judge(game, roll, "harder")
    assert checked(roll).number == was.number - 1
    judge(game, roll, "easier")
    assert (checked(roll).number, checked(roll).side.modifier) == (was.number, modifier)
    assert checked(roll).side.reason == reason or (modifier, reason) == (1, "")


def test_a_second_tap_on_a_page_that_has_not_seen_the_first_is_refused(game):
    (roll,) = game.roll(check(game.odile, chance="50%"), 45)
    judge(game, roll, "harder", corrections_seen=0)
    with refused(Clash):
        judge(game, roll, "harder", corrections_seen=0)
    assert checked(roll).number == 40
    judge(game, roll, "harder", corrections_seen=1)
    assert checked(roll).number == 30


def test_the_difficulty_that_a_roll_has_changes_nothing(game):
    (roll,) = game.roll(at("hard", check(game.odile)), 5)
    with refused():
        judge(game, roll, "hard")


def test_a_difficulty_that_takes_no_roll_cannot_judge_dice(simple_game):
    (roll,) = simple_game.roll(check(simple_game.odile), 3, 3)
    with refused(field="difficulty", naming=["2d6", "no dice"]):
        judge(simple_game, roll, "simple")


def test_only_a_referee_judges_again_and_only_a_character_s_roll_that_stands(game):
    (roll,) = game.roll(check(game.wren), 5, by=game.ann)
    with refused(Forbidden):
        amendments.change_difficulty(member=game.ann, roll=roll, difficulty="easy")
    corrections.void(member=game.referee, roll=roll)
    with refused():
        judge(game, roll, "easy")
    (own,) = referee_rolls.roll_for_referee(member=game.referee, request=RefereeRollRequest("Surprise", "2-in-6"))
    with refused():
        judge(game, own.uid, "easier")


@pytest.mark.parametrize("preset", ["middle-road", "roll-under"])
def test_a_contest_goes_by_ones_on_any_dice_and_leaves_the_opponent_alone(game, preset):
    switch(game, preset)
    (roll,) = game.roll(at("harder", check(game.odile, skill="Knots", against=[GUARD])), 3, 3)
    assert (checked(roll).side.modifier, game.result(roll).outcome) == (-1, Outcome.FAILURE)
    judge(game, roll, "easier")
    assert (checked(roll).opponent.modifier, game.result(roll).outcome) == (0, Outcome.TIE)


def test_a_group_is_judged_again_together_apart_from_a_void_roll(game):
    pip = game.add("Pip")
    wren, odile, void = game.roll(check(game.wren, game.odile, pip), 3, 4, 4)
    corrections.void(member=game.referee, roll=void)
    judge(game, odile, "easy")
    assert [checked(each).number for each in (wren, odile, void)] == [3, 3, 5]


def test_players_learn_nothing_of_a_hidden_member_who_is_judged_again(game):
    _, vesper = game.roll(check(game.wren, game.rival), 4, 4)
    judge(game, vesper, "easy")
    assert game.result(vesper).outcome == Outcome.SUCCESS
    assert [line.character for line in game.lines(game.ben, kind="roll")] == [game.wren, game.wren]
    assert "Vesper" not in " ".join(game.log(game.ben))


def test_a_hidden_target_s_new_difficulty_is_not_named_to_players(game):
    (roll,) = game.roll(check(game.odile, hide_target=True), 5)
    judge(game, roll, "daunting")
    assert game.result(roll, game.ben).outcome == Outcome.FAILURE
    assert game.result(roll, game.ben).difficulty is None
    assert "daunting" not in " ".join(game.log(game.ben)).lower()


def test_a_call_is_answered_at_its_difficulty(game):
    (call,) = game.call(at("hard", check(game.odile)))
    assert "8 or more (Hard)" in prompts.waiting_calls(game.ben)[0].reading
    assert checked(*answer(game, call, 6)).number == 8


@pytest.mark.parametrize(
    ("chance", "called", "word", "number"),
    [("", "hard", "easy", 3), ("", "", "hard", 8), ("50%", "hard", "harder", 30)],
)
def test_those_yet_to_answer_a_call_meet_its_new_difficulty(game, chance, called, word, number):
    for_wren, for_odile = game.call(at(called, check(game.wren, game.odile, chance=chance)))
    (wren,) = answer(game, for_wren, 4)
    revision = game.ben.revision
    judge(game, wren, word)
    assert f"needing {number} or" in prompts.waiting_calls(game.ben)[0].reading
    assert game.ben.revision > revision
    assert [checked(each).number for each in (wren, *answer(game, for_odile, 4))] == [number, number]


@pytest.mark.parametrize(("preset", "word"), [("middle-road", "hard"), ("roll-under", "harder")])
def test_what_a_player_saw_of_a_hidden_contest_takes_the_contest_s_step(game, preset, word):
    switch(game, preset)
    (call,) = game.call(check(game.odile, skill="Knots", against=[Entrant(game.rival)]), 3)
    own_side, contest = answer(game, call, 3)
    judge(game, contest, word)
    assert [checked(each).side.modifier for each in (own_side, contest)] == [-1, -1]
    assert game.result(own_side, game.ben).outcome is None
    assert "Vesper" not in " ".join(game.log(game.ben))


def test_again_names_the_difficulty_and_repeats_it_for_someone_else(game):
    game.roll(at("hard", check(game.wren)), 4)
    assert again_button(game.referee).words == "Wren · Tracking, hard"
    variation = repeats.Variation(characters=[game.odile])
    (again,) = repeats.repeat_last_check(member=game.referee, variation=variation, thrower=dice(6))
    assert (again.subject, checked(again.uid).number) == (game.odile, 8)
