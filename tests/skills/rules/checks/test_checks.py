from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skills.rules.systems.middle_road import MiddleRoad
from skills.rules.systems.simple_skills import SimpleSkills

from campaign.errors import Refusal
from skills.rules.checks import wording
from skills.rules.checks.dice import Dice
from skills.rules.checks.verdict import Odds, Outcome, Side, Term
from skills.rules.systems.ranks import Rank

ROAD, SIMPLE = MiddleRoad(), SimpleSkills()
BONUS_TABLE = {
    UNRANKED: (0, 0, 0, 0, 0),
    FIRST_LEARNT: (1, 1, 2, 3, 15),
    Rank.EXPERT: (1, 2, 4, 5, 25),
    Rank.MASTER: (2, 3, 5, 8, 40),
}
ranks, modifiers = st.sampled_from(Rank), st.integers(-6, 6)


def side(rank=UNRANKED, dex=0, modifier=0, reason="", rules=ROAD):
    terms = (Term(dex, "DEX"), *rules.rank_terms(rank, None))
    return Side("Wren", rules.dice(rank), rank, rules.rank_names[rank], "Hide", terms, modifier, reason)


def check(chance, rank=UNRANKED, rules=ROAD, hazard=False, bonus=None, **how):
    return rules.check(side(rank, rules=rules, **how), rules.read_chance(chance, {}), hazard=hazard, bonus=bonus)


@pytest.mark.parametrize("rank", Rank)
def test_every_cell_of_the_bonus_table(rank):
    assert tuple(ROAD.bonus(rank, Dice(1, sides)) for sides in (4, 8, 12, 20, 100)) == BONUS_TABLE[rank]


@pytest.mark.parametrize(
    ("dice", "bonuses"),
    [
        ("d3", (1, 1, 2)),
        ("2d4", (1, 2, 3)),
        ("2d6", (2, 4, 5)),
        ("d12+9", (2, 4, 5)),
        ("3d6", (3, 5, 8)),
        ("d30", (5, 8, 12)),
    ],
)
def test_the_column_goes_by_the_dice_s_highest_total(dice, bonuses):
    assert tuple(check(f"{dice} 3+", rank).bonus for rank in ROAD.ranks[1:]) == bonuses


def test_the_post_s_thief_sneaks_up_on_the_cleric():
    odds = ROAD.contest(side(FIRST_LEARNT, dex=2), side(dex=1)).odds()
    assert odds == Odds(Fraction(33, 48), Fraction(5, 48), Fraction(10, 48))


def test_an_expert_tracker_turns_50_per_cent_into_75_whatever_their_ability():
    assert check("50%", Rank.EXPERT, dex=3).odds().success == Fraction(3, 4)


def test_a_top_face_beats_a_one_for_either_side_and_the_log_says_why():
    low, high = side(modifier=-3), side(dex=3)
    assert (ROAD.contest(low, high).verdict(6, 1), ROAD.contest(high, low).verdict(1, 6)) == ("success", "failure")
    assert "a top face beats a 1" in wording.describe_roll(ROAD.contest(low, high), (6,), (1,))


def test_a_result_reads_as_arithmetic():
    made = check("5+", FIRST_LEARNT, dex=2, modifier=-2, reason="dry leaves")
    assert wording.describe_roll(made, (6,), ()) == "d8 shows 6, +2 DEX, −2 dry leaves = 6 against 5+"


def test_a_bonus_can_be_lowered_and_never_raised():
    assert [check("3d6 13+", FIRST_LEARNT, bonus=bonus).verdict(10) for bonus in (None, 2)] == ["success", "failure"]
    with pytest.raises(Refusal, match="only be lowered"):
        check("3d6 13+", FIRST_LEARNT, bonus=4)


def test_certainties_are_named_and_still_rolled():
    assert wording.odds_in_words(check("10+").odds()) == "cannot succeed"
    assert wording.odds_in_words(check("70%", Rank.MASTER).odds()) == "cannot fail"
    assert check("10+").verdict(6) == Outcome.FAILURE


@pytest.mark.parametrize(
    ("score", "road", "simple"),
    [(None, 0, 0), (1, -3, -1), (3, -3, -1), (5, -2, -1), (8, -1, -1), (9, 0, 0), (13, 1, 1), (17, 2, 1), (19, 3, 1)],
)
def test_ability_modifiers(score, road, simple):
    assert (ROAD.modifier(score), SIMPLE.modifier(score)) == (road, simple)


def test_simple_skills_difficulties():
    odds = {
        word: check(word, FIRST_LEARNT, SIMPLE).odds().success for word in ("simple", "Hard", "DIFFICULT", "2d6 9+")
    }
    assert list(odds.values()) == [1, Fraction(10, 36), Fraction(1, 36), Fraction(10, 36)]
    assert check("difficult", rules=SIMPLE).odds().success == 0
    assert check("15%", FIRST_LEARNT, SIMPLE, dex=1).odds().success == Fraction(15, 100)


def test_picks_come_every_three_levels():
    assert [SIMPLE.picks(level) for level in range(11)] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4]
    assert [SimpleSkills(second_pick_level=3).picks(level) for level in (2, 3, 5, 6, 9)] == [1, 2, 2, 3, 4]


@given(ranks, modifiers, ranks, modifiers)
def test_contest_odds_agree_with_icepool(ours, our_add, theirs, their_add):
    top, their_top = 6 + 2 * ours, 6 + 2 * theirs

    def lead(a, b):
        return 1 if (a, b) == (top, 1) else -1 if (a, b) == (1, their_top) else a + our_add - b - their_add

    die = icepool.map(lead, icepool.d(top), icepool.d(their_top))
    expected = Odds(die.probability(">", 0), die.probability(0), die.probability("<", 0))
    assert ROAD.contest(side(ours, our_add), side(theirs, their_add)).odds() == expected


@given(
    ranks,
    modifiers,
    st.integers(1, 4),
    st.sampled_from([3, 6, 8, 20]),
    st.integers(0, 40),
    st.booleans(),
    st.booleans(),
)
def test_chance_odds_agree_with_icepool(rank, modifier, count, sides, number, low, hazard):
    made = check(f"{count}d{sides} {'<=' if low else '>='} {number}", rank, hazard=hazard, modifier=modifier)
    die, aid = count @ icepool.d(sides), made.bonus + modifier
    winning = {
        (False, False): (">=", number - aid),
        (True, False): ("<=", number + aid),
        (False, True): ("<", number + aid),
        (True, True): (">", number - aid),
    }
    assert made.odds().success == die.probability(*winning[low, hazard])
