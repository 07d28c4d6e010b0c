from decimal import Decimal

import pytest
from hypothesis import given, strategies

from campaign import limits
from campaign.errors import Forbidden, Missing
from skills.rules import divide
from skills.selectors.homecoming import Homecoming, usual_terms
from skills.selectors.ledgers import ledgers_of
from skills.services import undoing
from skills.services.characters import deleting, gold
from skills.services.characters.homecoming import come_home
from tests.factories import refused


def share_out(game, amount, shares, **options):
    shares = {id: Decimal(str(share)) for id, share in shares.items()}
    return come_home(member=game.referee, asked=Homecoming(shares, treasure=amount, **options))


def give(game, giver, taker, amount, by=None, **options):
    return gold.give(member=by or game.referee, giver=giver, taker=taker, amount=amount, **options)


def purses(game):
    return [game.gold(game.wren), game.gold(game.odile)]


def reasons(member, character):
    return [payment.reason for payment in ledgers_of(member)[character] if payment.day is not None]


@given(strategies.integers(20, limits.GOLD), strategies.lists(strategies.integers(1, 10_000), min_size=1, max_size=20))
def test_no_gold_is_made_or_lost_and_less_than_a_coin_each_is_left(amount, sizes):
    division = divide(amount, {str(place): size for place, size in enumerate(sizes)})
    assert sum(division.portions.values()) + division.left == amount
    assert 0 <= division.left < len(sizes)


def test_half_shares_get_half_and_one_undo_takes_all_back(game):
    sharing = share_out(game, 1_000, {game.wren: 1, game.odile: 0.5})
    assert (purses(game), sharing.left) == ([5_666, 5_333], 1)
    assert game.log(game.ben, kind="gold")[-1] == "Odile gains 333 gp (half a share of treasure)."
    undoing.undo(member=game.referee)
    assert purses(game) == [5_000, 5_000]


def test_shares_are_remembered_only_when_asked_and_one_of_0_is_among_them(game):
    share_out(game, 100, {game.wren: 2})
    share_out(game, 100, {game.wren: 0, game.odile: 0.5}, remember=True)
    assert usual_terms(game.referee) == {game.wren: (0, 0), game.odile: (0.5, 0), game.rival: (1, 0)}


@pytest.mark.parametrize(
    ("amount", "share"),
    [
        (0, 1),
        (10, 0),
        (10, -1),
        (10, "NaN"),
        (10, 0.333),
        (1, 1),
        (limits.GOLD, 1),
    ],
)
def test_a_treasure_that_cannot_be_shared_pays_nobody(game, amount, share):
    game.edit(game.odile, gold=limits.GOLD - 100)
    with refused():
        share_out(game, amount, {game.wren: share, game.odile: share})
    assert game.gold(game.wren) == 5_000


def test_a_purse_on_paper_has_its_share_and_its_gift_recorded(game):
    game.edit(game.odile, gold=None)
    assert "on paper for Odile" in share_out(game, 100, {game.wren: 1, game.odile: 1}).summary
    assert "Odile’s paper" in give(game, game.odile, game.wren, 9_000)
    assert purses(game) == [14_050, None]
    assert reasons(game.referee, game.odile) == ["a share of treasure", "Given to Wren"]


def test_a_player_gives_their_own_gold_today_to_someone_in_sight(game):
    game.advance(1)
    give(game, game.wren, game.odile, 150, by=game.ann, reason="a bet")
    assert game.log(game.ben, kind="gold") == [
        "Wren gives Odile 150 gp (a bet).",
        "Odile gains 150 gp from Wren (a bet).",
    ]
    assert reasons(game.ben, game.odile) == ["From Wren (a bet)"]
    with refused(Forbidden, field="character"):
        give(game, game.odile, game.wren, 1, by=game.ann)
    with refused(Forbidden):
        give(game, game.wren, game.odile, 1, by=game.ann, day=0)
    with refused(Missing, field="character"):
        give(game, game.wren, game.rival, 1, by=game.ann)


@pytest.mark.parametrize("amount", [-5, 0, 5_001])
def test_a_gift_must_be_gold_that_the_giver_has(game, amount):
    with refused(field="amount"):
        give(game, game.wren, game.odile, amount)


def test_nobody_gives_to_themselves(game):
    with refused(field="taker"):
        give(game, game.wren, game.wren, 1)


def test_a_backdated_gift_must_have_been_affordable_on_its_day(game):
    game.advance(5)
    game.pay(game.wren, 1_000)
    with refused(naming=["1 gp"]):
        give(game, game.wren, game.odile, 5_001, day=2)


def test_a_gift_with_a_hidden_character_reads_as_a_plain_payment_until_they_are_revealed(game):
    give(game, game.wren, game.rival, 10)
    give(game, game.rival, game.wren, 20)
    assert game.log(game.ann, kind="gold") == ["Wren spends 10 gp.", "Wren gains 20 gp."]
    assert reasons(game.ann, game.wren) == ["", ""]
    game.edit(game.rival, name="The Stranger")
    game.edit(game.rival, hidden=False)
    assert game.log(game.ann, kind="gold") == ["Wren gives The Stranger 10 gp.", "Wren gains 20 gp from The Stranger."]
    assert reasons(game.ann, game.wren) == ["Given to The Stranger", "From The Stranger"]


@pytest.mark.parametrize("side", ["Wren gives", "Odile gains"])
def test_either_side_of_a_gift_is_voided_and_restored_with_the_other(game, side):
    give(game, game.wren, game.odile, 150)
    undoing.void(member=game.referee, entry=game.entry_saying(side))
    assert purses(game) == [5_000, 5_000]
    undoing.restore(member=game.referee, entry=game.entry_saying(side))
    assert purses(game) == [4_850, 5_150]


def test_a_gift_that_has_been_spent_is_not_voided(game):
    give(game, game.wren, game.odile, 150)
    game.pay(game.odile, -5_100)
    with refused(naming=["Odile", "100 gp"]):
        undoing.void(member=game.referee, entry=game.entry_saying("Wren gives"))


def test_a_rewind_voids_a_treasure_and_a_gift(game):
    game.advance(3)
    share_out(game, 100, {game.wren: 1, game.odile: 1})
    give(game, game.wren, game.odile, 150)
    game.advance(-1)
    assert purses(game) == [5_000, 5_000]


def test_one_side_of_a_gift_cannot_be_deleted(game):
    give(game, game.wren, game.odile, 150)
    with refused():
        deleting.delete_character(member=game.referee, character=game.odile)
