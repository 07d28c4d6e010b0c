"""Points under a ladder whose ranks cost 1, 2 and 3, the last from level 5."""

import pytest

from campaign.errors import Forbidden
from skills.rules import CharacterDraft
from skills.services.characters import entering, ranks
from tests.factories import dice, refused
from tests.house_rules import amend_rules, house_file, upload

POINTS = [
    {"for": "", "first": 1, "then": 1, "from": 3, "every": 2},
    {"for": "Thief", "first": 4, "then": 1},
    {"for": "Elf", "first": 2},
]


@pytest.fixture
def house(game):
    upload(game, house_file(points=POINTS))
    return game


def pick(game, skill="Lore", member=None, **options):
    ranks.pick(member=member or game.ann, character=game.wren, skill=skill, **options)


def points(game, character):
    return game.sheet(character).points_left


@pytest.mark.parametrize(
    ("sheet", "earned"),
    [
        ({"level": 0}, 0),
        ({"level": 4}, 2),
        ({"level": 5}, 3),
        ({"character_class": "Fighter/Thief", "race": "Elf", "level": 3}, 6),
        ({"race": "Elf", "level": 9}, 2),
    ],
)
def test_the_best_row_for_a_class_or_race_comes_before_everyone_s(house, sheet, earned):
    assert points(house, house.add("Pip", **sheet)) == earned


def test_each_pick_costs_its_rank_s_points_and_may_wait_for_a_level(house):
    pick(house)
    pick(house)
    assert (house.rank(house.wren, "Lore"), points(house, house.wren)) == ("deft", 4)
    with refused(field="skill", naming=["level 5"]):
        pick(house)
    house.edit(house.wren, level=5)
    pick(house)
    assert points(house, house.wren) == 2
    with refused(field="skill"):
        pick(house)


def test_a_rank_that_costs_more_than_is_left_is_refused(house):
    ranks.pick(member=house.ben, character=house.odile, skill="Lore")
    with refused(field="skill", naming=["2 points"]):
        ranks.pick(member=house.ben, character=house.odile, skill="Lore")


def test_a_grant_ignores_cost_and_level_and_lowering_a_rank_returns_its_points(house):
    pick(house)
    pick(house)
    house.set_rank(house.wren, "grand", "Lore")
    assert points(house, house.wren) == 4
    house.set_rank(house.wren, "handy", "Lore")
    assert points(house, house.wren) == 6


def test_a_swap_takes_back_only_the_last_rank(house):
    pick(house)
    pick(house)
    pick(house, "Riding", house.referee, instead_of="Lore")
    assert [house.rank(house.wren, skill) for skill in ("Lore", "Riding")] == ["handy", "handy"]
    assert points(house, house.wren) == 5


def test_a_pick_builds_on_a_background_and_a_swap_leaves_the_background_s_rank(house):
    house.edit(house.wren, background="Scribe")
    pick(house)
    assert (house.rank(house.wren, "Lore"), points(house, house.wren)) == ("deft", 5)
    pick(house, "Riding", house.referee, instead_of="Lore")
    assert (house.rank(house.wren, "Lore"), points(house, house.wren)) == ("handy", 6)


def test_opening_ranks_spend_points_while_they_last_and_the_referee_gives_the_rest(house):
    pip = house.add("Pip", character_class="Thief", skills={"Lore": "deft", "Riding": "deft"})
    assert (house.rank(pip, "Riding"), points(house, pip), house.sheet(pip).points_overspent) == ("deft", 0, 0)


def test_a_player_s_opening_ranks_stop_at_their_points(house):
    def enter(**skills):
        return entering.enter_character(member=house.ann, draft=CharacterDraft("Pip", "Thief", skills=skills))

    with refused(Forbidden, field="skills"):
        enter(Lore="deft", Riding="deft")
    with refused(Forbidden, field="skills", naming=["level 5"]):
        enter(Lore="grand")
    assert points(house, enter(Lore="deft")) == 1


def test_fewer_points_flag_the_excess_and_take_no_rank(house):
    pick(house)
    pick(house)
    amend_rules(house, points=[{"first": 1}])
    assert (house.rank(house.wren, "Lore"), house.sheet(house.wren).points_overspent) == ("deft", 2)


def test_a_background_is_rolled_on_the_campaign_s_list_and_logged(game):
    draft = CharacterDraft("Pip", roll_background=True)
    pip = entering.enter_character(member=game.ann, draft=draft, thrower=dice(2))
    assert game.rank(pip, "Herbalism") == "skilled"
    assert "Pip enters the campaign, and rolls the background Apothecary." in game.log(game.ben)


def test_a_background_is_not_rolled_if_one_is_named_or_there_is_no_list(game):
    with refused(field="background"):
        game.add("Pip", background="Miner", roll_background=True)
    amend_rules(game, backgrounds=[])
    with refused(field="background"):
        game.add("Pip", roll_background=True)
