"""The rules file, own chances and the named settings, through the API and the pages that show them."""

import json

import pytest

from tests.house_rules import house_file, row

MIDDLE_ROAD = {
    "month_days": 30,
    "skilled_price": 1_000,
    "expert_price": 3_000,
    "master_price": 10_000,
    "thief_expert_level": 5,
    "thief_master_level": 9,
}
SIMPLE_SKILLS = {"untrained": -1, "hard": 9, "difficult": 12, "second_pick_level": 4, "thieves_add_level": 0}


def put_rules(table, file):
    reply = table.send("PUT", "/rules", json=file)
    assert reply.status_code == 200, reply.text


def all_that_is_shown(player, character):
    sheet = f"characters/{character}/"
    pages = [player.page(path) for path in ("", "rules", "log", "party.csv", sheet, sheet + "planner", sheet + "print")]
    return "".join(pages) + json.dumps([player.get(path) for path in ("", "/skills", "/characters", "/log")])


@pytest.mark.parametrize(
    ("rules", "defaults", "changes"),
    [
        ("middle-road", MIDDLE_ROAD, {"month_days": 28, "master_price": 0, "thief_expert_level": 9}),
        ("middle-road", MIDDLE_ROAD, {"thief_expert_level": 1, "thief_master_level": 1}),
        ("middle-road", MIDDLE_ROAD, {"thief_expert_level": 11, "thief_master_level": 14}),
        ("simple-2d6", SIMPLE_SKILLS, {"untrained": 0, "hard": 13, "difficult": 13, "second_pick_level": 3}),
        ("simple-2d6", SIMPLE_SKILLS, {"thieves_add_level": 1}),
    ],
)
def test_settings_read_back_as_they_were_written(owner, rules, defaults, changes):
    table = owner.start(rules, settings=changes)
    assert (table.get()["rules"], table.get()["settings"]) == (rules, defaults | changes)
    assert table.patch("", settings=defaults)["settings"] == defaults
    assert table.patch("", settings=changes)["settings"] == defaults | changes


def test_settings_that_contradict_each_other_are_refused(table, simple):
    table.refused("", "PATCH", settings={"thief_expert_level": 10})
    simple.refused("", "PATCH", settings={"hard": 13})


def test_the_thieves_levels_can_be_set_after_their_class_has_left_the_list(cast):
    put_rules(cast.referee, cast.referee.get("/rules") | {"classes": []})
    assert cast.referee.patch("", settings={"thief_expert_level": 4})["settings"]["thief_expert_level"] == 4
    assert cast.ann.rank(cast.wren, "Climb") == "expert"


def test_a_campaign_has_no_book_unless_one_is_named(owner):
    tables = [owner.start(), owner.start(book="bx")]
    sheets = [table.sheet(table.add("Pip", "Thief")) for table in tables]
    assert [sheet["usual_chances"].get("Climb") for sheet in sheets] == [None, "87%"]


def test_rules_that_name_no_preset_are_custom_and_have_no_settings(table):
    put_rules(table, house_file())
    assert (table.get()["rules"], table.get()["settings"]) == ("custom", {})
    table.refused("", "PATCH", settings={"month_days": 28})


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"modifiers": dict.fromkeys(map(str, range(1, 50)), 0)}, "In modifiers: "), ({"\ud800": 1}, "")],
)
def test_a_bad_file_is_refused_and_changes_nothing(table, fields, words):
    before = table.get("/export")
    reply = table.send("PUT", "/rules", content=json.dumps(house_file(**fields)))
    assert 400 <= reply.status_code < 500 and words in reply.json()["detail"]
    assert table.get("/export") == before


def test_names_in_a_rules_file_stay_text(cast):
    name = "<i>{{ 7|add:1 }}"
    ranks = [{"name": "green", "dice": "d6"}, {"name": name, "dice": "d8"}]
    tables = [row(name, "Thief", {1: "30%"}), row("Hide", "Thief", {1: name}, gives="rank")]
    notes = [{"text": name}]
    put_rules(
        cast.referee,
        house_file(title=name, credit=name, ranks=ranks, difficulties={name: 4}, tables=tables, notes=notes),
    )
    cast.ann.roll(cast.wren, name)
    sheet = f"characters/{cast.wren}/"
    for path in ("", "rules", "log", "settings/", "print", sheet, sheet + "planner"):
        page = cast.referee.page(path)
        assert "<i>{{" not in page and "<i>8" not in page, path
    assert "&lt;i&gt;{{ 7|add:1 }}" in cast.ann.page(sheet)


def test_players_learn_nothing_of_unlisted_rows_hidden_chances_or_saved_checks(cast):
    file = cast.referee.get("/rules")
    file["skills"].append({"name": "Necromancy", "listed": False})
    file["tables"].append(row("Necromancy", "Lich", {1: "73%"}))
    file["saved_checks"].append({"name": "Ambush", "chance": "2-in-6", "visibility": "secret"})
    before = cast.ann.log()
    put_rules(cast.referee, file)
    lich = cast.referee.add("Vesper", "Lich", hidden=True, chances={"Poisoning": "61%"})
    cast.referee.patch(f"/characters/{lich}", level=2, race="Wight", chances={"Hide": "59%"})
    cast.referee.patch(f"/characters/{lich}", **{"class": "Fighter"})
    shown = all_that_is_shown(cast.ann, cast.wren)
    secrets = ("Necromancy", "Lich", "73%", "Ambush", "Vesper", "Wight", "Poisoning", "61%", "59%")
    assert [secret for secret in secrets if secret in shown] == []
    assert cast.ann.log() == before


def test_only_a_referee_writes_a_chance_on_a_sheet(cast):
    cast.ann.refused(f"/characters/{cast.wren}", "PATCH", http_status=403, chances={"Hide": "99%"})
    cast.ann.refused("/characters", http_status=403, name="Pip", chances={"Hide": "99%"})
    cast.referee.patch(f"/characters/{cast.wren}", chances={"Hide": "40%"})
    assert cast.ann.sheet(cast.wren)["chances"] == {"Hide": "40%"}
