"""A change of rules among a campaign's other history: its lists, its courses, what waits, and undo."""

from dataclasses import replace

import pytest

from skills.models import CharacterClass, SavedCheck, Skill
from skills.rules import MOST_TABLE_ROWS, RulesFault, TeacherChoice
from skills.selectors.campaign_rules import rules_file, rules_in_force
from skills.services import undoing
from skills.services.setup import catalogue, changing_rules, merging
from skills.services.training import courses
from skills.services.writing.rehearsal import preview_effects
from tests.factories import GUARD, check, refused
from tests.house_rules import amend_rules, chances, house_file, row, switch, upload, use_book

# Anyone listens at 1-in-6, and a skilled thief adds one.
WITH_NO_BOOK = {"Hear Noise": "2-in-6"}


def edit_list(game, model, which, **changes):
    catalogue.save(member=game.referee, model=model, id=game.id_of(model, which), changes=changes)


def undo(game):
    undoing.undo(member=game.referee)


def redo(game):
    undoing.redo(member=game.referee)


def skill_named(game, name):
    return next(skill for skill in rules_in_force(game.referee).skills if skill.name == name)


@pytest.fixture
def low_ranks(game):
    """Nobody holds more than the second rank, so any preset but By the Book will do."""
    game.set_rank(game.rival, "skilled")
    return game


@pytest.mark.parametrize("preset", ["simple-2d6", "pips", "2d6-levels"])
def test_undo_and_redo_give_back_each_set_of_rules_whole(low_ranks, preset):
    game = low_ranks
    first = rules_in_force(game.referee)
    switch(game, preset)
    second = rules_in_force(game.referee)
    switch(game, "roll-under")
    undo(game)
    assert rules_in_force(game.referee) == second
    undo(game)
    assert rules_in_force(game.referee) == first
    redo(game)
    assert rules_in_force(game.referee) == second


def test_rules_that_took_away_the_rank_under_a_course_can_be_redone(low_ranks):
    game = low_ranks
    game.enrol(game.wren, skill="Hear Noise", teacher=TeacherChoice(name="Hesk", rank="master"))
    switch(game, "2d6-levels")
    switched = rules_in_force(game.referee)
    undo(game)
    redo(game)
    assert rules_in_force(game.referee) == switched


def test_a_downloaded_file_gives_another_campaign_the_same_rules(game):
    use_book(game)
    edit_list(game, Skill, "Lore", target=5, listed=False)
    changing_rules.upload_rules(member=game.stranger, file=rules_file(game.referee))
    assert rules_in_force(game.stranger) == rules_in_force(game.referee)


def test_a_refusal_that_comes_late_changes_nothing(game):
    before = (rules_file(game.referee), game.log())
    with refused(field="saved_checks"):
        upload(game, house_file(skills=[], saved_checks=[{"name": "Leap", "chance": "grim"}]))
    assert (rules_file(game.referee), game.log()) == before


def test_a_book_cannot_take_the_tables_past_their_limit(game):
    amend_rules(game, tables=[row("Lore", f"Class {number}", {1: "5%"}) for number in range(MOST_TABLE_ROWS)])
    with refused(RulesFault, field="tables", naming=["500"]):
        use_book(game)


def test_a_skill_that_a_file_leaves_out_stays_if_someone_has_it(game):
    game.edit(game.wren, chances={"Lore": "30%"})
    upload(game, house_file(skills=[], classes=[], backgrounds=[]))
    assert [skill.name for skill in rules_in_force(game.referee).skills] == ["Lore", "Tracking"]


def test_a_preview_says_who_gains_and_loses_and_changes_nothing(low_ranks):
    game = low_ranks
    effects = preview_effects(
        member=game.referee, act=lambda member: changing_rules.switch_preset(member=member, preset="roll-under")
    )
    assert "Wren will have 4 points to spend, not 0." in effects.sentences
    assert any(sentence.startswith("Wren loses Climb") for sentence in effects.sentences)
    assert game.rank(game.wren, "Climb") == "skilled"


def test_undo_keeps_later_edits_to_the_lists_even_in_a_skill_that_the_change_touched(game):
    use_book(game)
    edit_list(game, Skill, "Hide", listed=False)
    catalogue.save(member=game.referee, model=Skill, changes={"name": "Dowsing"})
    undo(game)
    hide = skill_named(game, "Hide")
    assert (hide.visibility, hide.listed, skill_named(game, "Dowsing").listed) == ("public", False, True)
    assert chances(game, game.wren) == WITH_NO_BOOK


def test_undo_and_redo_follow_a_renamed_skill_and_class(game):
    use_book(game)
    edit_list(game, Skill, "Climb", name="Scale Walls")
    undo(game)
    edit_list(game, CharacterClass, "Thief", name="Burglar")
    assert (game.rank(game.wren, "Scale Walls"), chances(game, game.wren)) == ("skilled", WITH_NO_BOOK)
    redo(game)
    assert chances(game, game.wren)["Scale Walls"] == "90%"
    assert "Climb" not in chances(game, game.wren)


