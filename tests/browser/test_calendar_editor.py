import pytest
from playwright.sync_api import expect


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True])
def test_an_editor_left_open_follows_time_and_reports_a_newer_save(site, hands, phone):
    table = site.api.start()
    referee = hands(site.url + site.sample["referee"]["link"], phone=phone)
    editor = f"{site.url}{table.url}calendar/edit"
    referee.page.goto(editor)
    referee.tap("Add a leap rule")
    expect(referee.page.locator("[name=leaps-0-pattern]")).to_be_visible()

    table.to_day(7)
    referee.type(**{"months-0-name": "Snow"})
    referee.sees("8 Snow 1000", "#preview")

    other_tab = referee.page.context.new_page()
    other_tab.goto(editor)
    other_tab.fill("[name=months-0-name]", "Rime")
    other_tab.get_by_role("button", name="Save the calendar").click()
    other_tab.wait_for_url("**/calendar/")

    referee.tap("Save the calendar")
    clash = referee.page.get_by_text("the calendar was changed while you had this open")
    expect(clash).to_be_in_viewport()
    expect(referee.page.locator("[name=months-0-name]")).to_have_value("Snow")
    assert table.get()["date"]["text"] == "8 Rime 1000"

    referee.tap("Save the calendar")
    referee.page.wait_for_url("**/calendar/")
    assert table.get()["date"]["text"] == "8 Snow 1000"
