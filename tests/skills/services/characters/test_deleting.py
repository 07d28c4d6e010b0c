import pytest

from campaign.errors import Forbidden, Missing
from skills.rules import Entrant, TeacherChoice
from skills.selectors.last_check import last_check
from skills.services import undoing
from skills.services.characters import deleting
from skills.services.checks import corrections
from tests.factories import check, refused


def delete(game, character):
    return deleting.delete_character(member=game.referee, character=character)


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
    delete(game, game.odile)
    assert last_check(game.ben) is None
    assert last_check(game.ann) is not None


def test_deleting_a_hidden_character_changes_nothing_for_a_player(game):
    game.roll(check(game.odile), 3, by=game.ben)
    game.edit(game.odile, hidden=True)
    before = (game.lines(game.ben), last_check(game.ben), game.ben.revision)
    delete(game, game.odile)
    assert (game.lines(game.ben), last_check(game.ben), game.ben.revision) == before


def test_a_death_in_common_can_still_be_undone_for_the_survivor(game):
    game.call(check(game.wren))
    game.record("dead", game.odile, game.wren)
    delete(game, game.odile)
    undoing.undo(member=game.referee)
    assert game.waiting_calls() == ["Wren"]


def test_a_teacher_stays_even_when_the_course_is_void(game):
    game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    undoing.undo(member=game.referee)
    with refused():
        delete(game, game.rival)


def test_someone_asked_to_teach_stays(game):
    game.set_rank(game.odile, "expert")
    game.ask(teacher=TeacherChoice(game.odile))
    with refused():
        delete(game, game.odile)


def test_both_a_payer_and_their_pupil_stay(game):
    game.enrol(game.wren, payer=game.odile)
    with refused():
        delete(game, game.odile)
    with refused():
        delete(game, game.wren)


@pytest.mark.parametrize("hide_target", [False, True])
def test_both_sides_of_a_contest_stay(game, hide_target):
    game.roll(check(game.wren, against=[Entrant(game.odile, "Hide")], hide_target=hide_target), 3, 4)
    with refused():
        delete(game, game.wren)
    with refused():
        delete(game, game.odile)


def test_the_opponent_in_a_call_stays(game):
    game.call(check(game.wren, against=[Entrant(game.rival, "Hide")]), 3)
    with refused():
        delete(game, game.rival)


def test_a_hidden_character_whose_roll_was_revealed_stays(game):
    (roll,) = game.roll(check(game.rival), 3)
    corrections.reveal(member=game.referee, roll=roll)
    with refused():
        delete(game, game.rival)


def test_only_this_campaign_s_referee_deletes(game):
    with refused(Forbidden):
        deleting.delete_character(member=game.ann, character=game.wren)
    with refused(Missing, field="character"):
        deleting.delete_character(member=game.stranger, character=game.wren)