def test_renaming_a_class_leaves_a_race_of_that_name_its_points_and_chances(game):
    amend_rules(game, points=[{"for": "Elf", "first": 3}], tables=[row("Hide", "Elf", {1: "3-in-6"})])
    lark = game.add("Lark", character_class="Cleric", race="Elf")
    edit_list(game, CharacterClass, "Elf", name="Fey")
    sheet = game.sheet(lark)
    assert (sheet.character.race, sheet.points_left, chances(game, lark)) == ("Elf", 3, {"Hide": "3-in-6"})


def test_a_merge_moves_rows_and_chances_and_keeps_the_kept_skill_s_where_both_have_one(game):
    rows = [row("Sneak", "Thief", {1: "10%"}), row("Sneak", "Elf", {1: "20%"}), row("Hide", "Thief", {1: "30%"})]
    amend_rules(game, tables=rows)
    lark = game.add("Lark", race="Elf")
    game.edit(game.odile, chances={"Sneak": "40%"})
    game.edit(game.rival, chances={"Sneak": "50%", "Hide": "60%"})
    merging.merge_skills(member=game.referee, skill=game.id_of(Skill, "Sneak"), into=game.id_of(Skill, "Hide"))
    found = [chances(game, each) for each in (lark, game.wren, game.odile, game.rival)]
    assert found == [{"Hide": chance} for chance in ("20%", "30%", "40%", "60%")]
    undo(game)
    assert chances(game, lark) == {}


def test_undo_is_refused_if_it_would_strand_a_rank_or_a_saved_check(simple_game):
    game = simple_game
    switch(game, "2d6-levels")
    check_row = catalogue.save(member=game.referee, model=SavedCheck, changes={"name": "Leap", "chance": "heroic"})
    with refused(field="saved_checks"):
        undo(game)
    catalogue.remove(member=game.referee, model=SavedCheck, id=check_row.uid)
    game.add("Pip", skills={"Lore": "level 3"})
    with refused(field="ranks", naming=["Pip", "Lore"]):
        undo(game)


def test_a_begun_course_keeps_its_terms_and_can_still_change_teacher(low_ranks):
    game = low_ranks
    course = game.enrol(game.wren)
    switch(game, "simple-2d6")
    courses.change_teacher(member=game.referee, course=course, teacher=TeacherChoice(game.rival))
    assert (game.course(course).end, game.course(course).price) == (30, 1_000)
    game.advance(30)
    assert game.rank(game.wren) == "trained"


def test_history_beyond_a_shorter_ladder_counts_as_its_top_rank(low_ranks):
    game = low_ranks
    game.set_rank(game.wren, "master")
    grant = game.entry_saying("Wren is set to master")
    undoing.void(member=game.referee, entry=grant)
    switch(game, "simple-2d6")
    undoing.restore(member=game.referee, entry=grant)
    assert game.rank(game.wren) == "trained"


def test_rows_beyond_a_shorter_ladder_give_its_top_rank(low_ranks):
    def shortened(rules):
        lower = tuple(replace(rung, teacher=None) for rung in rules.system.ranks[:2])
        return replace(rules, system=replace(rules.system, ranks=lower))

    changing_rules.change_rules(member=low_ranks.referee, edit=shortened)
    assert {rank for each in rules_in_force(low_ranks.referee).tables for _, rank in each.steps} == {1}


@pytest.mark.parametrize("terms", [{"chance": "5+"}, {"against": [GUARD]}])
def test_a_call_that_new_rules_cannot_answer_is_withdrawn_until_they_are_undone(low_ranks, terms):
    game = low_ranks
    game.call(check(game.wren, **terms), 3)
    game.call(check(game.odile, chance="2-in-6"))
    switch(game, "roll-under")
    assert game.waiting_calls() == ["Odile"]
    undo(game)
    assert game.waiting_calls() == ["Wren", "Odile"]
    redo(game)
    assert game.waiting_calls() == ["Odile"]


def test_undoing_a_change_withdraws_a_call_that_needed_it(low_ranks):
    game = low_ranks
    switch(game, "simple-2d6")
    game.call(check(game.wren, chance="Difficult"))
    undo(game)
    assert game.waiting_calls() == []
    redo(game)
    assert game.waiting_calls() == ["Wren"]


@pytest.mark.parametrize(("rank", "waits"), [("skilled", True), ("expert", False)])
def test_a_request_to_train_waits_only_if_the_new_ladder_has_its_rank(low_ranks, rank, waits):
    low_ranks.ask(rank=rank)
    switch(low_ranks, "simple-2d6")
    assert bool(low_ranks.waiting_requests()) == waits
