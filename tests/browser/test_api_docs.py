import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_the_api_can_be_read_and_tried_with_nothing_from_another_site(site, referee):
    page = referee.page
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(site.url + "/api/docs")
    page.get_by_role("button", name="Authorize").click()
    page.locator(".auth-container input").fill(site.sample["referee"]["token"])
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close").last.click()
    page.locator(".opblock-get [data-path='/api/v1/campaigns']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(site.sample["campaign"])
    assert [address for address in fetched if not address.startswith((site.url, "data:"))] == []
