"""The odds of advantage and disadvantage, certain faces and kept dice, against icepool."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from icepool import d

from skills.rules import Dice, Edge, Entrant, Outcome, read_rules
from skills.rules.checks.odds import Odds
from tests.factories import refused
from tests.house_rules import house_file
from tests.skills.rules.characters.parties import MIDDLE_ROAD, character, grant, prepared, rules_of, table

EDGES = (None, *Edge)
WREN = character()


def with_edge(die, edge, *, low_is_better=False):
    if edge is None:
        return die
    takes_the_lower = low_is_better == (edge == Edge.ADVANTAGE)
    return die.lowest(2) if takes_the_lower else die.highest(2)


def after_two_tries(success, edge):
    """The chance of success, from that of one try."""
    return {None: success, Edge.ADVANTAGE: 1 - (1 - success) ** 2, Edge.DISADVANTAGE: success**2}[edge]


def odds_of_leading(lead):
    return Odds(lead.probability(">", 0), lead.probability(0), lead.probability("<", 0))


TYPED = {
    "5": d(6) >= 5,
    "35%": d(100) <= 35,
    "2d6+1 9+": 2 @ d(6) + 1 >= 9,
    "3d6 keep 2 10+": d(6).highest(3, 2) >= 10,
    "3d6 keep 2 <= 5": d(6).lowest(3, 2) <= 5,
    "4d6kh3 > 12": d(6).highest(4, 3) > 12,
    "2d20kh1 >= 12": d(20).highest(2) >= 12,
    "2d20kl1 <= 14": d(20).lowest(2) <= 14,
    "2d20kl1 >= 12": d(20).lowest(2) >= 12,
    "d20 < 8": d(20) < 8,
}


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("typed", TYPED)
def test_a_typed_chance_is_tried_twice(typed, edge):
    odds = prepared(table(WREN), "Lore", typed, edge=edge).odds
    assert odds.success == after_two_tries(TYPED[typed].probability(True), edge)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(
    ("typed", "strikes"), [("2-in-6", d(6) <= 2), ("2d6 10+", 2 @ d(6) >= 10)], ids=["low", "high"]
)
def test_advantage_helps_to_escape_a_hazard(typed, strikes, edge):
    odds = prepared(table(WREN), "Lore", typed, hazard=True, edge=edge).odds
    assert odds.success == after_two_tries(strikes.probability(False), edge)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(("modifier", "success"), [(5, d(6).lowest(2) < 6), (-1, d(6).highest(2) == 1)], ids=["6", "0"])
def test_under_the_second_die_rule_both_dice_are_thrown_twice(modifier, success, edge):
    odds = prepared(table(WREN, rules=rules_of("pips")), "Lore", modifier=modifier, edge=edge).odds
    assert odds.success == after_two_tries(success.probability(True), edge)


@pytest.mark.parametrize("theirs", EDGES)
@pytest.mark.parametrize("ours", EDGES)
class TestEitherSideOfAContestMayHaveAnEdge:
    def test_where_a_top_face_beats_a_1(self, ours, theirs):
        def lead(d6, d8):
            return {(6, 1): 1, (1, 8): -1}.get((d6, d8), d6 - d8 - 5)

        foe = Entrant(name="Guard", rank="skilled", modifier=5, edge=theirs)
        expected = icepool.map(lead, with_edge(d(6), ours), with_edge(d(8), theirs))
        assert prepared(table(WREN), "Lore", against=foe, edge=ours).odds == odds_of_leading(expected)

    def test_where_a_rank_keeps_some_of_its_dice(self, ours, theirs):
        roster = table(WREN, rules=read_rules(house_file(), MIDDLE_ROAD), grants=[grant("Lore", 2)])
        expected = with_edge(d(6).highest(3, 2), ours) - (with_edge(2 @ d(6), theirs) - 1)
        odds = prepared(roster, "Lore", against=Entrant(name="Guard", edge=theirs), edge=ours).odds
        assert odds == odds_of_leading(expected)

    def test_where_each_rolls_under_a_score(self, ours, theirs):
        roster = table(character(scores={"int": 14}), rules=rules_of("roll-under"))
        our_die, their_die = (with_edge(d(20), edge, low_is_better=True) for edge in (ours, theirs))
        odds = prepared(roster, "Lore", against=Entrant(name="Guard", edge=theirs), edge=ours).odds
        assert odds == odds_of_leading((14 - our_die) - (10 - their_die))

    def test_where_a_thief_sneaks_on_her_own_chance(self, ours, theirs):
        roster = table(character("Wren", "Thief", level=3), rules=rules_of("by-the-book", "bx"))
        is_silent = with_edge(d(100), ours, low_is_better=True) <= 30
        is_deaf = with_edge(d(6), theirs, low_is_better=True) > 1
        wins = (is_silent | is_deaf).probability(True)
        odds = prepared(roster, "Move Silently", against=Entrant(name="Guard", edge=theirs), edge=ours).odds
        assert odds == Odds(wins, 0, 1 - wins)

    def test_where_own_chances_meet_in_one_skill(self, ours, theirs):
        wren = character(chances={"Lore": "3d6 keep 2 10+"})
        roster = table(wren, character("Tam", chances={"Lore": "40%"}), rules=rules_of("2d6-levels"))
        we_succeed = with_edge(d(6).highest(3, 2), ours) >= 10
        they_succeed = with_edge(d(100), theirs, low_is_better=True) <= 40
        lead = icepool.map(lambda we, they: int(we) - int(they), we_succeed, they_succeed)
        assert prepared(roster, "Lore", against=Entrant("Tam", edge=theirs), edge=ours).odds == odds_of_leading(lead)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(
    ("book", "skill", "typed", "success"),
    [
        ("", "Lore", "d20 <= 25", d(20) != 20),
        ("", "Lore", "d20 30+", d(20) == 20),
        ("", "Lore", "2d20kl1 <= 25", d(20) <= 25),
        ("bx", "Pick Pockets", "", d(100) != 100),
        ("bx", "Climb", "100%", d(100) <= 100),
        ("osric", "Lore", "0%", d(100) == 1),
    ],
    ids=["worst", "best", "two dice", "its skill", "another skill", "any skill"],
)
def test_certain_faces_hold_for_one_die_against_a_number(book, skill, typed, success, edge):
    roster = table(character("Wren", "Thief", level=14), rules=rules_of("by-the-book", book))
    assert prepared(roster, skill, typed, edge=edge).odds.success == after_two_tries(success.probability(True), edge)


def test_certain_faces_play_no_part_in_a_hazard():
    roster = table(WREN, rules=rules_of("by-the-book", "osric"))
    assert prepared(roster, "Lore", "100%", hazard=True).odds.success == 0


def test_a_typed_roll_under_an_ability_agrees_with_the_untyped_roll():
    roster = table(character(scores={"dex": 18}), rules=rules_of("by-the-book"))
    typed, untyped = (prepared(roster, "Riding", each, modifier=4).odds for each in ("roll under Dexterity", ""))
    assert typed.success == untyped.success == Fraction(19, 20)


def test_real_dice_are_the_first_throw_and_then_the_second():
    check = prepared(table(WREN), "Lore", "2d6 9+", edge=Edge.ADVANTAGE).check
    assert (check.outcome((6, 1, 6, 2)), check.outcome((1, 2, 6, 3))) == (Outcome.FAILURE, Outcome.SUCCESS)
    with refused(field="faces", naming=["4 faces"]):
        check.dice.accept((6, 3))


def test_the_dice_that_count_are_known_by_their_places():
    dice = Dice(3, 6, keep=2)
    assert sorted(dice.counted((1, 2, 6))) == [1, 2]
    assert sorted(replace(dice, edge=Edge.DISADVANTAGE).counted((1, 2, 6, 3, 1, 4))) == [3, 5]
