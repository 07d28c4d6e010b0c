"""The roller's choice of who sees a roll outlasts the roll and the page."""

from playwright.sync_api import expect


def test_secret_stays_chosen_through_again_a_reload_the_log_and_a_sheet(site, referee):
    table, page = site.api.start(), referee.page
    pip = table.add("Pip", "Thief")
    page.goto(site.url + table.url)
    referee.choose("Pip")
    referee.roll("Hide")
    referee.choose("Secret")
    referee.roll("Again")
    assert [roll["visibility"] for roll in table.get("/log", kind="roll")["items"]] == ["secret", "public"]

    choice = page.locator("#visibility")
    page.reload()
    expect(choice).to_have_value("secret")
    referee.tap("Log")
    page.wait_for_url("**/log")
    page.go_back()
    expect(choice).to_have_value("secret")
    page.goto(f"{site.url}{table.url}characters/{pip}/")
    expect(choice).to_have_value("secret")
    expect(choice).to_be_visible()


def test_a_form_saved_from_a_player_s_seat_says_that_nothing_changed(site, referee):
    seat = site.sample["players"][0]
    before = site.table.sheet(seat["character"])
    referee.tap_in_menu("People")
    referee.page.locator("a[href*='?as=']").first.click()
    referee.page.wait_for_url("**as=*")
    referee.tap("Notes")
    referee.type(notes="The referee was here")
    referee.tap("Save")
    referee.sees("so nothing was changed", "#notice")
    assert site.table.sheet(seat["character"]) == before
