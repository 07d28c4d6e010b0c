import html
import re

from tests.forms import values_of


def shown_back(table, page, field, **typed):
    """What the page would show under this field, once these inputs are filled in."""
    address = re.search(rf'<output for="field-{field}"[^>]* hx-get="([^"]+)"', table.page(page))[1]
    query = "".join(f"&{name}={text}" for name, text in typed.items())
    return table.browser.get(html.unescape(address) + query).text


def test_late_in_the_year_a_jump_to_an_earlier_month_goes_forward(table):
    table.to_day(340)
    preview = table.form("time/jump", date="3 Thaw", preview=1)
    assert "3 Thaw 1001, in 52 days" in preview.text
    table.form("time/jump", **values_of(preview.text))
    assert table.get()["day"] == 392


def test_a_jump_can_be_typed_in_weeks(table):
    assert shown_back(table, "time/jump", "days", days="2 weeks") == "14 days"
    table.form("time/jump", **values_of(table.form("time/jump", days="2 weeks", preview=1).text))
    assert table.get()["day"] == 14


def test_a_return_is_the_first_such_date_after_the_leaving(table):
    pip = table.add("Pip")
    table.to_day(340)
    assert "3 Thaw 1001" in shown_back(table, "absence", "until", until="3 Thaw")
    assert "5 Darkmonth 1000, 6 days ago" in shown_back(table, "absence", "until", day="2nd", until="5th")
    table.form("absence", characters=pip, status="away", day="2nd", until="5th")
    assert table.sheet(pip)["status"] == "free"
    assert "Nobody is free" in table.page("calendar/?on=333")


def test_a_date_that_cannot_be_read_is_shown_back_with_the_reason_and_no_markup(table):
    assert shown_back(table, "time/jump", "date", date="<b>").startswith("“&lt;b&gt;” is not a date")


def test_the_end_of_an_absence_does_not_offer_today_as_what_a_blank_means(cast):
    page = cast.referee.browser.get(f"{cast.referee.url}absence").text
    assert 'placeholder="a date, or 2 weeks"' in re.search(r'<input[^>]* name="until"[^>]*>', page)[0]
