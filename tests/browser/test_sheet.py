"""A player's sheet on a phone."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.audits import audit

pytestmark = pytest.mark.slow


@pytest.fixture
def table(site):
    return site.api.start()


@pytest.fixture
def wren(table):
    return table.add("Wren", "Thief", level=4, abilities={"dex": 16})


@pytest.fixture
def player(site, hands, table, wren):
    return hands(site.seat(table, "Ann", wren), phone=True, reduced_motion="reduce")


def test_the_skills_the_roll_and_its_result_are_on_the_first_screen(player):
    for part in (player.page.locator(".skill").last, player.page.locator("#roller .primary")):
        expect(part).to_be_in_viewport(ratio=1)
    player.choose("Hide")
    player.roll()
    expect(player.newest.locator(".outcome")).to_be_in_viewport(ratio=1)
    assert player.page.evaluate("scrollY") == 0


def test_learning_is_on_the_first_screen_as_a_way_in_and_then_as_the_course(table, wren, player):
    learning = player.page.locator("#learning")
    player.sees("Learn a skill", learning)
    expect(learning).to_be_in_viewport(ratio=1)
    table.enrol(wren)
    table.to_day(12)
    player.sees("Learning Tracking", learning)
    player.sees("12 of 30 days", learning)
    expect(learning).to_be_in_viewport(ratio=1)


def test_learning_is_on_the_first_screen_of_each_player_in_the_sample(site, hands):
    for seat in site.sample["players"]:
        player = hands(site.url + seat["link"], phone=True)
        expect(player.page.locator("#learning")).to_be_in_viewport(ratio=1)


def test_a_call_is_in_the_title_until_it_is_answered(table, wren, player):
    at_rest = player.page.title()
    table.post("/calls", checks=[{"character": wren, "skill": "Hide"}])
    expect(player.page).to_have_title(f"● Roll Hide! {at_rest}")
    player.tap("Roll Hide for Wren")
    expect(player.page).to_have_title(at_rest)


def test_a_player_switches_character_in_one_tap(site, table, referee, player):
    table.add("Pip")
    referee.page.goto(site.url + table.url)
    referee.tap_in_menu("People")
    referee.tap("Ann’s characters")
    referee.choose("Pip")
    referee.submit("Save")
    for name in ("Pip", "Wren"):
        with player.in_taps(1):
            player.tap(name, player.page.locator(".switch"))
        player.sees(name, "h1")


@pytest.mark.parametrize("width", [390, 1280])
def test_axe_finds_nothing_with_a_call_waiting_and_options_set(table, wren, player, width):
    table.roll(wren, "Climb", "4+")
    table.post("/calls", checks=[{"character": wren, "skill": "Hear Noise"}], visibility="blind")
    player.page.set_viewport_size({"width": width, "height": 844})
    player.page.add_init_script(AXE_SCRIPT)
    player.page.reload()
    player.sees("The referee asks Wren for Hear Noise.", "#calls")
    assert audit(player.page) == []
    player.choose("Hide", "Private")
    player.type(chance="5+", modifier="+1")
    player.sees("Only you and the referee see this roll.", "#odds")
    assert audit(player.page) == []


@pytest.mark.parametrize("width", [390, 1280])
def test_axe_finds_nothing_on_the_page_on_learning(table, player, width):
    table.add("Hesk", skills={"Tracking": "master"})
    player.page.set_viewport_size({"width": width, "height": 844})
    player.page.add_init_script(AXE_SCRIPT)
    player.tap("Learn a skill, or get better at one")
    player.sees("Hesk could teach it")
    assert audit(player.page) == []
