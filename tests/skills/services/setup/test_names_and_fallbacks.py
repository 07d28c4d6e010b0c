"""What the rules say by name or by difficulty, as skills, classes and systems come and go."""

from decimal import Decimal

import pytest

from skills.models import CharacterClass, SavedRoll, Skill
from skills.selectors.campaign_rules import rules_file
from skills.selectors.parties import roster_of
from skills.services import undoing
from skills.services.setup import catalogue, configuring, merging
from skills.transfer.campaign_file.exporting import export
from skills.transfer.campaign_file.importing import PreparedImport
from tests.factories import check, refused
from tests.house_rules import amend_rules, chances, house_file, switch, upload, use_book


def edit(game, model, which, **changes):
    catalogue.save(member=game.referee, model=model, id=game.id_of(model, which), changes=changes)


def skill(game, name, seen_by=None):
    return roster_of(seen_by or game.referee).skill_named(name)


def opens_whole(game):
    file = export(member=game.referee)
    return export(member=PreparedImport(file).save(user=game.referee.user)) == file


def test_a_rules_file_carries_the_referee_s_rolls_and_the_rate_and_undo_takes_them_back(game):
    configuring.set_experience(member=game.referee, changes={"rate": Decimal("1.5")})
    before = rules_file(game.referee)
    assert (before["experience_rate"], before["referee_rolls"][2]["modifiers"]["13"]) == (1.5, 1)
    amend_rules(game, experience_rate=0.1, places=[], referee_rolls=[{"name": "Weather", "roll": "2d6"}])
    after = rules_file(game.referee)
    assert (after["experience_rate"], [roll["name"] for roll in after["referee_rolls"]]) == (0.1, ["Weather"])
    undoing.undo(member=game.referee)
    assert rules_file(game.referee) == before
    undoing.redo(member=game.referee)
    assert rules_file(game.referee) == after


def test_a_file_of_version_1_leaves_them_alone(game):
    configuring.set_experience(member=game.referee, changes={"rate": Decimal(2)})
    upload(game, house_file())
    file = rules_file(game.referee)
    assert (file["experience_rate"], len(file["referee_rolls"]), file["fallback"]) == (2, 4, "")


def test_a_book_leaves_a_reaction_roll_that_the_referee_has_changed(game):
    edit(game, SavedRoll, "Reaction", roll="2d6+1")
    use_book(game, "osric")
    assert rules_file(game.referee)["referee_rolls"][2]["roll"] == "2d6+1"


def test_a_skill_that_outlasts_its_rules_loses_a_fallback_that_the_new_ones_cannot_read(game):
    edit(game, Skill, "Tracking", fallback="daunting")
    upload(game, house_file(fallback="9", skills=[]))
    (roll,) = game.roll(check(game.wren), 5, 5)
    assert game.result(roll).outcome == "success" and opens_whole(game)
    undoing.undo(member=game.referee)
    assert skill(game, "Tracking").fallback == "daunting"


def test_a_fallback_set_since_a_switch_does_not_stand_in_the_way_of_undo(game):
    switch(game, "2d6-levels")
    edit(game, Skill, "Lore", fallback="heroic")
    undoing.undo(member=game.referee)
    assert (rules_file(game.referee)["title"], skill(game, "Lore").fallback) == ("The Middle Road", "")


def test_a_fallback_must_give_a_verdict(game):
    with refused(field="fallback"):
        edit(game, Skill, "Lore", fallback="2d6")


def test_resistance_and_certain_faces_follow_a_rename(game):
    use_book(game)
    edit(game, Skill, "Watchfulness", name="Alertness")
    edit(game, Skill, "Pick Pockets", name="Filch")
    assert (skill(game, "Filch").resisted_by, rules_file(game.referee)["certain"][0]["skill"]) == ("Alertness", "Filch")


def test_a_merged_skill_hands_on_its_other_names_and_what_it_resists(game):
    merging.merge_skills(member=game.referee, skill=game.id_of(Skill, "Hear Noise"), into=game.id_of(Skill, "Lore"))
    assert (skill(game, "Listen").name, skill(game, "Move Silently").resisted_by) == ("Lore", "Lore")


def test_a_removed_skill_resists_nothing(game):
    catalogue.remove(member=game.referee, model=Skill, id=game.id_of(Skill, "Watchfulness"))
    assert skill(game, "Hide").resisted_by == ""


def test_players_do_not_learn_of_an_unlisted_skill_from_the_rules_that_name_it(game):
    edit(game, Skill, "Watchfulness", listed=False)
    before = game.log(game.ann)
    amend_rules(game, certain=[{"die": 6, "fails": 1, "skill": "Watchfulness"}])
    assert (roster_of(game.ann).rules.certain, skill(game, "Hide", game.ann).resisted_by) == ((), "")
    assert game.log(game.ann) == before


@pytest.mark.parametrize(("name", "level_text"), [("Burglar", "7/3"), ("Bard", "7")])
def test_levels_follow_a_renamed_class_even_onto_another_of_the_character_s(game, name, level_text):
    both = game.add("Pell", character_class="Bard/Thief", levels={"Bard": 7, "Thief": 3})
    edit(game, CharacterClass, "Thief", name=name)
    assert game.sheet(both).character.level_text == level_text and opens_whole(game)


def test_a_thief_may_train_to_a_rank_that_her_class_gives_only_if_it_raises_her_chance(game):
    with refused(field="rank"):
        game.enrol(game.wren, skill="Pick Locks", rank="skilled")
    use_book(game)
    game.enrol(game.wren, skill="Pick Locks", rank="skilled")
    game.advance(30)
    assert (chances(game, game.wren)["Pick Locks"], game.gold(game.wren)) == ("45%", 4_000)
