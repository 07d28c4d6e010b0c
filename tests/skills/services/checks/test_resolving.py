from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.errors import Forbidden, Missing
from campaign.models import Entry
from skills.rules import Entrant, Visibility
from skills.services import resolve_check
from skills.services.characters import gold
from skills.services.checks import resolving
from skills.services.checks.resolving import TooFast
from tests.factories import GUARD, HOUND, check, refused

either_service = pytest.mark.parametrize("service", [resolving.resolve_check, resolving.preview_check])


@pytest.mark.parametrize(("face", "outcome"), [(3, "failure"), (4, "success")])
def test_a_roll_succeeds_when_it_meets_its_target(game, face, outcome):
    (roll,) = game.roll(check(game.wren, chance="4+"), face, by=game.ann)
    assert game.result(roll, game.ben).outcome == outcome


def test_a_roll_uses_the_die_of_the_rank_and_the_skill_s_ability(game):
    (roll,) = game.roll(check(game.wren, skill="Hide"), 5)
    assert game.result(roll).sides == 8
    assert game.result(roll).total == 7


def test_real_dice_are_used_as_typed_and_marked(game):
    (roll,) = game.roll(check(game.wren, faces=(2,)), by=game.ann)
    assert game.result(roll).faces == (2,)
    assert game.result(roll).marks == ("real dice",)


def test_a_roll_made_during_a_course_is_marked(game):
    game.enrol(game.wren)
    (roll,) = game.roll(check(game.wren), 2)
    assert game.result(roll).marks == ("in training",)


def test_everyone_in_a_contest_throws_once(game):
    rolls = game.roll(check(game.wren, game.odile, against=[GUARD, HOUND]), 2, 4, 3, 4)
    assert [game.result(roll).outcome for roll in rolls] == ["success", "failure", "success", "tie"]


def test_a_contest_with_a_hidden_character_is_secret(game):
    (roll,) = game.roll(check(game.wren, against=[Entrant(game.rival, "Tracking")]), 2, 4)
    assert game.result(roll).visibility == Visibility.SECRET
    assert game.log(game.ann, kind="roll") == []


@pytest.mark.parametrize("veil", [{"hide_target": True}, {"visibility": Visibility.BLIND}])
def test_players_cannot_count_opponents_whom_they_do_not_see(game, veil):
    game.roll(check(game.wren, against=[GUARD, HOUND], **veil), 2, 4, 3)
    assert len(game.log(kind="roll")) == 2
    assert len(game.log(game.ann, kind="roll")) == 1


def test_a_hidden_opponent_s_real_dice_leave_no_mark(game):
    (roll,) = game.roll(check(game.wren, against=[Entrant(name="Guard", faces=(2,))], hide_target=True), 3)
    assert game.result(roll, game.ann).marks == ()


def test_a_preview_gives_the_odds_and_rolls_nothing(game):
    ((prepared,),) = resolving.preview_check(member=game.ann, request=check(game.wren, chance="4+"))
    assert prepared.odds.success == 0.5
    assert game.log(kind="roll") == []


@either_service
def test_a_player_rolls_only_for_their_own_characters(game, service):
    with refused(Forbidden, field="character"):
        service(member=game.ann, request=check(game.wren, game.odile))


@either_service
def test_to_a_player_a_hidden_opponent_does_not_exist(game, service):
    with refused(Missing, field="character"):
        service(member=game.ann, request=check(game.wren, against=[Entrant(game.rival, "Hide")]))


@pytest.mark.parametrize(
    "options",
    [
        {"chance": "50%", "bonus": 0},
        {"visibility": Visibility.BLIND, "faces": (3,)},
        {"visibility": Visibility.SECRET},
        {"hide_target": True},
        {"against": [Entrant(name="Guard", faces=(1,))]},
    ],
)
def test_a_player_has_none_of_the_referee_s_options(game, options):
    with refused(Forbidden):
        game.roll(check(game.wren, **options), by=game.ann)


def test_a_stranger_cannot_roll_for_anyone_here(game):
    with refused(Missing, field="character"):
        game.roll(check(game.wren), 3, by=game.stranger)


def test_a_refusal_part_way_through_a_group_logs_nothing(game):
    with refused(Missing, field="character"):
        game.roll(check(game.wren, "nobody"), 3, 3)
    assert game.log(kind="roll") == []


def test_a_player_who_rolls_too_fast_waits_a_minute(game, monkeypatch):
    monkeypatch.setattr(resolving, "PLAYER_ROLLS_A_MINUTE", 2)
    for _ in range(2):
        game.roll(check(game.wren), 3, by=game.ann)
    Entry.objects.update(written=timezone.now() - timedelta(seconds=30))
    with refused(resolving.TooFast, naming=["2 times"]):
        game.roll(check(game.wren), 3, by=game.ann)

    Entry.objects.update(written=timezone.now() - timedelta(seconds=61))
    game.roll(check(game.wren), 3, by=game.ann)
    assert len(game.log(kind="roll")) == 3


def test_a_referee_may_roll_at_any_pace(game, monkeypatch):
    monkeypatch.setattr(resolving, "PLAYER_ROLLS_A_MINUTE", 1)
    for _ in range(2):
        game.roll(check(game.wren), 3)
    assert len(game.log(kind="roll")) == 2


def test_a_player_s_limit_counts_each_roll_of_a_group_check_and_nothing_but_rolls(game):
    foes = [Entrant(name="Rat")] * 20
    party = [game.add(f"P{number}", player=game.ann.uid) for number in range(7)]
    with refused(naming=["140"]):
        resolve_check(member=game.ann, request=check(*party, against=foes))
    resolve_check(member=game.ann, request=check(*party[:5], against=foes))
    gold.record(member=game.ann, character=game.wren, amount=1)
    with refused(TooFast, naming=["120"]):
        resolve_check(member=game.ann, request=check(*party[:2], against=foes))
    assert len(resolve_check(member=game.ann, request=check(party[0], against=foes))) == 20
