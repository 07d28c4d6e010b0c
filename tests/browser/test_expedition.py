"""A journey and a delve, with a player's phone open beside the referee's table."""

import json

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.audits import audit
from tests.browser.hands import DOUBLE_TAP
from tests.browser.test_table import CLIPPED, CONTROLS_IN_VIEW

pytestmark = pytest.mark.slow


def fix_the_dice(table, monsters_on_turn):
    """The guide is lost on every third day and never meets anything, and monsters come on just that turn."""
    rules = table.get("/rules")
    places = {place["name"]: place for place in rules["places"]}
    lost, _, encounter = places["Woods"]["rolls"]
    lost.update(chance="9-in-6", every=3)
    encounter.update(chance="0-in-6")
    (monsters,) = places["Dungeon"]["rolls"]
    places["Dungeon"]["rolls"] = [
        monsters | {"chance": "6-in-6", "every": monsters_on_turn},
        {"name": "Cave-in", "chance": "0-in-6", "every": 2},
    ]
    table.put("/rules", **rules)


def step(referee, button, state):
    referee.page.wait_for_timeout(DOUBLE_TAP * 1_000)
    with referee.in_taps(1):
        referee.tap(button)
    referee.sees(state, "#strip-state")


def test_four_days_in_the_woods_and_an_evening_in_the_barrow(site, referee, hands):
    table = site.api.start(book="bx", book_thieves=False)
    wren = table.add("Wren", "Thief", level=4)
    table.add("Brannoc", background="Hunter")
    fix_the_dice(table, monsters_on_turn=6)
    phone = hands(site.url + site.seat(table, "Ann", wren).removeprefix(site.url), phone=True)

    referee.page.add_init_script(AXE_SCRIPT)
    referee.page.goto(f"{site.url}{table.url}settings/lists/referee-rolls/")
    referee.tap("New roll")
    referee.type(name="Barrow", results="1 2d4 goblins\n2 2d4 goblins")
    referee.submit("Save")
    referee.tap("Places")
    referee.tap("Edit Wandering monsters in Dungeon")
    referee.choose("Barrow")
    assert audit(referee.page) == []
    referee.submit("Save")
    referee.sees("then Barrow and Surprise")

    referee.page.goto(site.url + table.url)
    with referee.in_taps(2):
        referee.tap("Set out…")
        referee.submit("Woods")
    referee.sees("Brannoc guides", "#strip")
    for day in (1, 2, 3):
        step(referee, "Travel a day", f"{day} day")
    referee.sees("Lost", referee.newest.locator(".outcome"))
    step(referee, "Travel a day", "4 days")
    referee.sees("Day 4, woods:", referee.newest)

    referee.tap_in_menu("Change the place or the guide…", "Woods")
    referee.submit("Dungeon")
    step(referee, "Torch", "Torch, 6 left")
    phone.sees("Torch, 6 left", "#clock")
    for turn in range(1, 6):
        step(referee, "+1 turn", f"Turn {turn}")
    referee.sees("Turn 5: all quiet", referee.newest)
    referee.sees("Turns 1 to 4: all quiet", referee.lately)
    referee.sees("rest due", "#strip")
    phone.sees("Torch, last turn!", "#clock")
    assert audit(referee.page) == []

    referee.tap_in_menu("Another timer…", "Dungeon")
    referee.type(name="Flood", turns="9")
    referee.choose("Secret: only")
    referee.submit("Start it")
    step(referee, "Rest a turn", "Turn 6")
    referee.sees("Wandering monsters and Torch runs out", referee.newest.locator(".outcome"))
    referee.sees("goblins (2d4). Surprise:", referee.newest.locator(".detail"))

    referee.page.wait_for_timeout(DOUBLE_TAP * 1_000)
    referee.double_tap(referee.page.locator("#step"))
    phone.sees("Turn 7", "#clock")
    referee.tap("Undo…")
    referee.sees("It will be turn 6.", "dialog")
    referee.submit("Undo it")
    phone.sees("Turn 6", "#clock")
    referee.page.reload()
    referee.sees("Flood, 8 left", "#strip")
    secrets = ("lost", "woods", "dungeon", "flood", "goblins", "surprise", "monsters", "cave-in", "rest due")
    assert [word for word in secrets if word in phone.page.locator("main").inner_text().lower()] == []


def test_few_controls_are_in_view_with_a_place_chosen_and_a_torch_lit(site, referee):
    copy = site.api.at(site.api.upload("/campaigns/import", json.dumps(site.table.get("/export")))["id"])
    copy.put("/expedition", place="Dungeon")
    copy.post("/timers", name="Torch", turns=6)
    referee.page.goto(site.url + copy.url)
    assert referee.page.evaluate(CONTROLS_IN_VIEW) <= 50
    referee.choose("Tam Quill")
    referee.sees("Pick Locks", "#offers")
    assert referee.page.evaluate(CONTROLS_IN_VIEW) <= 65
    referee.roll("Pick Locks")
    expect(referee.page.locator("#step")).to_be_in_viewport()
    assert referee.page.evaluate(CONTROLS_IN_VIEW) <= 65
    assert referee.page.evaluate(CLIPPED) == []
