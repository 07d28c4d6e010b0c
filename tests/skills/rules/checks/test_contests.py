"""Which skill meets which, and when each side rolls its own chance."""

from dataclasses import replace
from fractions import Fraction

import pytest

from skills.rules import Attempt, CheckRequest, Entrant, Gives, TableRow, percent, prepare_checks, skill_that_meets
from skills.rules.checks.odds import Odds
from tests.factories import GUARD
from tests.skills.rules.characters.parties import MIDDLE_ROAD, character, prepared, rules_of, table

BOOK = rules_of("by-the-book", "bx")
THIEF = character("Wren", "Thief", level=3)
FIGHTER = character("Brann", "Fighter")


def wins(numerator, denominator):
    return Odds(Fraction(numerator, denominator), 0, 1 - Fraction(numerator, denominator))


@pytest.mark.parametrize("book", ["", "bx"])
def test_the_post_s_thief_and_cleric_come_out_as_printed_with_only_the_opponent_named(book):
    thief, cleric = character("Wren", "Thief", scores={"dex": 16}), character("Odile", "Cleric", scores={"wis": 13})
    roster = table(thief, cleric, rules=rules_of("middle-road", book, thieves=False))
    contest = prepared(roster, "Move Silently", against=Entrant("Odile"))
    # A d8+2 beats a d6+1 in 8, 7, 6, 5, 4 and 3 ways, as the d6 shows 1 to 6.
    assert (contest.odds.success, percent(contest.odds.success)) == (Fraction(33, 48), "69%")
    assert contest.check.opponent.skill == "Hear Noise"


@pytest.mark.parametrize(
    ("preset", "acting", "meeting"),
    [
        ("middle-road", "Hide in Shadows", "Watchfulness"),
        ("middle-road", "Hear Noise", "Move Silently"),
        ("middle-road", "Watchfulness", "Watchfulness"),
        ("middle-road", "Juggling", "Juggling"),
        ("simple-2d6", "Pick Pockets", "Focus"),
    ],
)
def test_an_opponent_with_no_skill_given_uses_the_one_that_meets_it(preset, acting, meeting):
    assert skill_that_meets(table(rules=rules_of(preset)), acting) == meeting


def test_a_thief_hides_on_her_own_percentage():
    assert prepared(table(THIEF, rules=BOOK), "Hide", against=GUARD).odds == wins(20, 100)


def test_one_who_fails_to_move_silently_is_heard_only_if_the_listener_succeeds():
    roster = table(THIEF, FIGHTER, rules=BOOK)
    # She is heard 70% of one time in six.
    assert prepared(roster, "Move Silently", against=GUARD).odds == wins(53, 60)
    assert prepared(roster, "Hear Noise", against=Entrant("Wren"), who="Brann").odds == wins(7, 60)


def test_a_fighter_hides_on_the_fallback_and_so_worse_than_a_thief():
    assert prepared(table(FIGHTER, rules=BOOK), "Hide", against=GUARD, who="Brann").odds == wins(5, 100)


def test_in_any_other_contest_of_own_chances_it_is_a_tie_unless_just_one_succeeds():
    roster = table(character(scores={"str": 16}), rules=BOOK)
    # It is 4-in-6 against anyone's 2-in-6.
    assert prepared(roster, "Open Doors", against=GUARD).odds == Odds(Fraction(4, 9), Fraction(4, 9), Fraction(1, 9))


def test_the_middle_road_gives_contests_to_the_skill_die_even_beside_a_whole_book():
    contest = prepared(table(THIEF, rules=rules_of("middle-road", "bx")), "Move Silently", against=GUARD)
    assert (contest.check.dice.plain, contest.odds.success) == ("d8", Fraction(27, 48))


def test_in_a_group_either_everyone_rolls_an_own_chance_or_nobody_does():
    roster = table(character(chances={"Lore": "40%"}), FIGHTER, rules=rules_of("2d6-levels"))

    def own_chances(*names):
        request = CheckRequest(tuple(Attempt(Entrant(name, "Lore")) for name in names), (GUARD,))
        return [each.check.side.alone is not None for (each,) in prepare_checks(roster, request)]

    assert (own_chances("Wren", "Brann"), own_chances("Brann")) == ([True, True], [False])


def test_help_for_everyone_helps_a_foe_with_no_sheet_too():
    rules = replace(MIDDLE_ROAD, tables=(TableRow("Lore", "", "level", Gives.HELP, ((1, 2),)),))
    odds = prepared(table(character(), rules=rules), "Lore", against=GUARD).odds
    assert odds.success == odds.failure == Fraction(15, 36)
