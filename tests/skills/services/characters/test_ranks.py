import pytest

from campaign.errors import Forbidden
from skills.selectors.parties import roster_of
from skills.services.characters import ranks
from tests.factories import refused


def pick(game, skill, member=None, **options):
    ranks.pick(member=member or game.ann, character=game.wren, skill=skill, **options)


def test_the_referee_sets_a_rank_and_setting_it_again_logs_nothing(game):
    game.set_rank(game.wren, "expert")
    game.set_rank(game.wren, "expert")
    assert game.rank(game.wren) == "expert"
    assert game.log(game.ben, kind="rank") == ["Wren is set to expert in Tracking."]


def test_the_referee_can_lower_a_rank_that_a_class_gives(game):
    game.set_rank(game.wren, "unskilled", skill="Hide")
    assert game.rank(game.wren, "Hide") is None


def test_an_ability_is_given_to_a_new_skill_and_not_to_one_that_exists(game):
    for skill in ("Falconry", "Tracking"):
        ranks.set_rank(member=game.referee, character=game.wren, skill=skill, rank="skilled", ability="cha")
    roster = roster_of(game.referee)
    assert (roster.skill_named("Falconry").ability, roster.skill_named("Tracking").ability) == ("cha", "wis")


def test_a_rank_must_be_one_of_this_campaign_s(game):
    with refused(field="rank"):
        game.set_rank(game.wren, "trained")


def test_only_a_referee_sets_a_rank(game):
    with refused(Forbidden):
        ranks.set_rank(member=game.ann, character=game.wren, skill="Lore", rank="master")


def test_skills_are_not_picked_under_the_middle_road(game):
    with refused():
        pick(game, "Lore")


def test_a_player_picks_until_their_picks_are_spent(simple_game):
    pick(simple_game, "Arcana")
    pick(simple_game, "Languages (Elvish)")
    assert simple_game.rank(simple_game.wren, "Languages (Elvish)") == "trained"
    with refused(field="skill"):
        pick(simple_game, "Focus")


def test_a_skill_is_picked_once(simple_game):
    pick(simple_game, "Arcana")
    with refused(field="skill"):
        pick(simple_game, "arcana")


@pytest.mark.parametrize(
    "skill",
    ["Hide", "Languages", "Flying"],
)
def test_a_player_picks_only_what_is_on_offer(simple_game, skill):
    with refused(field="skill"):
        pick(simple_game, skill)


def test_a_player_picks_only_for_their_own_character(simple_game):
    with refused(Forbidden, field="character"):
        pick(simple_game, "Arcana", simple_game.ben)


def test_a_referee_swaps_a_pick_for_any_skill_even_with_none_left(simple_game):
    pick(simple_game, "Arcana")
    pick(simple_game, "Focus")
    pick(simple_game, "Flying", simple_game.referee, instead_of="Arcana")
    assert [simple_game.rank(simple_game.wren, skill) for skill in ("Arcana", "Flying")] == [None, "trained"]


def test_only_a_referee_swaps_and_only_what_was_picked(simple_game):
    simple_game.set_rank(simple_game.wren, "trained", skill="Arcana")
    with refused(Forbidden):
        pick(simple_game, "Focus", instead_of="Arcana")
    with refused(field="instead_of"):
        pick(simple_game, "Focus", simple_game.referee, instead_of="Arcana")
