"""How the roller's fields and rows are read, and where it shows a mistake."""

import re

import pytest
from bs4 import BeautifulSoup

from skills.models import Skill
from skills.services.setup import catalogue
from tests.forms import refused_page, values_of


def error_in(reply, place):
    return re.search(rf'id="error-{place}"[^>]*><p[^>]*>([^<]*)', reply.text)[1]


def again_label(person):
    return BeautifulSoup(person.page(), "html.parser").select_one("#again small").text


def rolls(person):
    return [roll["text"] for roll in reversed(person.get("/log", kind="roll")["items"])]


def test_a_row_s_chance_replaces_the_group_s_and_its_modifier_adds_to_it(cast):
    rows = {
        f"{cast.wren}-faces": "2",
        f"{cast.odile}-faces": "3",
        f"{cast.odile}-chance": "6+",
        f"{cast.odile}-modifier": "2",
    }
    cast.referee.form("roll", everyone="on", skill="Hide", other_skill="Knots", chance="4+", modifier="1", **rows)
    wren, odile = rolls(cast.referee)
    assert all(words in wren for words in ("Knots", "shows 2", "+1 modifier", "needed 4 or more"))
    assert all(words in odile for words in ("Knots", "shows 3", "+3 modifier", "needed 6 or more"))


def test_each_opponent_takes_the_dice_in_their_own_row(cast):
    rows = {"foe1-guard-faces": "1", "foe1-odile-faces": "6"}
    cast.referee.form("roll", character=cast.wren, other_skill="Knots", against="Guard, Odile", faces="3", **rows)
    guard, odile = rolls(cast.referee)
    assert "Guard" in guard and "success" in guard
    assert "Odile" in odile and "failure" in odile


@pytest.mark.parametrize(
    ("field", "place"),
    [("{}-modifier", "how"), ("{}-faces", "how"), ("foe1-guard-modifier", "against"), ("bonus", "rest")],
)
def test_a_mistake_is_quoted_in_its_place_and_the_rows_keep_what_was_typed(cast, field, place):
    field = field.format(cast.odile)
    reply = cast.referee.form("roll", everyone="on", skill="Hide", against="Guard", **{field: "two"})
    assert refused_page(reply) == error_in(reply, place)
    assert "“two”" in error_in(reply, place)
    assert values_of(reply.text)[field] == "two"
    assert rolls(cast.referee) == []


def test_a_visibility_that_cannot_be_read_is_refused_rather_than_taken_as_public(cast):
    reply = cast.referee.form("roll", character=cast.wren, skill="Hide", visibility="secrt")
    assert refused_page(reply) == error_in(reply, "rest")


def test_again_names_who_and_how_secret_before_the_check(cast):
    cast.referee.roll(cast.wren, "Hide", "2-in-6", visibility="secret")
    assert "Wren, secret · Hide, 2-in-6" in cast.referee.page()


@pytest.mark.parametrize(
    ("shared", "odiles", "ending"),
    [("", "", ""), ("-1", "", ", −1"), ("", "2", ", each with their own modifier")],
)
def test_again_names_the_modifier_that_it_would_repeat(cast, shared, odiles, ending):
    row = {f"{cast.odile}-modifier": odiles}
    cast.referee.form("roll", everyone="on", other_skill="Knots", modifier=shared, **row)
    assert again_label(cast.referee) == f"Wren and Odile · Knots{ending}"


def test_the_log_beside_the_only_roll_says_that_there_is_nothing_else(cast):
    cast.referee.roll(cast.wren, "Hide", "2-in-6")
    assert "Nothing else yet." in cast.referee.page()
    cast.referee.roll(cast.wren, "Hide", "2-in-6")
    assert "Nothing else yet." not in cast.referee.page()


def test_again_offers_to_clear_the_roller_only_when_something_in_it_is_in_the_way(cast):
    assert "Clear the roller" not in cast.ann.form("roll", again=1).text
    cast.ann.roll(cast.wren, "Hide")
    reply = cast.ann.form("roll", again=1, character=cast.wren, sheet=cast.wren, skill="Climb")
    assert f'<a href="{cast.ann.url}characters/{cast.wren}/" data-clear>Clear the roller' in reply.text


