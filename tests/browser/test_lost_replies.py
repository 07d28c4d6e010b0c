"""A tap counts once, or the page says that it did not count."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def table(site, referee):
    table = site.api.start()
    table.add("Pip", "Thief")
    referee.page.goto(site.url + table.url)
    return table


def lose_the_reply(hand, address):
    hand.page.route(f"**/{address}", lambda route: (route.fetch(), route.abort()), times=1)


def go_offline_for_settling(hand):
    hand.page.route("**/settle", lambda route: route.abort())


def ready_to_roll(referee):
    referee.choose("Pip")
    referee.sees("Hide", "#offers")


def test_the_page_finds_out_that_a_roll_landed_and_shows_it(referee, table):
    ready_to_roll(referee)
    lose_the_reply(referee, "roll")
    referee.press_in_roller("Hide")
    referee.sees("“Hide” arrived, and counted once", "#notice")
    referee.sees("Pip · Hide", "#newest")
    assert len(table.log(kind="roll")) == 1


def test_the_page_says_when_a_roll_did_not_land_and_keeps_it_ready(referee, table):
    ready_to_roll(referee)
    referee.page.route("**/roll", lambda route: route.abort(), times=1)
    referee.press_in_roller("Hide")
    referee.sees("did not go through", "#notice")
    referee.page.wait_for_timeout(500)
    referee.roll("Hide")
    assert len(table.log(kind="roll")) == 1
    expect(referee.page.locator("#notice")).to_be_empty()


def lose_a_tap_offline(referee, tap):
    """The page is back online afterwards, and its timer is stopped, so only the next tap asks about the lost one."""
    referee.page.evaluate("{ const set = setTimeout; setTimeout = (f, ms) => f.name === 'settle' || set(f, ms); 0 }")
    go_offline_for_settling(referee)
    referee.page.context.set_offline(True)
    tap()
    referee.sees("No answer", "#notice")
    referee.page.context.set_offline(False)
    referee.page.wait_for_timeout(600)
    referee.page.unroute("**/settle")


def test_rolling_again_once_back_online_takes_the_warning_away(referee, table):
    ready_to_roll(referee)
    lose_a_tap_offline(referee, lambda: referee.press_in_roller("Hide"))
    referee.roll("Hide")
    referee.sees("Pip · Hide", "#newest")
    expect(referee.page.locator("#notice")).to_be_empty()


def test_a_roll_does_not_take_away_the_news_that_something_else_was_lost(referee, table):
    ready_to_roll(referee)
    lose_a_tap_offline(referee, lambda: referee.tap("+1 day"))
    referee.roll("Hide")
    referee.sees("“+1 day” did not go through", "#notice")


def open_link_in_another_tab(site, hand, link):
    tab = hand.page.context.new_page()
    tab.goto(site.url + link)
    if "/join/" in tab.url:
        tab.get_by_role("button", name="Take your seat").click()
    tab.wait_for_url("**/c/*/**")
    tab.close()


@pytest.mark.parametrize("as_someone_else_first", [False, True])
def test_a_page_goes_on_working_after_its_link_is_opened_in_another_tab(site, referee, table, as_someone_else_first):
    if as_someone_else_first:
        # The page would reload if it looked while it had no seat, so it is kept from looking.
        referee.page.route(site.url + table.url, lambda route: route.abort())
        open_link_in_another_tab(site, referee, site.sample["players"][0]["link"])
    open_link_in_another_tab(site, referee, site.sample["referee"]["link"])
    if as_someone_else_first:
        referee.page.unroute(site.url + table.url)
        referee.page.evaluate("new Promise(done => { document.addEventListener('refreshed', done); live.refresh() })")
    referee.page.route("**/time/next", lambda route: route.abort(), times=1)
    referee.tap("+1 day")
    referee.sees("did not go through", "#notice")
    referee.page.wait_for_timeout(600)
    referee.tap("+1 day")
    referee.sees("2 Frostwane", "#date")


def test_a_page_that_is_refused_an_answer_says_to_reload(referee, table):
    referee.page.route("**/settle", lambda route: route.fulfill(status=403))
    lose_the_reply(referee, "time/next")
    referee.tap("+1 day")
    referee.sees("Reload this page to find out", "#notice")


def test_again_rolls_nothing_while_a_lost_roll_is_in_doubt_and_a_reload_settles_it(referee, table):
    ready_to_roll(referee)
    go_offline_for_settling(referee)
    lose_the_reply(referee, "roll")
    referee.press_in_roller("Hide")
    referee.sees("No answer to “Hide” yet", "#notice")
    with referee.page.expect_request("**/settle"):
        referee.press_in_roller("Again")
    referee.page.goto("about:blank")
    referee.page.unroute("**/settle")
    referee.page.go_back()
    referee.sees("“Hide” arrived, and counted once", "#notice")
    assert len(table.log(kind="roll")) == 1


def test_a_lost_day_pressed_again_is_one_day(referee, table):
    go_offline_for_settling(referee)
    lose_the_reply(referee, "time/next")
    referee.tap("+1 day")
    referee.sees("No answer", "#notice")
    referee.page.wait_for_timeout(600)
    referee.page.unroute("**/settle")
    referee.tap("+1 day")
    referee.sees("arrived, and counted once", "#notice")
    assert table.get()["day"] == 1


def test_of_five_quick_days_each_counts_or_is_said_not_to(referee, table):
    tap_five_times = """async () => {
        for (let tap = 0; tap < 5; tap++) {
            document.querySelector("[name=from_day]").click();
            await new Promise((done) => setTimeout(done, 300));
        }
    }"""
    referee.page.evaluate(tap_five_times)
    referee.sees("did not count", "#caution")
    ignored = re.match(r"\d|One", referee.page.text_content("#caution"))[0].replace("One", "1")
    referee.sees(f"{1 + 5 - int(ignored)} Frostwane", "#date")


def test_a_double_tap_rolls_once_though_another_button_has_moved_under_the_finger(referee, table):
    again_at_once = "document.addEventListener('rolled', () => setTimeout(() => again.click()), {once: true})"
    referee.choose("Pip")
    referee.page.clock.set_fixed_time(0)
    referee.page.evaluate(again_at_once)
    referee.roll("Hide")
    referee.sees("did not count", "#caution")
    assert len(table.log(kind="roll")) == 1


def test_a_double_tap_on_a_roll_does_not_answer_a_call_that_has_moved_under_the_finger(referee, table):
    pip = table.get("/characters")[0]["id"]
    table.post("/calls", checks=[{"character": pip, "skill": "Lore"}])
    referee.choose("Pip")
    referee.page.clock.set_fixed_time(0)
    referee.roll("Hide")
    referee.page.get_by_role("button", name="Roll for the rest").hover()
    referee.page.mouse.down(click_count=2)
    referee.page.mouse.up(click_count=2)
    referee.sees("did not count", "#caution")
    assert len(table.get("/calls")) == 1
