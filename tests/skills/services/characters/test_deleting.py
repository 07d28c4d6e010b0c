import pytest

from campaign.errors import Forbidden, Missing
from skills.rules import Entrant, TeacherChoice
from skills.selectors.last_check import again_button, last_check
from skills.services import undoing
from skills.services.characters import deleting
from skills.services.checks import corrections
from tests.factories import check, refused


def delete(game, character):
    return deleting.delete_character(member=game.referee, character=character)


def cannot_delete(game, character, *names):
    before = (game.lines(), game.sheet(character))
    with refused(naming=names):
        delete(game, character)
    assert (game.lines(), game.sheet(character)) == before


def test_a_character_goes_with_all_their_history_and_nobody_else_s(game):
    game.enrol(game.odile)
    game.roll(check(game.odile, game.wren), 3, 3)
    assert delete(game, game.odile) == ["4,000 gp", "1 course", "1 roll", "all that the log says of them"]
    assert [line for line in game.log(game.ben) if "Odile" in line] == ["Odile is deleted from the campaign."]
    assert len(game.log(kind="roll")) == 1
    with refused(Missing, field="character"):
        game.sheet(game.odile)


def test_a_check_that_names_them_is_no_longer_offered_again(game):
    game.roll(check(game.odile), 3, by=game.ben)
    game.roll(check(game.wren), 3, by=game.ann)
    game.roll(check(game.wren, skill="Hide"), 3)
    game.roll(check(game.odile), 3)
    delete(game, game.odile)
    assert last_check(game.ben) is None
    assert last_check(game.ann) is not None
    assert again_button(game.referee).words == "Wren · Hide"


def test_deleting_a_hidden_character_changes_nothing_for_a_player(game):
    game.roll(check(game.odile), 3, by=game.ben)
    game.edit(game.odile, hidden=True)
    before = (game.lines(game.ben), last_check(game.ben), game.ben.revision)
    delete(game, game.odile)
    assert (game.lines(game.ben), last_check(game.ben), game.ben.revision) == before


@pytest.mark.parametrize("is_void", [False, True])
def test_a_teacher_stays_even_when_the_course_is_void(game, is_void):
    game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    if is_void:
        undoing.undo(member=game.referee)
    cannot_delete(game, game.rival, "Vesper", "Wren")


def test_someone_asked_to_teach_stays(game):
    game.set_rank(game.odile, "expert")
    game.ask(teacher=TeacherChoice(game.odile))
    cannot_delete(game, game.odile, "Odile", "Wren")


def test_both_a_payer_and_their_pupil_stay(game):
    game.enrol(game.wren, payer=game.odile)
    cannot_delete(game, game.odile, "Odile", "Wren")
    cannot_delete(game, game.wren, "Wren", "Odile")


@pytest.mark.parametrize("hide_target", [False, True])
def test_both_sides_of_a_contest_stay(game, hide_target):
    game.roll(check(game.wren, against=[Entrant(game.odile, "Hide")], hide_target=hide_target), 3, 4)
    cannot_delete(game, game.wren, "Wren", "Odile")
    cannot_delete(game, game.odile, "Odile", "Wren")


def test_the_opponent_in_a_call_stays(game):
    game.call(check(game.wren, against=[Entrant(game.rival, "Hide")]), 3)
    cannot_delete(game, game.rival, "Vesper", "Wren")


def test_a_hidden_character_whose_roll_was_revealed_stays(game):
    (roll,) = game.roll(check(game.rival), 3)
    corrections.reveal(member=game.referee, roll=roll)
    cannot_delete(game, game.rival, "Vesper")


def test_only_this_campaign_s_referee_deletes(game):
    with refused(Forbidden):
        deleting.delete_character(member=game.ann, character=game.wren)
    with refused(Missing, field="character"):
        deleting.delete_character(member=game.stranger, character=game.wren)
