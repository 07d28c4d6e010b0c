import pytest

from campaign import limits
from campaign.errors import Forbidden, Missing
from skills.rules import CharacterDraft
from skills.selectors.parties import roster_of
from skills.services.characters import entering
from tests.factories import refused


def enter(member, **fields):
    return entering.enter_character(member=member, draft=CharacterDraft("Pell", **fields))


def names(game):
    return [sheet.name for sheet in roster_of(game.referee).sheets.values()]


def test_a_character_enters_with_the_ranks_given_and_those_of_their_background(game):
    pell = enter(game.referee, background="Hunter", gold=30, skills={"Falconry": "Expert", "Lore": "unskilled"})
    assert [game.rank(pell, skill) for skill in ("Tracking", "Falconry", "Lore")] == ["skilled", "expert", None]
    assert game.gold(pell) == 30
    assert game.log(game.ben)[-1] == "Pell enters the campaign."


def test_a_player_s_character_is_their_own_and_a_referee_s_is_nobody_s(game):
    assert game.sheet(enter(game.ann)).character.player_name == "Ann"
    assert game.sheet(enter(game.referee)).character.player_name == ""


@pytest.mark.parametrize("fields", [{"level": 2}, {"hidden": True}, {"player": "another"}])
def test_a_player_s_character_is_in_plain_sight_at_level_one(game, fields):
    with refused(Forbidden):
        enter(game.ann, **fields)


def test_a_player_gives_themselves_no_rank(game):
    with refused(Forbidden, field="skills"):
        enter(game.ann, skills={"Lore": "skilled"})
    assert "Pell" not in names(game)


def test_where_skills_are_picked_a_player_spends_their_one_pick_on_entering(simple_game):
    pell = enter(simple_game.ann, skills={"Arcana": "trained"})
    assert (simple_game.rank(pell, "Arcana"), simple_game.sheet(pell).points_left) == ("trained", 0)
    with refused(Forbidden, field="skills"):
        enter(simple_game.ann, skills={"Arcana": "trained", "Focus": "trained"})
    with refused(field="skills"):
        enter(simple_game.ann, skills={"Flying": "trained"})


@pytest.mark.parametrize(
    "fields",
    [
        {"level": limits.LEVEL + 1},
        {"gold": -1},
        {"scores": {"luck": 9}},
        {"skills": {"Lore": "legend"}},
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(game, fields):
    with refused():
        enter(game.referee, **fields)


def test_a_character_is_not_given_to_a_seat_at_another_table(game):
    with refused(Missing, field="player"):
        enter(game.referee, player=game.stranger.uid)


def test_a_campaign_can_be_filled_and_not_overfilled(game, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 4)
    enter(game.referee)
    with refused(naming=["4 characters"]):
        enter(game.referee)


def test_a_party_enters_without_those_whose_names_are_taken(game):
    drafts = [CharacterDraft(name) for name in ("Pell", "wren", "PELL")]
    entered, skipped = entering.enter_party(member=game.referee, drafts=drafts)
    assert [game.sheet(each).name for each in entered] == ["Pell"]
    assert skipped == ["wren", "PELL"]


def test_one_bad_sheet_keeps_the_whole_party_out(game):
    with refused(field="level"):
        entering.enter_party(member=game.referee, drafts=[CharacterDraft("Pell"), CharacterDraft("Ida", level=-1)])
    assert "Pell" not in names(game)


def test_only_a_referee_enters_a_party(game):
    with refused(Forbidden):
        entering.enter_party(member=game.ann, drafts=[CharacterDraft("Pell")])
