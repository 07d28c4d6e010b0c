import pytest

from campaign.errors import Forbidden, Missing
from skills.rules import TeacherChoice
from skills.services.characters import editing
from skills.services.checks import corrections
from tests.factories import check, refused


def test_an_edit_changes_only_what_it_names(game):
    game.edit(game.wren, name="Wren Ashby", scores={"wis": 13})
    character = game.sheet(game.wren).character
    assert (character.name, character.level, character.scores) == ("Wren Ashby", 4, {"dex": 16, "wis": 13})


def test_a_blank_score_is_removed(game):
    game.edit(game.wren, scores={"dex": None})
    assert game.sheet(game.wren).character.scores == {}


def test_an_edit_that_changes_nothing_logs_nothing(game):
    before = game.log()
    game.edit(game.wren, name="Wren", level=4, gold=5_000, skills={"Hide": "skilled"})
    assert game.log() == before


def test_a_thief_s_ranks_follow_their_level_both_ways(game):
    assert game.edit(game.wren, level=5).startswith("Wren reaches level 5. Wren is now expert in 7 skills")
    assert game.rank(game.wren, "Hide") == "expert"
    assert game.edit(game.wren, level=4).startswith("Wren drops to level 4. Wren falls to skilled in 7 skills")
    assert game.log(kind="character")[-2:] == ["Wren reaches level 5.", "Wren drops to level 4."]


def test_a_player_keeps_their_own_gold_and_notes(game):
    editing.edit_character(member=game.ann, character=game.wren, changes={"gold": 4_900, "notes": "Owes Hesk"})
    assert (game.gold(game.wren), game.sheet(game.wren).character.notes) == (4_900, "Owes Hesk")
    assert "Wren’s notes changed." in game.log(game.ann)
    assert "Wren’s notes changed." not in game.log(game.ben)


@pytest.mark.parametrize("changes", [{"level": 9}, {"name": "W"}, {"hidden": True}, {"skills": {"Lore": "master"}}])
def test_a_player_changes_nothing_else(game, changes):
    with refused(Forbidden):
        editing.edit_character(member=game.ann, character=game.wren, changes={"gold": 1, **changes})


def test_a_player_cannot_edit_another_s_character_or_find_a_hidden_one(game):
    with refused(Forbidden, field="character"):
        editing.edit_character(member=game.ann, character=game.odile, changes={"gold": 1})
    with refused(Missing, field="character"):
        editing.edit_character(member=game.ann, character=game.rival, changes={"gold": 1})


def test_a_hidden_character_s_old_name_never_comes_out(game):
    game.enrol(game.wren, teacher=TeacherChoice(game.rival))
    game.edit(game.rival, name="The Stranger")
    game.edit(game.rival, hidden=False)
    story = " ".join(game.log(game.ann))
    assert "with The Stranger" in story
    assert "Vesper" not in story


def test_a_revealed_roll_stays_in_sight_when_its_hidden_character_is_renamed(game):
    (roll,) = game.roll(check(game.rival), 3)
    corrections.reveal(member=game.referee, roll=roll)
    before = game.lines(game.ann)
    game.edit(game.rival, name="The Stranger")
    assert game.lines(game.ann) == before


def test_a_seat_is_handed_these_characters_and_no_others(game):
    editing.hand_over(member=game.referee, seat=game.ann.uid, characters=[game.odile])
    assert game.log()[-2:] == ["Wren is now played by the referee.", "Odile is now played by Ann."]
    assert game.sheet(game.odile).character.player_name == "Ann"


def test_handing_over_leaves_the_dead_with_their_player(game):
    game.record("dead", game.wren)
    editing.hand_over(member=game.referee, seat=game.ann.uid, characters=[])
    assert game.sheet(game.wren).character.player_name == "Ann"


def test_only_a_referee_hands_over_and_only_to_a_seat_at_this_table(game):
    with refused(Forbidden):
        editing.hand_over(member=game.ann, seat=game.ann.uid, characters=[game.odile])
    with refused(Missing):
        editing.hand_over(member=game.referee, seat=game.stranger.uid, characters=[game.odile])
