from campaign.errors import Forbidden
from skills.services import undoing
from skills.services.setup import changing_rules
from tests.factories import check, refused


def switch(game, preset):
    changing_rules.switch_preset(member=game.referee, preset=preset)


def test_a_switch_is_announced_renames_the_ranks_and_can_be_undone(simple_game):
    switch(simple_game, "middle-road")
    assert simple_game.rank(simple_game.rival) == "skilled"
    assert "The rules change from Simple Skills to The Middle Road." in simple_game.log(simple_game.ann)
    undoing.undo(member=simple_game.referee)
    assert simple_game.rank(simple_game.rival) == "trained"


def test_a_past_roll_reads_the_same_under_new_rules(simple_game):
    (roll,) = simple_game.roll(check(simple_game.wren, chance="Hard"), 5, 6)
    before = simple_game.result(roll)
    switch(simple_game, "middle-road")
    assert simple_game.result(roll) == before


def test_an_edit_that_changes_nothing_logs_nothing(game):
    before = game.log()
    changing_rules.change_rules(member=game.referee, edit=lambda rules: rules)
    assert game.log() == before


def test_new_rules_cannot_strand_a_rank_that_is_held(game):
    with refused(field="ranks"):
        switch(game, "simple-2d6")


def test_new_rules_cannot_strand_a_rank_that_is_being_trained_to(game):
    game.set_rank(game.rival, "skilled")
    game.enrol(game.wren, rank="expert")
    with refused(field="ranks"):
        switch(game, "simple-2d6")


def test_only_a_referee_changes_the_rules(game):
    with refused(Forbidden):
        changing_rules.switch_preset(member=game.ann, preset="simple-2d6")
