"""Real dice typed beside a called check are used, whichever button sends them."""

from unittest.mock import ANY

import pytest
from bs4 import BeautifulSoup

from tests.forms import fields_of, refused_page


@pytest.fixture
def calls(cast):
    checks = [{"character": each, "skill": "Lore", "chance": "50%"} for each in (cast.wren, cast.odile)]
    return cast.referee.post("/calls", checks=checks)


def roll_the_rest(referee, call, faces):
    return referee.form(f"calls/{call['group']}/roll", **{f"{call['id']}-faces": faces})


def thrown(person):
    return {each["character"]: each["faces"] for each in person.get("/log", kind="roll")["items"] if each["faces"]}


def test_rolling_for_the_rest_uses_the_dice_typed_and_rolls_for_the_others(cast, calls):
    assert f"{calls[1]['id']}-faces" in fields_of(cast.referee.page()).names
    roll_the_rest(cast.referee, calls[1], "73")
    assert thrown(cast.referee) == {cast.odile: [73], cast.wren: [ANY]}


@pytest.mark.parametrize("faces", ["x", "101"])
def test_a_mistyped_die_rolls_for_nobody(cast, calls, faces):
    refused_page(roll_the_rest(cast.referee, calls[1], faces))
    assert thrown(cast.referee) == {}


def test_dice_typed_for_someone_who_has_answered_since_are_refused(cast, calls):
    cast.ben.post(f"/calls/{calls[1]['id']}/answer")
    refused_page(roll_the_rest(cast.referee, calls[1], "73"))
    assert len(cast.referee.get("/calls")) == 1


def test_one_row_s_button_uses_only_that_row_s_dice(cast, calls):
    typed = {f"{calls[0]['id']}-faces": "12", f"{calls[1]['id']}-faces": "73"}
    cast.referee.form(f"calls/{calls[0]['id']}/answer", **typed)
    assert thrown(cast.referee) == {cast.wren: [12]}


def test_a_call_that_is_not_public_says_who_will_see_it(cast):
    def asked():
        return " ".join(each.text for each in BeautifulSoup(cast.ann.page(), "html.parser").select(".ask"))

    for visibility, words in {"private": "The other players see nothing.", "blind": "Only the referee sees"}.items():
        assert words not in asked()
        cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide"}], visibility=visibility)
        assert words in asked()
