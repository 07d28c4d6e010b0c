from playwright.sync_api import expect


def test_a_page_shows_a_full_disk_as_a_refusal_and_not_as_a_lost_reply(referee):
    page, asked = referee.page, []
    notice = '<p class="notice refused">The disk is full.</p>'
    headers = {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"}
    page.route("**/time/next*", lambda route: route.fulfill(status=507, headers=headers, body=notice))
    page.on("request", lambda request: asked.append(request.url))
    page.locator('[hx-post*="time/next"]').first.click()
    expect(page.locator("#notice")).to_have_text("The disk is full.")
    assert not [address for address in asked if address.endswith("/settle")]
