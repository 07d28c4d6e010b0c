"""Who sees a roll is decided once, and kept with the request."""

import pytest

from campaign.errors import Forbidden
from skills.models import SavedRoll, Skill
from skills.rules import BOOKS, PRESETS, Entrant, Visibility, with_book
from skills.selectors import log, prompts
from skills.selectors.last_check import again_button
from skills.services.checks import calls, corrections
from skills.services.checks.referee_rolls import roll_saved
from skills.services.checks.repeats import Variation, repeat_last_check
from skills.services.setup import catalogue
from tests.factories import GUARD, check, dice, refused


def again(game, *characters, by=None, call_again=False, **variation):
    variation = Variation(characters=characters, **variation)
    return repeat_last_check(member=by or game.referee, variation=variation, call_again=call_again)


def seen_as(game, entries):
    return [game.result(getattr(entry, "uid", entry)).visibility for entry in entries]


def against_the_rival(game, **options):
    return check(game.wren, against=[Entrant(game.rival, "Hide")], note="on the roof", **options)


@pytest.mark.parametrize("unhidden", [False, True])
def test_a_call_against_a_hidden_character_shows_the_player_called_their_own_total_and_nobody_else_a_thing(
    game, unhidden
):
    (call,) = game.call(against_the_rival(game), 5)
    if unhidden:
        game.edit(game.rival, hidden=False)
    bystanders_log = game.lines(game.ben)
    (prompt,) = prompts.waiting_calls(game.ann)
    assert (prompt.note, prompt.private) == ("", True) and "Vesper" not in prompt.reading
    own, contest = calls.answer_call(member=game.ann, call=call.uid, thrower=dice(3))
    assert seen_as(game, [own, contest]) == ["private", "secret"]
    result = game.result(own.uid, game.ann)
    assert (result.total, result.outcome, result.note) == (3, None, "")
    assert game.lines(game.ben) == bystanders_log and game.lines(game.ben, kind="roll") == []
    assert game.lines(game.ann, q="roof") == []
    assert log.cards_of(game.lines(kind="roll")[::-1])[0].note == "on the roof"


def test_an_opponent_who_is_hidden_after_the_call_is_kept_out_of_its_answer(game):
    (call,) = game.call(check(game.wren, against=[Entrant(game.odile, "Hide")]), 5)
    game.edit(game.odile, hidden=True)
    assert seen_as(game, calls.answer_call(member=game.ann, call=call.uid)) == ["private", "secret"]


def test_a_call_for_a_hidden_character_stays_secret_when_they_come_out(game):
    (call,) = game.call(check(game.rival))
    game.edit(game.rival, hidden=False)
    assert seen_as(game, calls.answer_call(member=game.referee, call=call.uid)) == ["secret"]


def test_only_the_hidden_part_of_a_group_check_is_secret(game):
    rolls = game.roll(check(game.wren, game.rival), 3, 3)
    game.edit(game.rival, hidden=False)
    assert seen_as(game, rolls) == seen_as(game, again(game)) == ["public", "secret"]


def test_a_hidden_character_s_roll_stays_secret_when_it_is_repeated_for_someone_else(game):
    game.roll(check(game.rival), 3)
    assert again_button(game.referee).words.startswith("Vesper, secret")
    assert seen_as(game, again(game, game.wren)) == ["secret"]


def test_a_contest_with_a_hidden_character_stays_secret_when_it_is_repeated_after_they_come_out(game):
    game.roll(check(game.wren, against=[GUARD, Entrant(game.rival, "Hide")]), 1, 2, 3)
    game.edit(game.rival, hidden=False)
    assert seen_as(game, again(game)) == ["public", "secret"]


def test_the_referee_s_own_roll_stays_secret_when_another_lends_the_modifier(game):
    reaction = game.id_of(SavedRoll, "Reaction")
    catalogue.save(member=game.referee, model=SavedRoll, id=reaction, changes={"visibility": "public"})
    roll_saved(member=game.referee, saved=reaction, character=game.rival)
    assert seen_as(game, again(game, game.wren)) == ["secret"]


def test_a_mark_that_was_opened_holds_for_that_roll_alone(game):
    assert seen_as(game, game.roll(check(game.wren, skill="Hear Noise", opens_marks=True), 3)) == ["public"]
    assert seen_as(game, again(game, opens_marks=True)) == ["public"]
    assert again_button(game.referee).words.startswith("Wren, blind")
    assert seen_as(game, again(game, game.odile)) == ["blind"]
    assert seen_as(game, again(game, opens_marks=True)) == ["blind"]


def test_a_mark_that_was_opened_stays_open_for_the_answer_and_for_a_tie_rolled_again(game):
    (call,) = game.call(check(game.odile, skill="Hear Noise", against=[GUARD], opens_marks=True), 3)
    (tie,) = calls.answer_call(member=game.ben, call=call.uid, faces=(3,))
    assert seen_as(game, [tie, *corrections.reroll_tie(member=game.referee, roll=tie.uid)]) == ["public", "public"]


@pytest.mark.parametrize("skill", ["Hear Noise", " hear  NOISE ", "Hear Noise (doors)"])
def test_a_player_cannot_open_a_mark_or_type_its_dice(game, skill):
    assert seen_as(game, game.roll(check(game.odile, skill=skill, opens_marks=True), 3, by=game.ben)) == ["blind"]
    with refused(Forbidden, field="faces"):
        game.roll(check(game.odile, skill=skill, faces=(3,)), by=game.ben)


def test_a_skill_marked_secret_is_blind_when_its_player_knows_of_the_roll(game):
    catalogue.save(member=game.referee, model=Skill, id=game.id_of(Skill, "Tracking"), changes={"visibility": "secret"})
    (call,) = game.call(check(game.wren))
    rolls = [
        *game.roll(check(game.wren), 3),
        *game.roll(check(game.wren), 3, by=game.ann),
        *calls.answer_call(member=game.ann, call=call.uid),
    ]
    assert seen_as(game, rolls) == ["secret", "blind", "blind"]


@pytest.mark.parametrize("book", [None, *BOOKS])
@pytest.mark.parametrize("preset", PRESETS)
def test_listening_and_searching_are_blind_from_the_start(preset, book):
    rules = with_book(PRESETS[preset].rules, BOOKS[book]) if book else PRESETS[preset].rules
    marks = {skill.name: skill.visibility for skill in rules.skills}
    saved = {each.name: each for each in rules.saved_checks}
    assert {saved["Listen"].visibility, saved["Search"].visibility} == {Visibility.BLIND}
    assert {marks["Hear Noise"], marks[saved["Search"].skill], marks.get("Find Room Traps", "blind")} == {"blind"}
