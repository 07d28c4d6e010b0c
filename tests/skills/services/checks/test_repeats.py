import pytest

from campaign.errors import Forbidden
from skills.rules import Attempt, CheckRequest, Entrant, Visibility
from skills.selectors.last_check import last_check
from skills.services.characters.sheet_chances import set_chance
from skills.services.checks import asked_checks, calls, corrections, repeats
from skills.services.checks.repeats import Variation
from tests.factories import check, dice, refused


def repeat(game, member, *faces, **variation):
    entries = repeats.repeat_last_check(member=member, variation=Variation(**variation), thrower=dice(*faces))
    return [game.result(entry.uid) for entry in entries]


def last_skill(member):
    return last_check(member).request.attempts[0].entrant.skill


def test_a_repeat_keeps_the_terms_and_drops_the_dice_and_the_note(game):
    game.roll(check(game.wren, chance="4+", faces=(6,), note="at the ford"), by=game.ann)
    (result,) = repeat(game, game.ann, 2)
    assert (result.skill, result.faces, result.outcome, result.note) == ("Tracking", (2,), "failure", "")


def test_each_seat_repeats_its_own_last_check(game):
    game.roll(check(game.wren), 3, by=game.ann)
    game.roll(check(game.odile), 3, by=game.ben)
    assert [result.name for result in repeat(game, game.ann, 2)] == ["Wren"]


def test_a_repeat_can_be_for_other_characters_with_real_dice(game):
    game.roll(check(game.wren, chance="4+"), 3)
    results = repeat(game, game.referee, 1, characters=[game.odile, game.wren], faces_by_character={game.odile: (5,)})
    assert [(result.name, result.outcome) for result in results] == [("Odile", "success"), ("Wren", "failure")]


def test_a_repeat_is_never_more_open_than_the_check(game):
    game.roll(check(game.wren, chance="4+", visibility=Visibility.PRIVATE, hide_target=True), 3)
    (result,) = repeat(game, game.referee, 2, visibility=Visibility.PUBLIC)
    assert result.marks == ("private", "hidden target")


def test_a_repeat_can_be_more_closed_than_the_check(game):
    game.roll(check(game.wren), 3)
    (result,) = repeat(game, game.referee, 2, visibility=Visibility.SECRET)
    assert result.visibility == Visibility.SECRET


def test_a_call_can_be_called_again(game):
    game.call(check(game.wren))
    repeats.repeat_last_check(member=game.referee, variation=Variation(), call_again=True)
    assert game.waiting_calls() == ["Wren", "Wren"]


def test_a_void_check_is_passed_over_until_it_is_restored(game):
    game.roll(check(game.wren, skill="Hide"), 3, by=game.ann)
    (mistake,) = game.roll(check(game.wren), 3, by=game.ann)
    corrections.void(member=game.referee, roll=mistake)
    assert last_skill(game.ann) == "Hide"
    corrections.restore(member=game.referee, roll=mistake)
    assert last_skill(game.ann) == "Tracking"


def test_a_group_check_is_kept_while_any_of_it_stands(game):
    wren_s, _ = game.roll(check(game.wren, game.odile), 3, 3)
    corrections.void(member=game.referee, roll=wren_s)
    assert last_skill(game.referee) == "Tracking"


def test_a_call_is_kept_while_anyone_has_yet_to_answer(game):
    wren_s, _ = game.call(check(game.wren, game.odile))
    (roll,) = calls.answer_call(member=game.ann, call=wren_s.uid)
    corrections.void(member=game.referee, roll=roll.uid)
    assert last_skill(game.referee) == "Tracking"


def test_a_withdrawn_call_is_passed_over(game):
    (call,) = game.call(check(game.wren))
    calls.withdraw_call(member=game.referee, batch=call.batch)
    assert last_check(game.referee) is None


def test_a_player_s_last_check_does_not_betray_that_a_blind_roll_was_voided(game):
    (roll,) = game.roll(check(game.wren, visibility=Visibility.BLIND), 3, by=game.ann)
    corrections.void(member=game.referee, roll=roll)
    assert last_skill(game.ann) == "Tracking"


def test_a_sweep_keeps_only_each_seat_s_latest_checks(game, monkeypatch):
    monkeypatch.setattr(asked_checks, "KEPT_FOR_EACH_SEAT", 2)
    game.roll(check(game.odile), 3, by=game.ben)
    rolls = [game.roll(check(game.wren, skill=skill), 3, by=game.ann)[0] for skill in ("Hide", "Lore", "Riding")]
    asked_checks.sweep()

    corrections.void(member=game.referee, roll=rolls[2])
    assert last_skill(game.ann) == "Lore"
    corrections.void(member=game.referee, roll=rolls[1])
    assert last_check(game.ann) is None
    assert last_skill(game.ben) == "Tracking"


def test_there_must_be_a_check_to_repeat(game):
    with refused():
        repeat(game, game.ann)


def test_a_player_cannot_repeat_an_answer(game):
    (call,) = game.call(check(game.wren))
    calls.answer_call(member=game.ann, call=call.uid)
    with refused(Forbidden):
        repeat(game, game.ann, 6)


def test_a_player_cannot_repeat_for_another_s_character(game):
    game.roll(check(game.wren), 3, by=game.ann)
    with refused(Forbidden, field="character"):
        repeat(game, game.ann, 3, characters=[game.odile])


def test_one_throw_of_real_dice_does_not_serve_a_group(game):
    game.roll(check(game.wren, game.odile), 3, 3)
    with refused(field="faces"):
        repeat(game, game.referee, faces=(4,))


def modified_check(character, modifier, chance=""):
    return CheckRequest((Attempt(Entrant(character, "Tracking", modifier=modifier), chance),))


def give_chances(game, *, wren, odile):
    set_chance(member=game.referee, character=game.wren, skill="Tracking", chance=wren)
    set_chance(member=game.referee, character=game.odile, skill="Tracking", chance=odile)


@pytest.mark.parametrize(
    ("wren", "odile", "modifier"),
    [
        ("40%", "1-in-6", -10),
        ("1-in-6", "40%", 1),
    ],
)
def test_a_modifier_does_not_pass_between_a_d100_and_smaller_dice(game, wren, odile, modifier):
    give_chances(game, wren=wren, odile=odile)
    game.roll(modified_check(game.wren, modifier), 3)
    before = game.log()
    with refused():
        repeat(game, game.referee, 2, characters=[game.odile])
    assert game.log() == before


@pytest.mark.parametrize(
    ("wren", "odile", "typed", "modifier", "outcome"),
    [
        ("40%", "11%", "", -10, "failure"),
        ("40%", "1-in-6", "11%", -10, "failure"),
        ("3-in-8", "1-in-6", "", 1, "success"),
        ("40%", "2-in-6", "", 0, "success"),
    ],
)
def test_any_other_repeat_passes_to_someone_new_with_its_modifier(game, wren, odile, typed, modifier, outcome):
    give_chances(game, wren=wren, odile=odile)
    game.roll(modified_check(game.wren, modifier, typed), 3)
    (result,) = repeat(game, game.referee, 2, characters=[game.odile])
    assert (result.name, result.outcome) == ("Odile", outcome)
