"""A book comes with its thieves or without, on the new campaign's page and under Settings."""

import pytest
from bs4 import BeautifulSoup

from skills.rules import PRESETS
from tests.conftest import Person, make_table
from tests.forms import fields_of, refused_page, values_of

NEW = "/campaigns/new"
BOOK = "settings/rules/book"
WITH_THEIR_OWN_THIEVES = ("middle-road", "d6-target")


def start(owner, **typed):
    reply = owner.browser.post(NEW, values_of(owner.browser.get(NEW).text) | {"name": "Fens"} | typed)
    return Person(owner.user, reply.headers["Location"].split("/")[2])


def holders_of_chances(referee):
    return {row["for"] for row in referee.get("/rules")["tables"] if row["gives"] == "chance"}


@pytest.mark.parametrize("preset", PRESETS)
def test_an_untouched_page_leaves_out_the_thieves_only_where_the_system_has_its_own(owner, preset):
    holders = holders_of_chances(start(owner, rules=preset))
    assert "Dwarf" in holders
    assert ("Thief" in holders) == (preset not in WITH_THEIR_OWN_THIEVES)


@pytest.mark.parametrize(
    ("preset", "tick", "has_thieves"),
    [
        ("middle-road", "with_thieves", True),
        ("middle-road", "without_thieves", False),
        ("by-the-book", "without_thieves", False),
        ("by-the-book", "with_thieves", True),
    ],
)
def test_a_tick_does_what_it_says_whichever_system_is_chosen(owner, preset, tick, has_thieves):
    assert ("Thief" in holders_of_chances(start(owner, rules=preset, **{tick: "on"}))) == has_thieves


def test_a_campaign_can_have_no_book(owner):
    assert holders_of_chances(start(owner, book="none", with_thieves="on")) == set()


def test_three_systems_are_in_sight_and_a_refusal_shows_the_one_that_was_chosen(owner):
    def in_sight(reply):
        radios = BeautifulSoup(reply.text, "html.parser").select('[name="rules"]')
        return [radio["value"] for radio in radios if not radio.css.closest("details:not([open])")]

    assert in_sight(owner.browser.get(NEW)) == ["middle-road", "simple-2d6", "by-the-book"]
    reply = owner.browser.post(NEW, {"name": "", "rules": "pips"})
    refused_page(reply, field="name")
    assert in_sight(reply) == list(PRESETS)
    assert values_of(reply.text)["rules"] == "pips"


@pytest.mark.parametrize(
    ("preset", "tick", "usually_has_thieves"),
    [("middle-road", "with_thieves", False), ("simple-2d6", "without_thieves", True)],
)
def test_settings_offers_the_one_tick_that_departs_from_the_usual(owner, preset, tick, usually_has_thieves):
    referee = make_table(owner, preset)
    assert {name for name in fields_of(referee.page(BOOK)).names if "thieves" in name} == {tick}
    for ticks, has_thieves in [({}, usually_has_thieves), ({tick: "on"}, not usually_has_thieves)]:
        warned = referee.form(BOOK, book="osric", **ticks)
        assert referee.form(BOOK, **values_of(warned.text)).status_code == 302
        assert ("Thief" in holders_of_chances(referee)) == has_thieves
