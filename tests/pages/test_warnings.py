"""What would be a slip, or a loss, is said first, and done only from a page that showed it."""

import re
from html import unescape

from skills.models import Skill
from tests.forms import values_of


def warning(page):
    found = re.search(r'<div class="warning">(.*?)<input type="hidden" name="warning_seen"', page, re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", found[1])).split()) if found else ""


def names(person):
    return [each["name"] for each in person.get("/characters")]


def test_a_second_character_of_one_name_is_added_only_after_a_warning(cast):
    warned = cast.ann.form("characters/new", name="odile", gold="7")
    assert "already a character called odile (Cleric 3)" in warning(warned.text)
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
