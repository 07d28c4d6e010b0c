"""What is rolled when no chance is typed, and what the log says of it."""

import pytest

from skills.models import Skill
from skills.rules import Entrant
from skills.selectors import prompts
from skills.selectors.plans import plans_for, skills_to_plan
from skills.services.checks import amendments, calls, repeats, resolving
from skills.services.checks.amendments import Amendment
from tests.factories import GUARD, check, dice, refused
from tests.house_rules import amend_rules, chances, house_file, row, switch, upload, use_book


@pytest.fixture
def bx(game):
    use_book(game)
    return game


@pytest.fixture
def pips(simple_game):
    switch(simple_game, "pips")
    return simple_game


def prepared(game, character, skill, **terms):
    ((only,),) = resolving.preview_check(member=game.referee, request=check(character, skill=skill, **terms))
    return only.check


def amend(game, roll, *faces, **changes):
    amendments.amend(member=game.referee, roll=roll, amendment=Amendment(**changes), thrower=dice(*faces))
    return game.result(roll)


@pytest.mark.parametrize(
    ("sheet", "skill", "number", "source"),
    [
        ({"character_class": "Thief", "level": 6}, "Hide", 36, "as a level 6 Thief"),
        ({"character_class": "fighter/THIEF"}, "Climb", 87, "as a level 1 Thief"),
        ({"character_class": "Elf"}, "Hear Noise", 2, "as an Elf"),
        ({"character_class": "Cleric", "race": "dwarf"}, "Hear Noise", 2, "as a Dwarf"),
        ({"race": "Half-Elf"}, "Hear Noise", 1, "like anyone"),
        ({"scores": {"str": 16}}, "Open Doors", 4, "for STR 16"),
        ({}, "Open Doors", 2, "for STR 10"),
    ],
)
def test_the_row_that_fits_is_rolled_and_the_result_names_it(bx, sheet, skill, number, source):
    pip = bx.add("Pip", **sheet)
    assert prepared(bx, pip, skill).number == number
    (roll,) = bx.roll(check(pip, skill=skill), 1)
    assert source in bx.result(roll).working


def test_a_row_gives_nothing_below_its_first_step(bx):
    assert "Read Languages" not in chances(bx, bx.add("Pip", character_class="Thief", level=3))
    assert chances(bx, bx.wren)["Read Languages"] == "80%"


def test_the_best_row_is_chosen_by_its_odds_whatever_its_dice(game):
    amend_rules(game, tables=[row("Hide", "Thief", {1: "30%", 5: "40%"}), row("Hide", "", {1: "2-in-6"})])
    assert chances(game, game.wren)["Hide"] == "2-in-6"
    game.edit(game.wren, level=5)
    assert chances(game, game.wren)["Hide"] == "40%"


def test_every_addition_that_fits_counts_but_gives_no_chance_alone(game):
    use_book(game, "swords-wizardry")
    assert chances(game, game.add("Pip", character_class="Thief", race="Elf"))["Hide"] == "25%"
    assert "Hide" not in chances(game, game.add("Lark", character_class="Elf"))


def test_a_rank_adds_its_bonus_unless_the_row_s_own_class_gave_it(bx):
    elf = bx.add("Lark", character_class="Elf", skills={"Hear Noise": "skilled"})
    assert chances(bx, elf)["Hear Noise"] == "3-in-6"
    assert chances(bx, bx.wren)["Pick Locks"] == "30%"
    bx.set_rank(bx.wren, "expert", "Pick Locks")
    assert chances(bx, bx.wren)["Pick Locks"] == "55%"


def test_a_sheet_s_chance_is_rolled_as_written_even_when_it_is_worse(bx):
    bx.set_rank(bx.wren, "master", "Climb")
    bx.edit(bx.wren, chances={"Climb": "10%"})
    assert prepared(bx, bx.wren, "Climb").number == 10


def test_a_sheet_says_where_a_chance_came_from_even_if_it_lists_faces(game):
    game.edit(game.wren, chances={"Climb": "1, 2 or 3 on d8"})
    line = game.sheet(game.wren).chances[game.id_of(Skill, "Climb")]
    assert (line.text, line.why) == ("3-in-8", "written on the sheet")


def test_the_system_s_roll_competes_with_rows_only_for_someone_with_a_rank(game):
    upload(game, house_file(target=7, tables=[row("Pick Locks", "Thief", {1: "15%"})]))
    assert prepared(game, game.odile, "Pick Locks").number is None
    assert prepared(game, game.odile, "Lore").number == 7
    assert prepared(game, game.wren, "Pick Locks").number == 15
    game.set_rank(game.wren, "handy", "Pick Locks")
    assert prepared(game, game.wren, "Pick Locks").number == 7


