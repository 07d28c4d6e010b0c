"""A page that refreshes itself is sent only the parts that it does not hold."""

import re

import pytest

from campaign.parts import HELD_HEADER
from tests.forms import values_of


def versions_in(page):
    return re.findall(r'data-version="(\w+)"', page)


def refresh(person, held_page):
    """The reply, without the keys that are new in every one."""
    reply = person.browser.get(person.url, headers={HELD_HEADER: " ".join(versions_in(held_page))})
    return re.sub(r'(name="(csrfmiddlewaretoken|key)" value=)"[^"]*"', r"\1", reply.text)


def test_after_a_roll_the_result_is_sent_and_the_party_is_not(cast):
    held = cast.referee.page()
    cast.ann.roll(cast.wren, "Juggling", "4+")
    fresh = refresh(cast.referee, held)
    assert "Wren · Juggling" in fresh
    assert "Odile" in held and "Odile" not in fresh


def test_a_part_that_has_changed_is_sent_again(cast):
    held = cast.referee.page()
    cast.referee.patch(f"/characters/{cast.odile}", name="Odilia")
    assert "Odilia" in refresh(cast.referee, held)


def test_secrets_change_nothing_in_a_player_s_refresh(cast):
    cast.ann.roll(cast.wren, "Hide")
    held = cast.ann.page()
    before = refresh(cast.ann, held)
    sable = cast.referee.add("Sable", "Thief", hidden=True, group="Rivals", skills={"Poisons": "expert"})
    cast.referee.roll(sable, "Poisons")
    cast.referee.roll(cast.wren, "Hide", visibility="secret")
    assert refresh(cast.ann, held) == before
    assert versions_in(cast.ann.page()) == versions_in(held)


def test_a_player_who_names_the_referee_s_versions_gets_none_of_the_referee_s_parts(cast):
    cast.referee.add("Sable", "Thief", hidden=True)
    assert "Sable" not in refresh(cast.ann, cast.referee.page())


@pytest.mark.parametrize("open_page", ["", "characters/{odile}/"], ids=["the table", "the deleted sheet"])
def test_a_refresh_leaves_a_notice_for_the_next_page_that_is_opened(cast, open_page):
    referee, path = cast.referee, f"characters/{cast.odile}/delete"
    referee.form(path, **values_of(referee.page(path)))
    referee.browser.get(referee.url + open_page.format(odile=cast.odile), headers={HELD_HEADER: ""})
    assert "Odile is deleted." in referee.page()
    assert "Odile is deleted." not in referee.page()
