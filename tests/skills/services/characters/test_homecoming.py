"""Experience, and coming home. Wren, a thief of level 4, needs 9,600 XP for her next level under B/X."""

from decimal import Decimal

import pytest

from campaign import limits
from campaign.errors import Forbidden
from skills.rules import read_coins
from skills.selectors.experience import experience_accounts
from skills.selectors.homecoming import Homecoming, usual_terms
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.characters import experience, gold
from skills.services.characters.homecoming import come_home
from skills.services.setup import changing_rules, configuring
from tests.factories import refused
from tests.skills.services.crossings.states import what_players_get


@pytest.fixture
def home(game):
    changing_rules.use_book(member=game.referee, book="bx", thieves=False)
    game.edit(game.wren, xp=9_000, xp_bonus=10)
    game.edit(game.odile, xp=3_000)
    return game


def settle(game, shares=None, **parts):
    shares = {game.wren: 1, game.odile: "0.5"} if shares is None else shares
    asked = Homecoming({id: Decimal(share) for id, share in shares.items()}, awards_due=True, **parts)
    return come_home(member=game.referee, asked=asked)


def gold_earns(game, earned_by):
    configuring.set_experience(member=game.referee, changes={"rate": 1, "earned_by": earned_by})


def totals(game):
    return [(sheet.gold, sheet.xp) for sheet in map(game.sheet, (game.wren, game.odile))]


def due(game, character):
    return experience_accounts(game.referee, roster_of(game.referee))[character].due


def test_each_portion_is_rounded_down_before_and_after_the_bonus_and_one_undo_takes_all_back(home):
    before = totals(home)
    settled = settle(home, treasure=1_000, experience=1_000, charges={home.wren: 50, home.odile: 20})
    assert totals(home) == [(5_616, 9_732), (5_313, 3_333)]
    assert (settled.ready_for_a_level, home.sheet(home.wren).character.level) == ("Wren", 4)
    undoing.undo(member=home.referee)
    assert totals(home) == before


def test_voiding_one_line_of_a_homecoming_voids_them_all(home):
    before = totals(home)
    settle(home, treasure=300, experience=300)
    undoing.void(member=home.referee, entry=home.entry_saying("Odile is awarded"))
    assert totals(home) == before


def test_gold_that_is_found_earns_experience_and_a_gift_or_a_fee_does_not(home):
    gold_earns(home, "treasure")
    settle(home, treasure=300)
    gold.give(member=home.referee, giver=home.wren, taker=home.odile, amount=100)
    home.enrol(home.odile)
    assert ([xp for _, xp in totals(home)], due(home, home.odile)) == ([9_220, 3_100], 0)


def test_gold_that_is_spent_earns_once_and_only_if_it_is_a_fee_or_is_marked(home):
    gold_earns(home, "spending")
    home.enrol(home.odile)
    home.pay(home.odile, -7)
    gold.record(member=home.ben, character=home.odile, amount=-200, for_xp=True)
    assert (due(home, home.odile), home.sheet(home.odile).xp) == (1_200, 3_000)
    settle(home, treasure=300, charges={home.odile: 30}, charges_earn=True)
    assert (due(home, home.odile), home.sheet(home.odile).xp) == (0, 4_230)
    with refused():
        experience.award(member=home.referee, character=home.odile)


def test_a_typed_total_counts_the_awards_so_far_and_paper_keeps_none(home):
    settle(home, experience=300)
    home.edit(home.odile, xp=5_000)
    home.edit(home.wren, xp=None)
    assert "paper for Wren" in settle(home, experience=300).summary
    assert [xp for _, xp in totals(home)] == [None, 5_100]


def test_a_voided_award_from_before_a_correction_swallows_no_later_one(home):
    settle(home, shares={home.odile: 1}, experience=3_000)
    home.edit(home.odile, xp=300)
    undoing.void(member=home.referee, entry=home.entry_saying("Odile is awarded"))
    settle(home, shares={home.odile: 1}, experience=1_000)
    assert home.sheet(home.odile).xp == 1_000


def test_an_award_that_was_made_again_is_not_restored(home):
    gold_earns(home, "spending")
    home.enrol(home.odile)
    experience.award(member=home.referee, character=home.odile)
    first = home.entry_saying("Odile is awarded")
    undoing.void(member=home.referee, entry=first)
    experience.award(member=home.referee, character=home.odile)
    with refused():
        undoing.restore(member=home.referee, entry=first)


def test_a_backdated_homecoming_is_all_on_its_day(home):
    gold_earns(home, "treasure")
    home.advance(9)
    settle(home, shares={home.odile: 1}, treasure=500, day=2)
    home.advance(-4)
    assert home.sheet(home.odile).xp == 3_500


def test_a_charge_is_remembered_and_one_short_purse_stops_them_all(home):
    settle(home, shares={}, charges={home.wren: 50, home.odile: 5_000}, remember=True)
    assert usual_terms(home.referee)[home.wren] == (1, 50)
    with refused(naming=["Odile"]):
        settle(home, shares={}, charges={home.wren: 50, home.odile: 1})
    assert home.gold(home.wren) == 4_950


def test_players_cannot_tell_that_someone_hidden_had_a_share(home):
    home.edit(home.rival, xp=0)
    before = what_players_get(home)
    settle(home, shares={home.rival: 1}, treasure=700, experience=700)
    assert what_players_get(home) == before
    settle(home, shares={home.wren: 1, home.rival: 1}, treasure=888, experience=666)
    assert not [line for line in home.log(home.ann) if "888" in line or "666" in line or "Vesper" in line]


def test_the_limits_on_experience_and_on_who_awards_it(home):
    home.edit(home.odile, xp=limits.EXPERIENCE)
    with refused(naming=["Odile"]):
        settle(home, experience=300)
    for changes in ({"xp": -1}, {"xp_bonus": 101}):
        with refused():
            home.edit(home.wren, **changes)
    with refused(Forbidden):
        come_home(member=home.ann, asked=Homecoming({home.wren: Decimal(1)}, experience=5))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("3000 gp 4000 sp", "3,400 gp"),
        ("3,000gp, 4,000 SP and 10 pp", "3,450 gp"),
        ("12 gold + 55 silver pieces", "17 gp, leaving out 5 sp"),
        ("-3 ep 250cp", "−4 gp"),
        ("1,200", "1,200 gp"),
    ],
)
def test_coins_are_read_as_people_write_them(typed, words):
    assert read_coins(typed).words == words


@pytest.mark.parametrize("typed", ["", "lots", "3 gems", "1,5", "10 20 gp", "1e9"])
def test_what_is_no_coin_is_refused(typed):
    with refused():
        read_coins(typed)
