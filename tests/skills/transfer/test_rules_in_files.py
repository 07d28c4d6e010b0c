"""Systems, tables, races and own chances, in the campaign file and in the party's CSV."""

import json
from pathlib import Path

import pytest

from campaign.models import Campaign
from tests.conftest import Person

VERSION_1 = (Path(__file__).parents[2] / "fixtures" / "campaign-v1.json").read_text()


def imported(owner, content):
    return Person(owner.user, owner.upload("/campaigns/import", content)["id"])


@pytest.fixture
def pips(owner):
    """It has one of every kind of record that the rules add."""
    table = Person(owner.user, owner.start("pips", book="bx").get()["id"])
    chances = {"Swimming": "2-in-6", "Knots; and hitches": "1, 2 or 3 on d8"}
    pip = table.add("Pip", "Specialist", race="Dwarf", skills={"Lore": "2-in-6"}, chances=chances)
    table.roll(pip, "Hear Noise", faces=[2])
    table.roll(pip, "Lore", modifier=5, faces=[6, 2])
    table.roll(pip, "Lore", opponent={"name": "Guard"})
    table.patch(f"/characters/{pip}", **{"class": "Specialist/Thief"})
    assert table.send("PUT", "/rules", json=table.get("/rules") | {"title": "Ours", "target": 2}).status_code == 200
    return table


def test_an_export_imports_as_the_same_file_and_its_change_of_rules_can_be_undone(owner, pips):
    file = pips.send("GET", "/export").content
    copy = imported(owner, file)
    assert copy.get("/export") == json.loads(file)
    assert copy.log() == pips.log()
    copy.post("/undo")
    assert (copy.get("/rules")["title"], copy.get("/rules")["target"]) == ("Pips", 1)


def twin(rows):
    rows.append(rows[0] | {"id": "a" * len(rows[0]["id"])})


DAMAGE = {
    "no ranks": lambda file: file["campaign"]["system"].update(ranks=[]),
    "a chance with no dice": lambda file: file["sheet_chances"][0].update(chance="9+"),
    "a chance twice": lambda file: twin(file["sheet_chances"]),
    "a row twice": lambda file: twin(file["tables"]),
    "too many rows": lambda file: file["tables"].extend(file["tables"] * 30),
    "reversed steps": lambda file: file["tables"][0].update(steps={"steps": [[2, "5%"], [1, "9%"]]}),
    "a rank off the ladder": lambda file: file["tables"][0].update(gives="rank", steps={"steps": [[1, 9]]}),
    "no steps": lambda file: file["tables"][0].update(steps={}),
    "a missing skill": lambda file: file["tables"][0].update(skill=file["characters"][0]["id"]),
    "a change under the wrong entry": lambda file: file["rules_changes"][0].update(entry=file["journal"][0]["id"]),
    "a change from no rules": lambda file: file["rules_changes"][0].update(before={}),
}


def test_damage_to_the_rules_is_refused_by_name_and_leaves_nothing(owner, pips):
    sound = pips.send("GET", "/export").content
    for damage in DAMAGE.values():
        file = json.loads(sound)
        damage(file)
        owner.refused("/campaigns/import", file=json.dumps(file))
    assert Campaign.objects.count() == 1


def test_the_party_s_csv_imports_with_its_races_and_tells_chances_from_ranks_of_the_same_name(owner, pips):
    other = owner.start("pips", book="bx")
    (copy,) = other.upload("/characters/import", pips.page("party.csv"))["characters"]
    (original,) = pips.get("/characters")
    for field in ("race", "skills", "chances", "picks_left"):
        assert copy[field] == original[field], field


def test_a_chance_may_stand_among_a_roster_s_skills_and_a_bad_one_names_its_cell(table):
    (pip,) = table.upload("/characters/import", "Name,Skills\nPip,Climb 87%; Lore")["characters"]
    assert (pip["skills"], pip["chances"]) == ({"Lore": "skilled"}, {"Climb": "87%"})
    refusal = table.refused("/characters/import", file="Name,Own chances\nLark,Climb: often")
    assert refusal.startswith("Row 2, column Own chances: ")


def test_a_version_1_file_plays_by_its_own_settings_for_every_thief_class(owner):
    file = json.loads(VERSION_1)
    file["campaign"]["settings"] |= {"month_days": 28, "skilled_price": 7, "thief_expert_level": 3}
    next(each for each in file["classes"] if each["name"] == "Halfling")["thief"] = True
    table = imported(owner, json.dumps(file))
    assert table.get()["settings"] == file["campaign"]["settings"]
    halflings = [table.add(f"Pip {level}", "Halfling", level=level) for level in (2, 3, 9)]
    assert [table.rank(each, "Hide") for each in halflings] == ["skilled", "expert", "master"]
    course = table.enrol(halflings[0])
    assert (course["days_needed"], course["price"]) == (28, 7)


def test_a_version_1_file_under_simple_skills_keeps_its_settings(owner, simple):
    settings = {"untrained": -2, "hard": 8, "difficult": 11, "second_pick_level": 3, "thieves_add_level": 1}
    file = simple.get("/export") | {"version": 1, "saved_checks": []}
    del file["campaign"]["system"]
    file["campaign"] |= {"rules": "simple-2d6", "settings": settings}
    table = imported(owner, json.dumps(file))
    thief = table.add("Pip", "Thief", level=6)
    totals = [table.roll(thief, skill, "hard", faces=[3, 3])["total"] for skill in ("Hide", "Arcana")]
    assert (table.get()["settings"], table.sheet(thief)["picks_left"], totals) == (settings, 3, [9, 4])