def test_a_skill_s_target_comes_before_the_system_s_and_a_typed_number_before_both(game):
    upload(game, house_file(target=7, skills=[{"name": "Lore", "target": 11}]))
    assert [prepared(game, game.odile, "Lore", chance=typed).number for typed in ("", "9")] == [11, 9]


def test_a_total_a_typed_chance_and_a_contest_each_set_the_own_chance_aside(bx):
    assert prepared(bx, bx.wren, "Climb", chance="total").number is None
    assert prepared(bx, bx.wren, "Climb", chance="20%").number == 35
    assert prepared(bx, bx.wren, "Climb", against=[GUARD]).dice.plain == "d8"


def test_an_own_chance_cannot_be_a_hazard(bx):
    with refused(field="hazard"):
        prepared(bx, bx.wren, "Climb", hazard=True)


def test_each_of_a_group_rolls_their_own(bx):
    rolls = bx.roll(check(bx.wren, bx.odile, skill="Hear Noise"), 3, 3)
    assert [bx.result(roll).outcome for roll in rolls] == ["success", "failure"]


def test_a_call_shows_the_own_chance_and_its_answer_rolls_it(bx):
    (call,) = bx.call(check(bx.wren, skill="Pick Locks"))
    (prompt,) = prompts.waiting_calls(bx.ann)
    assert (prompt.dice, prompt.odds) == ("d100", "30% (3/10)")
    (answer,) = calls.answer_call(member=bx.ann, call=call.uid, faces=(30,))
    assert bx.result(answer.uid).outcome == "success"


def test_again_looks_the_chance_up_afresh_and_leaves_the_first_roll_as_it_was(bx):
    (first,) = bx.roll(check(bx.wren, skill="Pick Locks"), 33)
    bx.edit(bx.wren, level=5)
    (second,) = repeats.repeat_last_check(member=bx.referee, variation=repeats.Variation(), thrower=dice(33))
    assert [bx.result(roll).outcome for roll in (first, second.uid)] == ["failure", "success"]


def test_amending_a_modifier_keeps_the_chance_that_was_rolled(bx):
    (roll,) = bx.roll(check(bx.wren, skill="Pick Locks"), 33)
    use_book(bx, "basic-fantasy")
    assert [amend(bx, roll, modifier=modifier).outcome for modifier in (2, 3)] == ["failure", "success"]


def test_clearing_a_typed_chance_amends_the_roll_to_the_own_chance(bx):
    (roll,) = bx.roll(check(bx.wren, skill="Climb", chance="10%"), 80)
    assert amend(bx, roll, chance="").outcome == "success"


def test_an_amendment_throws_a_second_die_or_sets_it_aside(pips):
    (roll,) = pips.roll(check(pips.odile, skill="Lore"), 6)
    certain = amend(pips, roll, 2, modifier=5)
    assert (certain.faces, certain.outcome) == ((6, 2), "success")
    doubtful = amend(pips, roll, modifier=4)
    assert (doubtful.faces, doubtful.outcome) == ((6,), "failure")


def test_a_roll_cannot_be_amended_to_a_system_s_roll_that_takes_other_dice(simple_game):
    (roll,) = simple_game.roll(check(simple_game.wren, chance="Hard"), 4, 4)
    switch(simple_game, "pips")
    with refused(field="chance", naming=["2d6"]):
        amend(simple_game, roll, chance="3")
    assert amend(simple_game, roll, modifier=2).outcome == "success"


def test_rolling_low_whoever_is_further_under_their_number_wins(simple_game):
    switch(simple_game, "roll-under")
    request = check(simple_game.wren, skill="Riding", against=[Entrant(simple_game.odile, "Riding")])
    rolls = [simple_game.roll(request, 4, face)[0] for face in (9, 10, 11)]
    assert [simple_game.result(roll).outcome for roll in rolls] == ["success", "tie", "failure"]


def test_a_new_level_logs_only_the_chances_that_changed(bx):
    def changes():
        return [line for line in bx.log(bx.ben) if "chances change" in line]

    news = bx.edit(bx.wren, level=5)
    (line,) = changes()
    assert "Climb from 90% to 91%" in line
    assert news.startswith("Wren reaches level 5.") and "%" not in news
    assert "Hear Noise" not in line
    bx.edit(bx.odile, level=4)
    assert len(changes()) == 1


def test_the_planner_shows_what_each_rank_would_make_of_an_own_chance(bx):
    sheet = bx.sheet(bx.wren, bx.ann)
    plans = {plan.skill.name: plan for plan in plans_for(bx.ann, sheet, skills_to_plan(bx.ann, sheet))}
    offers = {offer.quote.rank_name: offer.improvement.words for offer in plans["Pick Locks"].courses}
    assert offers == {"skilled": "from 30% to 45%", "expert": "from 30% to 55%"}
