"""A roll, a contest, a change of difficulty and asking to learn, by keyboard alone and with no JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import DOUBLE_TAP

pytestmark = pytest.mark.slow

MOST_TABS = 120


@pytest.fixture
def table(site):
    table = site.api.start(book="bx")
    table.add("Odile", "Cleric")
    table.add("Hesk", skills={"Tracking": "master"})
    return table


@pytest.fixture
def wren(table):
    return table.add("Wren", "Thief", level=3, gold=2_000)


def press(hand, control, keys="Space"):
    """Tabs to the control, and presses it."""
    control.wait_for(state="attached")
    for _ in range(MOST_TABS):
        if control.evaluate("control => control === document.activeElement"):
            break
        hand.page.keyboard.press("Tab")
    expect(control).to_be_focused()
    hand.page.keyboard.press(keys)


def named(hand, role, name):
    return hand.front.get_by_role(role, name=name)


def test_the_referee_rolls_changes_the_difficulty_and_holds_a_contest_by_keyboard(site, referee, table, wren):
    referee.page.goto(site.url + table.url)
    press(referee, named(referee, "checkbox", "Wren"))
    press(referee, named(referee, "checkbox", "Hard"))
    press(referee, referee.offer("Pick Locks"))
    referee.sees("Wren · Pick Locks", referee.newest)
    expect(referee.offer("Pick Locks")).to_be_focused()
    before = referee.newest.locator(".working").text_content()
    press(referee, referee.newest.locator(".judge-again button").first)
    expect(referee.newest.locator(".working")).not_to_have_text(before)

    press(referee, named(referee, "combobox", "Opponent"), "O")
    referee.sees("Odile", "#foes")
    press(referee, referee.offer("Move Silently"), "Enter")
    referee.sees("Move Silently, against Odile", referee.newest)
    referee.page.wait_for_timeout(DOUBLE_TAP * 1_000)
    referee.page.keyboard.press("w")
    referee.sees("Wandering monsters", referee.newest)


def test_a_player_rolls_and_asks_to_learn_by_keyboard(site, hands, table, wren):
    player = hands(site.seat(table, "Ann", wren))
    press(player, player.page.locator("[name=skill]").first)
    press(player, player.page.locator("#roll"))
    player.sees("Climb", player.newest)
    press(player, player.page.locator("#learning"), "Enter")
    press(player, named(player, "link", "Ask to train to skilled Tracking"), "Enter")
    press(player, named(player, "button", "Ask the referee"), "Enter")
    player.sees("The referee has yet to answer.")
    assert len(table.get("/requests")) == 1


def test_the_referee_rolls_changes_the_difficulty_and_holds_a_contest_without_scripts(site, hands):
    table = site.api.start()
    table.add("Wren", "Thief")
    odile = table.add("Odile", "Cleric")
    referee = hands(site.url + site.sample["referee"]["link"], java_script_enabled=False)
    referee.page.goto(site.url + table.url)
    referee.choose("Wren", "Hard")
    referee.tap("Show skills and odds")
    referee.sees("13%", referee.offer("Climb"))
    referee.press_in_roller("Climb")
    referee.sees("(Hard)", referee.newest.locator(".working"))
    referee.tap("easy", referee.newest)
    referee.sees("(Easy)", referee.newest.locator(".working"))

    assert referee.chosen() == ["Wren"]
    referee.type(opponent=odile)
    referee.press_in_roller("Move Silently")
    referee.sees("Odile’s d6 shows", referee.newest)
    referee.type_foes("Goblin")
    referee.press_in_roller("Hide")
    referee.sees("Goblin’s d6 shows", referee.newest)


def test_a_player_answers_a_call_and_asks_to_learn_without_scripts(site, hands, table, wren):
    table.post("/calls", checks=[{"character": wren, "skill": "Climb"}])
    player = hands(site.seat(table, "Ann", wren), phone=True, java_script_enabled=False)
    player.tap("Roll Climb for Wren")
    player.sees("Climb", player.newest)
    player.tap("Learn a skill, or get better at one")
    named(player, "link", "Ask to train to skilled Tracking").click()
    player.tap("Ask the referee")
    player.sees("The referee has yet to answer.")
    assert len(table.get("/requests")) == 1
