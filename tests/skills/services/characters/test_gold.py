import pytest

from campaign import limits
from campaign.errors import Forbidden
from skills.services.characters import gold
from tests.factories import refused


def test_a_player_records_gold_gained_and_spent(game):
    gold.record(member=game.ann, character=game.wren, amount=1_200, reason="loot")
    gold.record(member=game.ann, character=game.wren, amount=-6_200, day=0)
    assert game.gold(game.wren) == 0
    assert game.log(game.ben, kind="gold") == ["Wren gains 1,200 gp (loot).", "Wren spends 6,200 gp."]


@pytest.mark.parametrize("amount", [0, -5_001, limits.GOLD])
def test_an_amount_must_be_one_that_the_purse_can_bear(game, amount):
    with refused():
        game.pay(game.wren, amount)


def test_someone_in_debt_can_gain_gold_and_cannot_spend_it(game):
    game.enrol(game.wren, price=5_100, allow_debt=True)
    game.pay(game.wren, 40)
    assert game.gold(game.wren) == -60
    with refused(field="amount"):
        game.pay(game.wren, -1)


def test_a_player_keeps_only_their_own_gold_and_only_for_today(game):
    game.advance(1)
    with refused(Forbidden, field="character"):
        gold.record(member=game.ben, character=game.wren, amount=1)
    with refused(Forbidden):
        gold.record(member=game.ann, character=game.wren, amount=1, day=0)


def test_backdated_spending_must_have_been_affordable_on_its_day(game):
    game.advance(5)
    game.pay(game.wren, 1_000)
    with refused(naming=["1 gp"]):
        game.pay(game.wren, -5_001, day=2)
    game.pay(game.wren, -5_000, day=2)
    assert game.gold(game.wren) == 1_000


def test_setting_a_purse_records_the_difference(game):
    game.edit(game.wren, gold=4_750)
    assert game.log(kind="gold") == ["Wren spends 250 gp."]


def test_a_purse_is_not_set_below_nothing(game):
    with refused(field="gold"):
        game.edit(game.wren, gold=-1)


def test_gold_on_paper_takes_no_payments_until_a_purse_is_given(game):
    game.pay(game.wren, 300)
    game.edit(game.wren, gold=None)
    with refused(field="amount"):
        game.pay(game.wren, 1)
    game.edit(game.wren, gold=70)
    assert game.gold(game.wren) == 70
