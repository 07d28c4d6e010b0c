from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from skills.rules import PRESETS, UNRANKED, Dice, Outcome, Term, odds_in_words, points_earned, with_settings
from skills.rules.checks import wording
from skills.rules.checks.odds import Odds, odds_of
from skills.rules.systems.presets.middle_road import EXPERT, MASTER, SKILLED
from tests.factories import refused
from tests.skills.rules.characters.parties import character

ROAD = PRESETS["middle-road"].rules.system
SIMPLE = PRESETS["simple-2d6"].rules.system
TRAINED = 1
BONUS_TABLE = {
    UNRANKED: (0, 0, 0, 0, 0),
    SKILLED: (1, 1, 2, 3, 15),
    EXPERT: (1, 2, 4, 5, 25),
    MASTER: (2, 3, 5, 8, 40),
}
ranks = st.sampled_from(list(BONUS_TABLE))
modifiers = st.integers(-6, 6)


def side(rank=UNRANKED, dex=0, modifier=0, reason="", rules=ROAD):
    plain = rules.side("Wren", rank)
    return replace(plain, terms=(Term(dex, "DEX"), *plain.terms), modifier=modifier, reason=reason)


def check(chance, rank=UNRANKED, rules=ROAD, hazard=False, bonus=None, **how):
    return rules.check(
        side(rank, rules=rules, **how), rules.read_chance(chance, {}, rules.rung(rank).dice), hazard=hazard, bonus=bonus
    )


@pytest.mark.parametrize("rank", BONUS_TABLE)
def test_every_cell_of_the_bonus_table(rank):
    assert tuple(ROAD.rung(rank).bonus(Dice(1, sides)) for sides in (4, 8, 12, 20, 100)) == BONUS_TABLE[rank]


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
    assert tuple(check(f"{dice} 3+", rank).bonus for rank in (SKILLED, EXPERT, MASTER)) == bonuses


def test_the_post_s_thief_sneaks_up_on_the_cleric():
    odds = odds_of(ROAD.contest(side(SKILLED, dex=2), side(dex=1)))
    assert odds == Odds(Fraction(33, 48), Fraction(5, 48), Fraction(10, 48))


def test_an_expert_tracker_turns_50_per_cent_into_75_whatever_their_ability():
    assert odds_of(check("50%", EXPERT, dex=3)).success == Fraction(3, 4)


def test_a_top_face_beats_a_one_for_either_side_and_the_log_says_why():
    low, high = side(modifier=-3), side(dex=3)
    assert (ROAD.contest(low, high).verdict(6, 1), ROAD.contest(high, low).verdict(1, 6)) == ("success", "failure")
    assert "A top face beats a 1." in wording.describe_roll(ROAD.contest(low, high), (6,), (1,))


def test_a_result_reads_as_arithmetic():
    made = check("5+", SKILLED, dex=2, modifier=-2, reason="dry leaves")
    assert wording.describe_roll(made, (6,), ()) == (
        "The d8 shows 6, making 6 with +2 for DEX and −2 for dry leaves, and it needed 5 or more."
    )


def test_a_bonus_can_be_lowered_and_never_raised():
    assert [check("3d6 13+", SKILLED, bonus=bonus).verdict(10) for bonus in (None, 2)] == ["success", "failure"]
    with refused(field="bonus"):
        check("3d6 13+", SKILLED, bonus=4)


def test_certainties_are_named_and_still_rolled():
    assert odds_in_words(odds_of(check("10+"))) == "cannot succeed"
    assert odds_in_words(odds_of(check("70%", MASTER))) == "cannot fail"
    assert check("10+").verdict(6) == Outcome.FAILURE


@pytest.mark.parametrize(
    ("score", "road", "simple"),
    [(None, 0, 0), (1, -3, -1), (3, -3, -1), (5, -2, -1), (8, -1, -1), (9, 0, 0), (13, 1, 1), (17, 2, 1), (19, 3, 1)],
)
def test_ability_modifiers(score, road, simple):
    assert (ROAD.modifier(score), SIMPLE.modifier(score)) == (road, simple)


def test_simple_skills_difficulties():
    odds = {word: odds_of(check(word, TRAINED, SIMPLE)).success for word in ("simple", "Hard", "DIFFICULT", "2d6 9+")}
    assert list(odds.values()) == [1, Fraction(10, 36), Fraction(1, 36), Fraction(10, 36)]
    assert odds_of(check("difficult", rules=SIMPLE)).success == 0
    assert odds_of(check("15%", TRAINED, SIMPLE, dex=1)).success == Fraction(15, 100)


def test_picks_come_every_three_levels():
    assert [points_earned(SIMPLE, character(level=level)) for level in range(11)] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4]
    sooner = with_settings(PRESETS["simple-2d6"].rules, {"second_pick_level": 3}).system
    assert [points_earned(sooner, character(level=level)) for level in (2, 3, 5, 6, 9)] == [1, 2, 2, 3, 4]


@given(ranks, modifiers, ranks, modifiers)
def test_contest_odds_agree_with_icepool(ours, our_add, theirs, their_add):
    top, their_top = 6 + 2 * ours, 6 + 2 * theirs

    def lead(a, b):
        return 1 if (a, b) == (top, 1) else -1 if (a, b) == (1, their_top) else a + our_add - b - their_add

    die = icepool.map(lead, icepool.d(top), icepool.d(their_top))
    expected = Odds(die.probability(">", 0), die.probability(0), die.probability("<", 0))
    assert odds_of(ROAD.contest(side(ours, our_add), side(theirs, their_add))) == expected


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
    assert odds_of(made).success == die.probability(*winning[low, hazard])
