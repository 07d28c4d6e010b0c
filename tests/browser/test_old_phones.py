"""Chromium, made to lack what iOS 15.4 lacks."""

from playwright.sync_api import expect

TAKE_AWAY_NEWER_FUNCTIONS = """
delete AbortSignal.timeout;
delete AbortSignal.any;
delete Document.parseHTMLUnsafe;
delete Document.prototype.startViewTransition;
delete HTMLFormElement.prototype.requestSubmit;
delete Element.prototype.moveBefore;
delete Element.prototype.checkVisibility;
delete Object.groupBy;
delete Promise.withResolvers;
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
"""


def test_an_old_phone_stays_live_and_finds_out_about_a_lost_reply(site, hands):
    seat = site.sample["players"][2]
    player = hands(site.url + seat["link"], phone=True)
    page = player.page
    page.add_init_script(TAKE_AWAY_NEWER_FUNCTIONS)
    page.reload()
    site.table.roll(seat["character"], "Yodelling")
    player.sees("Yodelling", "#newest")
    expect(page.locator("#offline")).to_be_hidden()

    player.choose("Herbalism")
    player.sees("needing 5 or more", "#odds")
    page.route("**/roll", lambda route: (route.fetch(), route.abort()), times=1)
    player.tap("Roll")
    player.sees("arrived, and counted once", "#notice")


def test_a_request_that_is_never_answered_is_given_up(referee):
    page = referee.page
    page.clock.install()
    page.route("**/healthz", lambda route: None)
    page.evaluate("void fetchInTime('/healthz').catch((error) => (window.ending = error.name))")
    page.clock.fast_forward(10_000)
    assert page.evaluate("window.ending") == "AbortError"
