from contextlib import closing

import pytest
from django.db import connections
from playwright.sync_api import expect

from tests.browser.chromium import launch
from tests.browser.hands import Hand
from tests.programs import skip_unless_in_ci

NO_BROWSER = "THE BROWSER TESTS WERE SKIPPED: put Chromium on PATH, or run `playwright install chromium`."
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser(playwright):
    if not (found := launch(playwright)):
        skip_unless_in_ci(NO_BROWSER)
    yield found
    found.close()
    # Under Playwright's event loop Django opens a second connection, which its own teardown cannot reach.
    connections.close_all()


@pytest.fixture
def hands(browser):
    """Opens a link in a browser of its own. Any error in its console fails the test."""
    opened = []

    def hand(link, **options):
        opened.append(Hand(browser, link, **options))
        return opened[-1]

    yield hand
    for each in opened:
        each.page.context.close()
    assert [error for each in opened for error in each.errors] == []


@pytest.fixture
def referee(site, hands):
    """At the sample's table, in a new session. Taking the seat without the browser saves loading a page."""
    with closing(site.signed_in(site.sample["referee"]["link"])) as client:
        return hands(site.url + site.table.url, cookies=client.cookies.items())
