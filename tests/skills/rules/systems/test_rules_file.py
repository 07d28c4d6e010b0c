"""Reading and writing a rules file, with no campaign."""

import json
from dataclasses import replace

import pytest

from skills.rules import BOOKS, MOST_TABLE_ROWS, PRESETS, RulesFault, Visibility, read_rules, with_book, write_rules
from tests.factories import refused
from tests.house_rules import LADDER, house_file, row


def with_rank(**fields):
    return {"ranks": [LADDER[0], LADDER[1] | fields]}


def with_row(**fields):
    return {"tables": [row("Climb", "Thief", {1: "87%"}) | fields]}


FAULTS = [
    ({"format": "other"}, "format"),
    ({"version": 3}, "version"),
    ({"title": " "}, "title"),
    ({"title": "a\0"}, "title"),
    ({"colour": "red"}, "colour"),
    ({"direction": "up"}, "direction"),
    ({"target": "score"}, "target"),
    ({"target": True}, "target"),
    ({"target": 10_001}, "target"),
    ({"difficulties": {"Total": 3}}, "difficulties.Total"),
    ({"difficulties": {"50%": 3}}, "difficulties.50%"),
    ({"difficulties": {"grim": 3, "GRIM": 4}}, "difficulties.GRIM"),
    ({"naturals": "second-die"}, "ranks.0.dice"),
    ({"modifiers": {"low": -1}}, "modifiers.low"),
    ({"modifiers": {"9": 0, "09": 1}}, "modifiers.09"),
    ({"ranks": []}, "ranks"),
    (with_rank(name="GREEN"), "ranks.1.name"),
    (with_rank(dice="lots"), "ranks.1.dice"),
    (with_rank(dice="d6+1"), "ranks.1.dice"),
    (with_rank(keep=3), "ranks.1.keep"),
    (with_rank(keep=0), "ranks.1.keep"),
    (with_rank(add="1"), "ranks.1.add"),
    (with_rank(points=0), "ranks.1.points"),
    (with_rank(days=0), "ranks.1.days"),
    (with_rank(teacher="sage"), "ranks.1.teacher"),
    (with_rank(bonuses=[1, 2]), "ranks.1.bonuses"),
    ({"points": [{"every": 0}]}, "points.0.every"),
    ({"points": [{"for": "Elf"}, {"for": "elf"}]}, "points.1.for"),
    ({"skills": [{"name": "Lore", "ability": "luck"}]}, "skills.0.ability"),
    ({"skills": [{"name": "Lore"}, {"name": "lore"}]}, "skills.1.name"),
    ({"classes": ["Thief"]}, "classes.0"),
    (with_row(by="age"), "tables.0.by"),
    (with_row(steps={}), "tables.0.steps"),
    (with_row(steps={"1": "often"}), "tables.0.steps.1"),
    (with_row(steps={"1": "9+"}), "tables.0.steps.1"),
    (with_row(steps={"1": 87}), "tables.0.steps.1"),
    (with_row(gives="add", steps={"1": 1.5}), "tables.0.steps.1"),
    (with_row(gives="rank"), "tables.0.steps.1"),
    ({"tables": with_row()["tables"] * 2}, "tables.1.skill"),
]
LIMITS = [
    ({"ranks": [{}] * 13}, "ranks", "12"),
    ({"tables": [{}] * 100_000}, "tables", str(MOST_TABLE_ROWS)),
    ({"skills": [{}] * 100_000}, "skills", "2,000"),
    ({"points": [{}] * 51}, "points", "50"),
    ({"difficulties": {f"word {number}": 1 for number in range(21)}}, "difficulties", "20"),
    (with_row(steps={str(level): "often" for level in range(41)}), "tables.0.steps", "40"),
    (with_rank(dice="7d6"), "ranks.1.dice", "6 dice"),
    (with_rank(dice="3d100"), "ranks.1.dice", "200"),
]


def fault_in(fields):
    with refused(RulesFault) as caught:
        read_rules(house_file(**fields))
    return caught.value


@pytest.mark.parametrize("book", [None, *BOOKS])
@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_with_each_book_reads_back_the_same_in_any_order_of_keys(preset, book):
    rules = PRESETS[preset].rules
    if book:
        rules = with_book(rules, BOOKS[book])
    assert read_rules(json.loads(json.dumps(write_rules(rules), sort_keys=True))) == rules


@pytest.mark.parametrize(("fields", "field"), FAULTS)
def test_a_fault_is_refused_with_its_field_and_its_reason(fields, field):
    assert fault_in(fields).field == field


@pytest.mark.parametrize(("fields", "field", "limit"), LIMITS)
def test_a_limit_is_refused_before_any_fault_in_the_rows_past_it(fields, field, limit):
    fault = fault_in(fields)
    assert fault.field == field
    assert limit in fault.reason


def test_a_refusal_counts_rows_as_people_do():
    assert "row 2" in fault_in(with_rank(keep=3)).message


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
