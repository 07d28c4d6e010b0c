"""What would be a slip, or a loss, is said first, and done only from a page that showed it."""

import re
from html import unescape

from skills.models import Skill
from skills.views.lists import LISTS
from tests.forms import values_of


def warning(page):
    found = re.search(r'<div class="warning">(.*?)<input type="hidden" name="warning_seen"', page, re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", found[1])).split()) if found else ""


def names(person):
    return [each["name"] for each in person.get("/characters")]


def test_a_second_character_of_one_name_is_added_only_after_a_warning(cast):
    warned = cast.ann.form("characters/new", name="odile", gold="7")
    assert "already a character called Odile (Cleric 3)" in warning(warned.text)
    assert names(cast.ann) == ["Wren", "Odile"]
    assert cast.ann.form("characters/new", **values_of(warned.text)).status_code == 302
    assert names(cast.ann) == ["Wren", "Odile", "odile"]


def test_having_seen_one_warning_does_not_pass_another(cast):
    warned = cast.ann.form("characters/new", name="Odile")
    assert "Wren (Thief 4)" in warning(
        cast.ann.form("characters/new", **values_of(warned.text) | {"name": "Wren"}).text
    )


def test_a_hidden_namesake_brings_a_player_no_warning(cast):
    cast.referee.add("Pip", hidden=True)
    assert warning(cast.referee.form("characters/new", name="Pip", level=1).text)
    assert cast.ann.form("characters/new", name="Pip").status_code == 302


def test_a_double_tap_adds_one_character_with_no_warning(cast):
    sent = values_of(cast.ann.page("characters/new")) | {"name": "Pip"}
    assert [cast.ann.form("characters/new", **sent).status_code for _ in range(2)] == [302, 302]
    assert names(cast.ann).count("Pip") == 1


def test_renaming_to_a_taken_name_warns_and_the_api_takes_namesakes(cast):
    path = f"characters/{cast.wren}/edit"
    assert "called Odile" in warning(
        cast.referee.form(path, **values_of(cast.referee.page(path)) | {"name": "Odile"}).text
    )
    cast.referee.add("Wren")
    assert cast.referee.form(path, **values_of(cast.referee.page(path)) | {"level": "5"}).status_code == 302


def test_granting_a_misspelt_skill_asks_first(cast):
    path = f"characters/{cast.wren}/rank"
    warned = cast.referee.form(path, skill="Trackng", rank="expert")
    assert "Did you mean Tracking?" in warning(warned.text)
    assert not Skill.objects.filter(name="Trackng").exists()
    cast.referee.form(path, **values_of(warned.text))
    assert cast.ann.rank(cast.wren, "Trackng") == "expert"


def test_granting_a_plainly_new_skill_takes_one_press(cast):
    cast.referee.form(f"characters/{cast.wren}/rank", skill="Beekeeping", rank="expert")
    assert cast.ann.rank(cast.wren, "Beekeeping") == "expert"


def row(kind, name):
    return f"settings/lists/{kind}/{LISTS[kind].model.objects.get(name=name).uid}"


def test_removing_a_class_first_says_who_loses_what(cast):
    pip = cast.ann.add("Pip", "Ranger")
    path = row("classes", "Ranger") + "/remove"
    before = cast.referee.get("/export")
    page = cast.referee.page(path)
    assert "Pip loses Tracking" in warning(page) and "Odile" not in warning(page)
    assert cast.referee.form(path).status_code == 422
    assert cast.referee.get("/export") == before
    assert [cast.referee.form(path, **values_of(page)).status_code for _ in range(2)] == [302, 302]
    assert cast.ann.sheet(pip)["skills"] == {}


def test_removing_a_class_takes_the_table_rows_that_name_it(cast):
    path = row("classes", "Thief") + "/remove"
    assert cast.referee.form(path, **values_of(cast.referee.page(path))).status_code == 302
    assert cast.ann.rank(cast.wren, "Climb") is None


def test_a_removal_is_asked_again_if_more_would_be_lost_than_was_shown(cast):
    path = row("classes", "Ranger") + "/remove"
    stale = values_of(cast.referee.page(path))
    pip = cast.ben.add("Pip", "Ranger")
    assert "Pip loses" in warning(cast.referee.form(path, **stale).text)
    assert cast.ben.rank(pip) == "skilled"


def test_removing_a_skill_names_its_holders_backgrounds_and_teachers(table):
    table.add("Pip", background="Miner")
    table.form("settings/lists/teachers/new", name="Hesk", skill="Stonework", rank="master")
    said = warning(table.page(row("skills", "Stonework") + "/remove"))
    assert all(words in said for words in ("Pip loses Stonework", "Miner", "leave the list: Hesk"))
    assert "stops offering Hesk for Stonework" in warning(table.page(row("teachers", "Hesk") + "/remove"))
    assert "leaves the roller" in warning(table.page(row("checks", "Listen") + "/remove"))


def test_a_skill_that_cannot_be_removed_says_why_and_offers_no_button(table):
    table.add("Pip", skills={"Lore": "expert"})
    page = table.page(row("skills", "Lore") + "/remove")
    assert "merged into another skill" in page and "Remove the skill" not in page


def test_an_edit_that_takes_ranks_away_says_so_first(cast):
    pip = cast.ann.add("Pip", "Ranger")
    path = row("classes", "Ranger") + "/edit"
    unticked = {name: value for name, value in values_of(cast.referee.page(path)).items() if name != "skills"}
    warned = cast.referee.form(path, **unticked)
    assert "Pip loses" in warning(warned.text) and cast.ann.rank(pip)
    cast.referee.form(path, **values_of(warned.text))
    assert not cast.ann.rank(pip)


def test_an_edit_that_only_gives_ranks_takes_one_press(cast):
    path = row("classes", "Cleric") + "/edit"
    sent = values_of(cast.referee.page(path)) | {"skills": ["Climb"]}
    assert cast.referee.form(path, **sent).status_code == 302
    assert cast.ben.rank(cast.odile, "Climb")


def test_a_teacher_of_a_misspelt_skill_is_queried(table):
    warned = table.form("settings/lists/teachers/new", name="Hesk", skill="Trackng", rank="master")
    assert "Did you mean Tracking?" in warning(warned.text)


def test_a_merge_first_says_what_will_change_and_a_double_tap_merges_once(table):
    pip = table.add("Pip", skills={"Trackng": "expert"})
    path = row("skills", "Trackng") + "/merge"
    warned = table.form(path, into=Skill.objects.get(name="Tracking").uid)
    assert "Pip will be expert in Tracking" in warning(warned.text) and table.rank(pip) is None
    assert [table.form(path, **values_of(warned.text)).status_code for _ in range(2)] == [302, 302]
    assert table.sheet(pip)["skills"] == {"Tracking": "expert"}


def test_deleting_a_character_first_says_what_goes(cast):
    pip = cast.referee.add("Pip", gold=1_200, notes="A spare", skills={"Lore": "expert"})
    cast.referee.roll(pip)
    cast.referee.enrol(pip)
    path = f"characters/{pip}/delete"
    assert path in cast.referee.page(f"characters/{pip}/edit")
    page = cast.referee.page(path)
    assert all(words in warning(page) for words in ("1 skill", "200 gp", "notes", "1 course", "1 roll"))
    assert cast.referee.form(path).status_code == 422 and "Pip" in names(cast.referee)
    assert [cast.referee.form(path, **values_of(page)).status_code for _ in range(2)] == [302, 302]
    assert names(cast.referee) == ["Wren", "Odile"]


def test_a_rename_to_another_s_name_says_that_they_would_share_it(cast):
    path = f"characters/{cast.odile}/edit"
    warned = cast.referee.form(path, **values_of(cast.referee.page(path)) | {"name": "wREN"})
    assert re.fullmatch(
        r"There is already a character called Wren \(.*\)\. Odile would share the name\.", warning(warned.text)
    )
