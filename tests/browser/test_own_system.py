"""A referee makes a system that is none of the presets, with no JSON, and plays it on a phone."""

import pytest
from playwright.sync_api import expect


def row(prefix, **values):
    return {f"{prefix}-{name}": value for name, value in values.items()}


def save(hand):
    hand.tap("Save")
    hand.sees("The rules are saved.", "#notice")


def make_the_roll(hand):
    hand.tap("The roll")
    hand.type(title="Grit and Wit", direction="high", naturals="worst", target=8)
    hand.page.get_by_label("Roll under the ability’s score").uncheck()
    hand.tap("Add a difficulty")
    hand.type(**row("difficulties-0", key="grim", value=11))
    hand.sees("Grim 11+ at 50%", "#preview")
    save(hand)


def make_the_ranks(hand):
    hand.tap("Ranks")
    hand.type(**row("ranks-0", name="green", dice="2d6"))
    hand.tap("Add a rank")
    hand.type(**row("ranks-1", name="deft", dice="3d6", kept=2, points=2))
    expect(hand.page.locator("#preview tr", has_text="deft")).to_contain_text("68%")
    save(hand)


def make_the_points(hand):
    hand.tap("Points")
    hand.tap("Add a row")
    hand.type(**row("points-0", first=2))
    hand.sees("Pip will have 2 points to spend", "#preview")
    save(hand)


def make_a_table(hand):
    hand.tap("Tables")
    hand.tap("New table")
    hand.type(who="Dowser", **row("tables-0", skill="Dowsing", steps_1="20%", steps_3="45%"))
    hand.sees("Dowsing 45% is new", "#preview")
    save(hand)


@pytest.mark.slow
def test_a_system_made_in_the_editor_is_played(site, hands):
    table = site.api.start("by-the-book")
    pip = table.add("Pip", "Dowser", level=3)
    referee = hands(site.url + site.sample["referee"]["link"], phone=True)
    referee.page.goto(f"{site.url}{table.url}settings/")
    for make in (make_the_roll, make_the_ranks, make_the_points, make_a_table):
        make(referee)
    referee.tap("Rules")
    referee.sees("3d6 (highest 2)")
    table.post(f"/characters/{pip}/picks", skill="Lore")

    referee.page.goto(f"{site.url}{table.url}characters/{pip}/")
    for skill in ("Lore", "Dowsing"):
        referee.choose(skill)
        referee.roll()
    dowsing, lore = table.get("/log", kind="roll")["items"]
    assert "as a level 3 Dowser" in dowsing["text"]
    assert len(lore["faces"]) == 3
    assert lore["outcome"] == ("success" if sum(sorted(lore["faces"])[1:]) >= 8 else "failure")