def test_a_modifier_may_be_typed_as_a_percentage_in_the_roller_and_in_an_amendment(cast):
    cast.referee.form("roll", character=cast.odile, skill="Hide", chance="30%", modifier="+10%", faces="00 5")
    (roll,) = cast.referee.get("/log", kind="roll")["items"]
    assert roll["faces"] == [5] and "40 or less" in roll["text"]
    path = f"rolls/{roll['id']}/"
    cast.referee.form(path, **values_of(cast.referee.page(path)) | {"modifier": "−15 %"})
    assert "15 or less" in rolls(cast.referee)[0]


def test_a_percent_sign_alone_is_not_a_modifier(cast):
    reply = cast.referee.form("roll", character=cast.odile, skill="Hide", modifier="%")
    assert refused_page(reply) == error_in(reply, "how")


@pytest.mark.parametrize(
    ("who", "usual", "chosen", "seen"),
    [
        ("referee", "blind", "usual", "blind"),
        ("referee", "blind", "", "blind"),
        ("referee", "blind", "private", "blind"),
        ("referee", "blind", "secret", "secret"),
        ("referee", "blind", "public", "public"),
        ("referee", "secret", "usual", "secret"),
        ("ann", "secret", "usual", "blind"),
    ],
)
def test_a_roll_is_as_closed_as_its_skill_unless_public_is_chosen(cast, who, usual, chosen, seen):
    hide = Skill.objects.get(name="Hide").uid
    catalogue.save(member=cast.referee.member, model=Skill, id=hide, changes={"visibility": usual})
    getattr(cast, who).form("roll", character=cast.wren, skill="Hide", visibility=chosen)
    assert cast.referee.get("/log", kind="roll")["items"][0]["visibility"] == seen


def test_a_skill_s_own_roll_is_marked_secret_when_a_hidden_character_rolls_or_opposes(cast):
    def marks_on_offers(page):
        skills = BeautifulSoup(page, "html.parser").select('.offer[name="roll_skill"]')
        return {mark.text if (mark := each.select_one(".mark")) else "public" for each in skills}

    sable = cast.referee.add("Sable", "Thief", hidden=True)
    assert "secret" not in marks_on_offers(cast.referee.form("roll", preview=1, character=cast.wren).text)
    for fields in ({"character": sable}, {"character": cast.wren, "against": "sable"}):
        page = cast.referee.form("roll", preview=1, visibility="public", **fields).text
        assert marks_on_offers(page) == {"secret"}
        assert "any roll that involves Sable is secret" in page


def test_a_group_with_a_hidden_member_says_whose_roll_is_secret(cast):
    sable = cast.referee.add("Sable", "Thief", hidden=True)
    page = cast.referee.form("roll", preview=1, character=[cast.wren, sable], skill="Hide").text
    assert "<b>Public:</b> everyone sees it." in page
    assert "any roll that involves Sable is secret" in page


def test_a_player_who_types_a_hidden_character_s_name_is_told_nothing_of_them(cast):
    cast.referee.add("Sable", "Thief", hidden=True)
    fields = {"character": cast.wren, "sheet": cast.wren, "skill": "Hide", "against": "Sable"}
    page = cast.ann.form("roll", preview=1, **fields).text
    assert "Everyone sees this roll." in page
    assert "is secret" not in page


def test_a_sheet_shows_an_own_chance_in_place_of_the_rank_s_die(cast):
    cast.referee.form(f"characters/{cast.wren}/chance", skill="Hide", chance="36%")
    sheet = BeautifulSoup(cast.ann.page(), "html.parser")
    hide, climb = (sheet.select_one(f'label.skill:has([value="{name}"])') for name in ("Hide", "Climb"))
    assert (hide.select_one(".odds").text, hide.select(".die")) == ("36%", [])
    assert (climb.select(".chance"), climb.select_one(".die")["aria-label"]) == ([], "d8")


def test_the_roller_says_what_a_call_against_a_hidden_character_would_show(cast):
    cast.referee.add("Sable", hidden=True)
    fields = {"character": cast.wren, "skill": "Tracking", "against": "Sable", "preview": 1}
    assert "<b>Secret:</b>" in cast.referee.form("roll", **fields).text
    called = cast.referee.form("roll", call=1, **fields).text
    assert "<b>Private:</b> only the player called learns of it" in called and "<b>Secret:</b>" not in called


def test_choosing_public_opens_a_mark_for_one_roll_and_not_for_again(cast):
    cast.referee.form("roll", character=cast.wren, skill="Hear Noise", visibility="public")
    cast.referee.form("roll", character=cast.odile, again=1, visibility="usual")
    assert [roll["visibility"] for roll in cast.referee.get("/log", kind="roll")["items"]] == ["blind", "public"]
