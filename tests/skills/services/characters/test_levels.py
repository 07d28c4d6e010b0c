"""Levels as dated facts. Wren is a thief of level 4."""

import json

import pytest

from campaign.errors import Clash, Forbidden
from skills.models import CharacterClass
from skills.rules import Enrolment
from skills.selectors.level_training import usual_training
from skills.services import undoing
from skills.services.characters import levels, ranks
from skills.services.setup import catalogue, changing_rules
from skills.services.training import enrolling, training_requests
from skills.services.training.outlook import preview_advance
from skills.transfer.campaign_file.exporting import export
from tests.factories import dice, make_game, refused
from tests.forms import values_of
from tests.skills.services.crossings.states import what_players_get


def grant(game, character=None, **options):
    return levels.grant_level(member=game.referee, character=character or game.wren, **options)


def level(game, character=None):
    return game.sheet(character or game.wren).character.level_text


def use(game, book):
    changing_rules.use_book(member=game.referee, book=book, thieves=False)


def test_a_level_is_taken_back_by_undo_and_by_a_rewind(game):
    game.advance(3)
    assert "level 5" in grant(game)
    undoing.undo(member=game.referee)
    assert level(game) == "4"
    undoing.redo(member=game.referee)
    assert level(game) == "5"
    game.advance(-1)
    assert level(game) == "4"


def test_two_referees_who_grant_the_same_level_grant_one(game):
    grant(game, counted_on=4)
    with refused(Clash):
        grant(game, counted_on=4)
    with refused(Forbidden):
        levels.grant_level(member=game.ann, character=game.wren)
    assert level(game) == "5"


def test_a_typed_level_sets_what_it_is_today_and_later_gains_add_to_it(game):
    grant(game)
    game.edit(game.wren, level=8)
    assert level(game) == "8"
    grant(game)
    assert level(game) == "9"


def test_a_level_is_not_voided_from_under_a_later_one(game):
    grant(game)
    grant(game)
    with refused(naming=["Wren", "6"]):
        undoing.void(member=game.referee, entry=game.entry_saying("reaches level 5"))


def test_a_pick_that_rested_on_a_lost_level_is_flagged(db):
    game = make_game("2d6-levels", highest_rank="level 4")
    pip = game.add("Pip", character_class="Fighter")
    skills = iter(f"Craft {letter}" for letter in "ABCDEFGHIJKLMNOP")
    points = game.sheet(pip).points_left
    while game.sheet(pip).points_left == points:
        grant(game, pip)
    while game.sheet(pip).points_left:
        ranks.pick(member=game.referee, character=pip, skill=next(skills))
    undoing.void(member=game.referee, entry=game.entry_saying(f"reaches level {level(game, pip)}"))
    assert game.sheet(pip).points_overspent


def test_the_next_level_goes_by_the_class_unless_it_is_typed_and_a_typed_one_serves_once(game):
    use(game, "bx")
    game.edit(game.wren, xp=9_599)
    assert (game.sheet(game.wren).next_level_xp, game.sheet(game.wren).can_level) == (9_600, False)
    game.edit(game.wren, next_level_xp=9_000)
    assert game.sheet(game.wren).can_level
    grant(game)
    assert (game.sheet(game.wren).next_level_xp, game.sheet(game.wren).can_level) == (20_000, False)


def test_one_of_several_classes_must_be_named_and_keeps_its_gain_through_a_rename(game):
    game.edit(game.wren, character_class="Fighter/Thief", levels={"Fighter": 2, "Thief": 4})
    with refused(field="class"):
        grant(game)
    grant(game, calling="fighter")
    assert level(game) == "3/4"
    grant(game, calling="Thief")
    thief = game.id_of(CharacterClass, "Thief")
    catalogue.save(member=game.referee, model=CharacterClass, id=thief, changes={"name": "Rogue"})
    assert level(game) == "3/5"


def test_training_for_a_level_slides_with_a_journey_and_ends_on_the_day_foretold(game):
    use(game, "osric")
    asked = usual_training(game.referee.campaign, game.sheet(game.odile))
    project = enrolling.enrol(member=game.referee, enrolment=asked, thrower=dice(2))
    assert (game.course(project).end, game.gold(game.odile)) == (14, 500)
    game.record("away", game.odile, day=5, until=9)
    assert "level 4" in str(preview_advance(member=game.referee, days=18))
    game.advance(17)
    assert level(game, game.odile) == "3"
    assert "level 4" in game.advance(1)
    assert level(game, game.odile) == "4"
    assert json.loads(export(member=game.referee))["courses"][0]["gives_level"]


def test_a_players_request_for_a_level_has_its_dice_thrown_when_it_is_approved(game):
    asked = Enrolment(game.wren, project="A carouse", gives_level=True).with_terms("1d6x100", 3)
    request = training_requests.ask(member=game.ann, enrolment=asked).uid
    assert game.gold(game.wren) == 5_000
    training_requests.approve(member=game.referee, request=request)
    game.advance(3)
    assert (5_000 - game.gold(game.wren) in range(100, 601, 100), level(game)) == (True, "5")


def test_a_hidden_characters_level_changes_nothing_for_players(game):
    before = what_players_get(game)
    grant(game, game.rival)
    assert what_players_get(game) == before


@pytest.mark.parametrize("status", ["dead", "retired"])
def test_someone_out_of_play_gains_no_level(game, status):
    game.record(status, game.wren)
    with refused():
        grant(game)


def test_a_level_that_was_corrected_away_by_hand_is_not_taken_off_again(game):
    game.advance(2)
    grant(game)
    game.edit(game.wren, level=4)
    game.advance(-1)
    assert level(game) == "4"


def test_a_level_that_was_granted_anew_is_not_restored(game):
    grant(game)
    first = game.entry_saying("reaches level 5")
    undoing.void(member=game.referee, entry=first)
    grant(game)
    with refused():
        undoing.restore(member=game.referee, entry=first)


def test_a_request_for_a_level_that_has_been_granted_since_gives_no_other(game):
    asked = Enrolment(game.wren, project="Training", days=7, gives_level=True)
    request = training_requests.ask(member=game.ann, enrolment=asked).uid
    grant(game)
    with refused(Clash):
        training_requests.approve(member=game.referee, request=request)


def test_training_in_one_of_several_classes_is_priced_for_that_class(table):
    table.put("/rules", **table.get("/rules") | {"level_training": {"days": "7", "price_per_level": 100}})
    pip = table.add("Pip", "Fighter/Thief", level=7, levels={"Thief": 3}, xp=0)
    assert "class=Thief" in table.page(f"characters/{pip}/level")
    offered = values_of(table.page(f"characters/{pip}/project?level=1&class=Thief"))
    assert (offered["project"], offered["price"], offered["calling"]) == ("Training for level 4", "300", "Thief")
