from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import limits
from campaign.errors import Forbidden
from skills.services.characters import experience
from skills.services.setup import configuring
from skills.services.training import advancing
from skills.services.training.outlook import preview_advance
from tests.factories import refused


def test_a_rank_arrives_on_the_day_that_its_course_ends(game):
    game.enrol(game.wren)
    assert game.advance(29) == ""
    assert game.rank(game.wren) is None
    assert game.advance(1) == "Wren is now skilled in Tracking."
    assert game.rank(game.wren) == "skilled"


def test_a_long_move_logs_each_rank_once_and_on_its_own_day(game):
    game.enrol(game.wren, rank="expert")
    game.advance(500)
    game.advance(1)
    assert [line.day for line in game.lines(game.ben, kind="rank")] == [30, 120]


def test_a_hidden_character_s_rank_is_news_only_to_the_referee(game):
    game.enrol(game.rival, skill="Lore")
    assert game.advance(30) == "Vesper is now skilled in Lore."
    assert game.log(game.ann, kind="training") == []


def test_going_back_takes_a_rank_away_until_time_reaches_it_again(game):
    game.enrol(game.wren)
    game.advance(30)
    game.advance(-1)
    assert game.rank(game.wren) is None
    assert game.lines(kind="rank") == []
    assert game.advance(1) == "Wren is now skilled in Tracking."


def test_going_back_voids_what_is_dated_later_and_keeps_that_day_s(game):
    game.advance(5)
    game.pay(game.wren, 10)
    game.advance(1)
    game.pay(game.wren, 200)
    game.advance(-1)
    assert game.gold(game.wren) == 5_010


def test_going_back_voids_nothing_in_another_campaign(game):
    game.advance(5)
    game.pay(game.wren, 10)
    for days in (1, -1):
        advancing.advance_training(member=game.stranger, days=days)
    assert game.log(kind="gold") == ["Wren gains 10 gp."]


def test_the_date_reaches_both_ends_of_the_campaign(game):
    game.advance(limits.LAST_DAY)
    game.advance(-limits.LAST_DAY)
    assert game.today == 0


@pytest.mark.parametrize("days", [0, -1, limits.LAST_DAY + 1])
def test_a_move_must_lead_to_another_day_of_the_campaign(game, days):
    with refused(field="days"):
        game.advance(days)


def test_two_moves_from_the_same_day_act_once(game):
    first_tab = game.referee
    second_tab = game.referee
    advancing.advance_training(member=first_tab, days=7, from_day=0)
    with refused():
        advancing.advance_training(member=second_tab, days=7, from_day=0)
    assert game.today == 7


def test_the_next_rank_is_the_first_after_today(game):
    assert advancing.days_to_next_completion(member=game.referee) is None
    game.enrol(game.wren, rank="expert")
    game.advance(30)
    assert advancing.days_to_next_completion(member=game.referee) == 90


def test_a_preview_names_the_ranks_ahead_and_moves_nothing(game):
    game.enrol(game.wren)
    outlook = preview_advance(member=game.referee, days=40)
    assert (outlook.day, outlook.ranks) == (40, [(30, "Wren will be skilled in Tracking.")])
    assert game.today == 0


@pytest.mark.parametrize("days", [40, -1])
def test_a_preview_only_reads(game, days):
    game.enrol(game.wren)
    game.advance(1)
    with CaptureQueriesContext(connection) as queries:
        preview_advance(member=game.referee, days=days)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_preview_of_going_back_names_what_would_be_voided(game):
    game.advance(5)
    game.pay(game.wren, 10)
    outlook = preview_advance(member=game.referee, days=-1)
    assert [line.text for line in outlook.voided] == ["Wren gains 10 gp."]
    assert game.gold(game.wren) == 5_010


def test_a_preview_of_going_back_calls_an_award_an_award(game):
    configuring.set_experience(member=game.referee, changes={"rate": Decimal(1)})
    game.enrol(game.wren)
    game.advance(30)
    experience.award(member=game.referee, character=game.wren)
    assert preview_advance(member=game.referee, days=-1).voided_in_short == "1 award"


def test_only_a_referee_moves_time_or_looks_ahead(game):
    for service in (advancing.advance_training, preview_advance):
        with refused(Forbidden):
            service(member=game.ann, days=1)
    with refused(Forbidden):
        advancing.days_to_next_completion(member=game.ann)
