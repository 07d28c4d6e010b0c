"""Reading and writing a rules file, with no campaign."""

import json
from dataclasses import replace

import pytest

from skills.rules import BOOKS, MOST_TABLE_ROWS, PRESETS, RulesFault, Visibility, read_rules, with_book, write_rules
from tests.house_rules import LADDER, house_file, row


def with_rank(**fields):
    return {"ranks": [LADDER[0], LADDER[1] | fields]}


def with_row(**fields):
    return {"tables": [row("Climb", "Thief", {1: "87%"}) | fields]}


FAULTS = [
    ({"format": "other"}, "format", "not a rules file"),
    ({"version": 2}, "version", "reads version 1"),
    ({"title": " "}, "title", "missing"),
    ({"title": "a\0"}, "title", "cannot be shown"),
    ({"colour": "red"}, "colour", "no such field"),
    ({"direction": "up"}, "direction", "'high' or 'low'"),
    ({"target": "score"}, "target", "rolls low"),
    ({"target": True}, "target", "whole number"),
    ({"target": 10_001}, "target", "from 0 to 10,000"),
    ({"difficulties": {"Total": 3}}, "difficulties.Total", "already means something"),
    ({"difficulties": {"50%": 3}}, "difficulties.50%", "already means something"),
    ({"difficulties": {"grim": 3, "GRIM": 4}}, "difficulties.GRIM", "Two difficulties"),
    ({"naturals": "second-die"}, "ranks.0.dice", "single die"),
    ({"modifiers": {"low": -1}}, "modifiers.low", "a score from 1 to 100"),
    ({"modifiers": {"9": 0, "09": 1}}, "modifiers.09", "Two steps"),
    ({"ranks": []}, "ranks", "at least one"),
    (with_rank(name="GREEN"), "ranks.1.name", "Row 1 has that name"),
    (with_rank(dice="lots"), "ranks.1.dice", "is not dice"),
    (with_rank(dice="d6+1"), "ranks.1.dice", "alone"),
    (with_rank(keep=3), "ranks.1.keep", "Keep from 1 to 2"),
    (with_rank(keep=0), "ranks.1.keep", "Keep from 1 to 2"),
    (with_rank(add="1"), "ranks.1.add", "whole number"),
    (with_rank(points=0), "ranks.1.points", "1 or more"),
    (with_rank(days=0), "ranks.1.days", "1 or more"),
    (with_rank(teacher="sage"), "ranks.1.teacher", "green, handy"),
    (with_rank(bonuses=[1, 2]), "ranks.1.bonuses", "five numbers"),
    ({"points": [{"every": 0}]}, "points.0.every", "1 or more"),
    ({"points": [{"for": "Elf"}, {"for": "elf"}]}, "points.1.for", "Row 1 is for them"),
    ({"skills": [{"name": "Lore", "ability": "luck"}]}, "skills.0.ability", "not an ability"),
    ({"skills": [{"name": "Lore"}, {"name": "lore"}]}, "skills.1.name", "Row 1 has that name"),
    ({"classes": ["Thief"]}, "classes.0", "an object"),
    (with_row(by="age"), "tables.0.by", "by level"),
    (with_row(steps={}), "tables.0.steps", "at least one"),
    (with_row(steps={"1": "often"}), "tables.0.steps.1", "not understood"),
    (with_row(steps={"1": "9+"}), "tables.0.steps.1", "needs both dice and a number"),
    (with_row(steps={"1": 87}), "tables.0.steps.1", "as text"),
    (with_row(gives="add", steps={"1": 1.5}), "tables.0.steps.1", "whole number to add"),
    (with_row(gives="rank"), "tables.0.steps.1", "not a rank here"),
    ({"tables": with_row()["tables"] * 2}, "tables.1.skill", "Row 1 gives them the same thing"),
]
LIMITS = [
    ({"ranks": [{}] * 13}, "ranks", "limit is 12"),
    ({"tables": [{}] * 100_000}, "tables", f"limit is {MOST_TABLE_ROWS}"),
    ({"skills": [{}] * 100_000}, "skills", "limit is 2,000"),
    ({"points": [{}] * 51}, "points", "limit is 50"),
    ({"difficulties": {f"word {number}": 1 for number in range(21)}}, "difficulties", "limit is 20"),
    (with_row(steps={str(level): "often" for level in range(41)}), "tables.0.steps", "limit is 40"),
    (with_rank(dice="7d6"), "ranks.1.dice", "at most 6 dice"),
    (with_rank(dice="3d100"), "ranks.1.dice", "at most 200"),
]


def fault_in(fields):
    with pytest.raises(RulesFault) as caught:
        read_rules(house_file(**fields))
    return caught.value


@pytest.mark.parametrize("book", [None, *BOOKS])
@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_with_each_book_reads_back_the_same_in_any_order_of_keys(preset, book):
    rules = PRESETS[preset].rules
    if book:
        rules = with_book(rules, BOOKS[book])
    assert read_rules(json.loads(json.dumps(write_rules(rules), sort_keys=True))) == rules


@pytest.mark.parametrize(("fields", "field", "reason"), FAULTS)
def test_a_fault_is_refused_with_its_field_and_its_reason(fields, field, reason):
    fault = fault_in(fields)
    assert fault.field == field
    assert reason in fault.reason


@pytest.mark.parametrize(("fields", "field", "reason"), LIMITS)
def test_a_limit_is_refused_before_any_fault_in_the_rows_past_it(fields, field, reason):
    fault = fault_in(fields)
    assert fault.field == field
    assert reason in fault.reason


def test_a_refusal_counts_rows_as_people_do():
    assert fault_in(with_rank(keep=3)).message.startswith("In ranks, row 2, keep: ")


def test_a_list_that_the_file_leaves_out_is_kept_and_an_empty_one_is_cleared():
    current = PRESETS["middle-road"].rules
    read = read_rules(house_file(backgrounds=[]), current)
    assert (read.skills, read.backgrounds, read.tables) == (current.skills, (), ())


def test_a_second_book_replaces_the_first_but_not_the_referee_s_own_rows():
    own = read_rules(house_file(tables=[row("Dowsing", "Witch", {1: "30%"})]))
    both = with_book(with_book(own, BOOKS["bx"]), BOOKS["basic-fantasy"])
    assert set(both.tables) == {*own.tables, *BOOKS["basic-fantasy"].rows}


def test_a_book_never_opens_a_saved_check_that_the_referee_has_closed():
    rules = PRESETS["middle-road"].rules
    closed = tuple(replace(check, visibility=Visibility.SECRET, hide_target=True) for check in rules.saved_checks)
    checks = with_book(replace(rules, saved_checks=closed), BOOKS["bx"]).saved_checks
    assert {(check.visibility, check.hide_target) for check in checks} == {(Visibility.SECRET, True)}
