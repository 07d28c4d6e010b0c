"""The odds of systems made at random, against icepool and against the verdict on every throw."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from skills.rules import PRESETS, Outcome, describe_roll, odds_table, read_system
from skills.rules.checks.odds import Odds, odds_of
from tests.house_rules import house_file

NATURALS = ("none", "worst", "both", "second-die")
DRAWS = 25


def random_file(random, direction, naturals):
    ranks = []
    for name in ("green", "deft"):
        count = 1 if naturals == "second-die" else random.randint(1, 3)
        dice = f"{count}d{random.choice([2, 4, 6, 10] if count < 3 else [2, 3, 4])}"
        ranks.append({"name": name, "dice": dice, "keep": random.randint(1, count), "add": random.randint(-3, 3)})
    targets = [random.randint(0, 14), "score"] if direction == "low" else [random.randint(0, 14)]
    return house_file(
        ranks=ranks,
        direction=direction,
        naturals=naturals,
        target=random.choice(targets),
        modifiers={"1": -1, "9": 0, "13": 2},
        top_face=random.random() < 0.5,
    )


class Roller:
    """Someone drawn at random, worked out from the file alone. `margin` is how far a total beats their number."""

    def __init__(self, random, file):
        self.rank = random.randrange(2)
        self.score = random.choice([None, 4, 10, 15])
        self.situation = random.randint(-4, 4)
        self.is_low = file["direction"] == "low"
        rung = file["ranks"][self.rank]
        count, sides = map(int, rung["dice"].split("d"))
        best_of = icepool.d(sides).lowest if self.is_low else icepool.d(sides).highest
        self.die = best_of(count, rung["keep"])
        self.worst, *_, self.best = sorted(self.die.outcomes(), reverse=self.is_low)
        self.help = rung["add"] + self.situation
        if file["target"] == "score":
            self.number = self.score or 10
        else:
            self.number = file["target"]
            self.help += {None: 0, 4: -1, 10: 0, 15: 2}[self.score]

    def margin(self, total):
        return self.number + self.help - total if self.is_low else total + self.help - self.number

    def side(self, system):
        return replace(system.side("Wren", self.rank, "dex", self.score), modifier=self.situation)

    def goal(self, system):
        return system.usual_goal(None, "dex", self.score)

    def contestant(self, system):
        return replace(self.side(system), goal=self.goal(system) if self.is_low else None)


def expected_success(roller, naturals):
    def succeeds(total):
        if total == roller.worst and naturals in ("worst", "both"):
            return False
        return roller.margin(total) >= 0 or (total == roller.best and naturals == "both")

    success = roller.die.map(succeeds).probability(True)
    if naturals == "second-die" and success in (0, 1):
        upset = roller.die.probability(roller.best) ** 2
        return 1 - upset if success else upset
    return success


def expected_contest(ours, theirs, top_face):
    def lead(total, their_total):
        if top_face and (total, their_total) == (ours.best, theirs.worst):
            return 1
        if top_face and (total, their_total) == (ours.worst, theirs.best):
            return -1
        return ours.margin(total) - theirs.margin(their_total)

    die = icepool.map(lead, ours.die, theirs.die)
    return Odds(die.probability(">", 0), die.probability(0), die.probability("<", 0))


def every_throw(dice):
    return list(product(range(1, dice.sides + 1), repeat=dice.count))


def counted_odds(check):
    their_throws = every_throw(check.opponent.dice) if check.opponent else [()]
    tally = Counter(check.outcome(*throws) for throws in product(every_throw(check.dice), their_throws))
    return Odds(*(Fraction(tally[outcome], tally.total()) for outcome in Outcome))


@pytest.mark.parametrize("naturals", NATURALS)
@pytest.mark.parametrize("direction", ["high", "low"])
def test_the_odds_of_a_roll_agree_with_icepool_and_with_the_verdict_on_every_throw(direction, naturals):
    random = Random(direction + naturals)
    for _ in range(DRAWS):
        file = random_file(random, direction, naturals)
        system = read_system(file)
        roller = Roller(random, file)
        check = system.check(roller.side(system), roller.goal(system))
        assert odds_of(check).success == expected_success(roller, naturals), file
        assert odds_of(check) == counted_odds(check), file


@pytest.mark.parametrize("naturals", ["both", "second-die"])
@pytest.mark.parametrize("direction", ["high", "low"])
def test_the_odds_of_a_contest_agree_with_both_and_ignore_naturals(direction, naturals):
    random = Random(direction + naturals)
    for _ in range(DRAWS):
        file = random_file(random, direction, naturals)
        system = read_system(file)
        ours = Roller(random, file)
        theirs = Roller(random, file)
        contest = system.contest(ours.contestant(system), theirs.contestant(system))
        assert odds_of(contest) == expected_contest(ours, theirs, file["top_face"]), file
        assert odds_of(contest) == counted_odds(contest), file


def test_naturals_play_no_part_in_a_module_s_chance():
    system = replace(PRESETS["by-the-book"].rules.system, certain=())
    assert odds_of(system.check(system.side("", 0), system.read_chance("d20 <= 20", {}))).success == 1


def test_a_result_says_when_a_natural_or_a_second_die_decided_it():
    book = PRESETS["by-the-book"].rules.system
    pips = PRESETS["pips"].rules.system
    natural = book.check(book.side("", 0), book.read_chance("20", {}))
    second_die = pips.check(pips.side("", pips.top_rank), pips.usual_goal(None))
    assert "natural 20 always fails" in describe_roll(natural, (20,), ())
    assert "fails only if both dice show 6" in describe_roll(second_die, (6, 2), ())


def test_the_table_of_odds_has_a_row_for_each_rank():
    table = odds_table(PRESETS["pips"].rules.system)
    assert table.columns == ("1 or less",)
    assert [row.odds[0] for row in table.rows] == ["17%", "33%", "50%", "67%", "83%", "97%"]
