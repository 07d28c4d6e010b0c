"""Entering and editing a character: a level in each class, the points left, and a skill's other names."""

import pytest

from tests.conftest import make_cast, make_table
from tests.forms import refused_page, values_of

FOUR_RANKS = "Climb: level 1; Lore: level 0; Healing: level 0; Riding: level 1"


@pytest.fixture
def with_points(owner):
    return make_table(owner, "2d6-levels")


def enter(table, **fields):
    assert table.form("characters/new", **{"name": "Pell", "level": "3"} | fields).status_code == 302
    return table.get("/characters")[-1]["id"]


def edit(table, character, opened=None, **fields):
    path = f"characters/{character}/edit"
    return table.form(path, **(opened or values_of(table.page(path))) | fields)


def levels(table, character):
    sheet = table.sheet(character)
    return sheet["level"], sheet["levels"]


def test_a_level_in_each_class_is_entered_edited_and_printed(table):
    pell = enter(table, character_class="Fighter/Thief", level="7/3")
    assert levels(table, pell) == (7, {"Fighter": 7, "Thief": 3})
    assert "Fighter/Thief 7/3" in table.page(f"characters/{pell}/print")
    assert "<td>7/3</td>" in table.page("print")
    edit(table, pell, level="7 / 8")
    assert levels(table, pell) == (8, {"Fighter": 7, "Thief": 8})
    edit(table, pell, character_class="Cleric/Thief")
    assert levels(table, pell) == (8, {"Cleric": 7, "Thief": 8})
    edit(table, pell, level="8")
    assert values_of(table.page(f"characters/{pell}/edit"))["level"] == "8"


@pytest.mark.parametrize("level", ["7/3/1", "7/", "seven", "7/101"])
def test_levels_that_do_not_fit_the_classes_are_refused(table, level):
    refused_page(table.form("characters/new", name="Pell", character_class="Fighter/Thief", level=level), field="level")


def test_a_stale_form_keeps_newer_levels_and_reports_a_clash(table):
    pell = enter(table, character_class="Fighter/Thief", level="7/3")
    stale = values_of(table.page(f"characters/{pell}/edit"))
    edit(table, pell, level="7/4")
    edit(table, pell, stale, race="Elf")
    assert "<blockquote>7/4<" in edit(table, pell, stale, level="8/3").text
    assert levels(table, pell) == (7, {"Fighter": 7, "Thief": 4})


def test_the_form_says_what_points_the_ranks_use(with_points):
    hints = with_points.form("characters/new", name="Pell", level="3", skills=FOUR_RANKS, preview=1).text
    assert "Pell has 6 points. These ranks use 6: 3 for Climb, 1 for Lore, 1 for Healing and 1 for Riding." in hints
    assert "beyond what the points buy: level 1 in Riding." in hints
    assert "That leaves 0 points" in hints


@pytest.mark.parametrize("left", [0, 2, 50])
def test_the_referee_says_how_many_points_are_left_and_levels_add_to_them(with_points, left):
    pell = enter(with_points, skills="Climb: level 1", points_left=left)
    assert with_points.sheet(pell)["picks_left"] == left
    edit(with_points, pell, level="4")
    assert with_points.sheet(pell)["picks_left"] == left + 3
    edit(with_points, pell, level="1", points_left="1")
    assert with_points.sheet(pell)["picks_left"] == 1
    assert "Pell now has 1 point to spend." in with_points.log()


def test_only_a_referee_sets_points_and_only_where_there_are_any(with_points, table):
    cast = make_cast(with_points)
    cast.ann.refused(f"/characters/{cast.wren}", "PATCH", http_status=403, picks_left=9)
    cast.ann.refused("/characters", http_status=403, name="Pip", picks_left=9)
    cast.referee.refused(f"/characters/{cast.wren}", "PATCH", picks_left=-1)
    table.refused(f"/characters/{table.add('Pip')}", "PATCH", picks_left=1)


def test_levels_and_points_survive_the_party_s_csv_and_the_export(with_points, owner):
    enter(with_points, character_class="Fighter/Thief", level="3/2", skills=FOUR_RANKS, points_left=5)
    from_csv = make_table(owner, "2d6-levels")
    from_csv.upload("/characters/import", with_points.page("party.csv"))
    from_export = owner.at(owner.upload("/campaigns/import", with_points.page("export"))["id"])
    for copy in (from_csv, from_export):
        (sheet,) = copy.get("/characters")
        assert (sheet["levels"], sheet["picks_left"]) == ({"Fighter": 3, "Thief": 2}, 5)


def test_a_skill_s_other_name_lands_on_that_skill_wherever_it_is_typed(cast):
    referee = cast.referee
    hints = referee.form("characters/new", name="Pell", level="1", skills="open locks", preview=1).text
    assert "new skill" not in hints and "Did you mean" not in hints
    assert referee.form(f"characters/{cast.odile}/rank", skill="Open Locks", rank="skilled").status_code == 302
    assert referee.log(skill="Open Locks") == ["Odile is set to skilled in Pick Locks."]
    referee.form("settings/lists/teachers/new", name="Hesk", skill="Open Locks", rank="master", listed="on")
    assert referee.get("/teachers")[0]["skill"] == "Pick Locks"
    cast.ben.form(f"characters/{cast.odile}/train", skill="Open Locks", teacher="Hesk")
    assert referee.log()[0] == "Odile asks to train to expert Pick Locks with Hesk."
    roster = "Name,Skills\nIda,Open Locks"
    assert "Pick Locks: skilled" in referee.form("characters/import", pasted=roster).text
    assert referee.upload("/characters/import", roster)["characters"][0]["skills"] == {"Pick Locks": "skilled"}


def test_who_a_seat_plays_marks_the_hidden_and_other_players_characters(cast):
    cast.referee.add("Vesper", hidden=True)
    page = cast.referee.page(f"people/{cast.ann.member.uid}/characters")
    assert "Vesper (hidden)" in page and "Odile (played by Ben)" in page and "Wren (" not in page
