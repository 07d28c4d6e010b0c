import json
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import MOST_MONTHS, Calendar, LeapDay, Month
from campaign.calendars.years import EVERY_YEAR
from campaign.errors import Clash, Forbidden
from campaign.models import Campaign
from campaign.services import campaigns
from tests.campaign.calendars.strategies import calendars
from tests.forms import refused_page, values_of

CHANGED = "The calendar changed"
THREE_DAY_FEAST = Calendar(
    (Month("Thaw", 5),), leap_days=(LeapDay(0, EVERY_YEAR, days=3, name="Feast", in_week=False, after=2),)
)


def open_editor(table, query=""):
    return values_of(table.page(f"calendar/edit{query}"))


def press(table, values, button):
    return values_of(table.form("calendar/edit", **values, edit=button).text)


def save(table, values):
    return table.form("calendar/edit", **values, save=1)


def date(table, plus=0):
    return table.get("/date", plus=plus)["text"]


def everything(table):
    campaign = Campaign.objects.filter(pk=table.member.campaign_id)
    return campaign.values().get(), table.log()


def calendar_changes(table):
    return sum(line.startswith(CHANGED) for line in table.log())


@pytest.mark.slow
@settings(max_examples=40)
@given(calendar=calendars(), today=st.integers(-40, 400), days_passed=st.integers(0, 40))
@example(calendar=THREE_DAY_FEAST, today=4, days_passed=0)
@example(calendar=Calendar(), today=1_200, days_passed=7)
def test_saving_the_editor_unchanged_changes_nothing(table, calendar, today, days_passed):
    with transaction.atomic():
        campaigns.set_calendar(member=table.member, calendar=calendar, today=today)
        values = open_editor(table)
        if days_passed:
            table.to_day(days_passed)
        before = everything(table)
        assert save(table, values).status_code == 302
        assert everything(table) == before
        transaction.set_rollback(True)


def test_an_edit_saved_a_week_after_opening_leaves_today_as_it_is(table):
    table.to_day(27)
    values = open_editor(table)
    table.to_day(34)
    assert date(table) == "5 Thaw 1000"
    edited = press(table, values | {"months-0-days": "40", "year_suffix": "AF"}, "add-month 0")
    table.to_day(35)
    preview = table.browser.post(f"{table.url}calendar/edit", edited | {"preview": 1}, headers={"HX-Request": "true"})
    assert "6 Thaw 1000 AF" in preview.text
    assert save(table, edited).status_code == 302
    assert date(table) == "6 Thaw 1000 AF"


def test_a_date_typed_before_time_moved_is_queried_and_then_saved(table):
    values = open_editor(table) | {"year": "612"}
    table.to_day(7)
    reply = save(table, values)
    refused_page(reply, 409)
    assert date(table) == "8 Frostwane 1000"
    assert save(table, values_of(reply.text)).status_code == 302
    assert date(table) == "1 Frostwane 612"


@pytest.mark.parametrize("query", ["", "?preset=gregorian"])
@pytest.mark.parametrize("newer", [{"months-0-name": "Rime"}, {"day": "9"}])
def test_a_stale_editor_reports_a_newer_save_and_keeps_what_was_typed(table, query, newer):
    stale = open_editor(table, query) | {"months-0-name": "Snow"}
    save(table, open_editor(table) | newer)
    before = everything(table)
    for _tap in range(2):
        reply = save(table, stale)
        refused_page(reply, 409)
    assert everything(table) == before
    assert save(table, values_of(reply.text)).status_code == 302
    assert date(table) == "1 Snow 1000"


def test_adding_a_row_does_not_hide_a_clash(table):
    stale = open_editor(table)
    save(table, open_editor(table) | {"months-0-name": "Rime"})
    assert save(table, press(table, stale, "add-leap")).status_code == 409


def test_an_import_s_preview_does_not_replace_a_newer_save(table):
    file = {"year_len": 9, "n_months": 1}
    preview = values_of(table.form("calendar/import", pasted=json.dumps(file)).text)
    save(table, open_editor(table) | {"months-0-name": "Rime"})
    assert save(table, preview).status_code == 409


def test_a_stale_editor_saved_unchanged_leaves_the_newer_calendar(table):
    stale = open_editor(table)
    save(table, open_editor(table) | {"months-0-name": "Rime"})
    assert save(table, stale).status_code == 302
    assert date(table) == "1 Rime 1000"


@pytest.mark.parametrize("second_tap", [{}, {"key": "another"}])
def test_the_same_edit_saved_twice_is_no_clash_and_is_logged_once(table, second_tap):
    values = open_editor(table) | {"months-0-name": "Rime"}
    assert save(table, values).status_code == 302
    assert save(table, values | second_tap).status_code == 302
    assert calendar_changes(table) == 1


def edit_year_suffix(member, suffix):
    opened = member.campaign.almanac
    edited = Almanac(replace(opened.calendar, year_suffix=suffix), opened.epoch)
    fingerprint = campaigns.calendar_fingerprint(opened)
    campaigns.edit_calendar(member=member, almanac=edited, replacing=fingerprint, dated_on=member.campaign.day)


def test_a_save_that_lands_between_a_request_s_start_and_its_lock_is_a_clash(table):
    read_earlier = table.member
    edit_year_suffix(table.member, "AF")
    with pytest.raises(Clash):
        edit_year_suffix(read_earlier, "BC")
    assert date(table) == "1 Frostwane 1000 AF"


def test_a_player_cannot_edit_the_calendar(cast):
    with pytest.raises(Forbidden):
        edit_year_suffix(cast.ann.member, "AF")


def test_inserting_a_month_keeps_today_and_leap_days_in_their_own(table):
    values = press(table, open_editor(table, "?preset=gregorian"), "add-month 0")
    save(table, values | {"months-0-name": "Eve", "months-0-days": 1, "year": 2000})
    assert [date(table, plus) for plus in (-1, 0, 59)] == ["Eve 2000", "1 January 2000", "29 February 2000"]


def test_removing_a_month_removes_its_leap_days(table):
    values = press(table, open_editor(table, "?preset=gregorian"), "remove-month 1")
    assert save(table, values).status_code == 302
    assert date(table, plus=31) == "1 March 1000"
    assert table.member.campaign.almanac.calendar.leap_days == ()


def test_removing_today_s_month_asks_for_another(table):
    values = press(table, open_editor(table), "remove-month 0")
    reply = save(table, values)
    refused_page(reply)
    assert date(table) == "1 Frostwane 1000"


def test_a_plain_count_can_be_given_a_month_and_a_leap_rule_and_lose_the_rule_again(table):
    values = open_editor(table, "?preset=count")
    for button in ("add-month 0", "add-leap", "add-leap", "remove-leap 0"):
        values = press(table, values, button)
    assert save(table, values).status_code == 302
    assert date(table) == "1 Month 1 1"
    assert len(table.member.campaign.almanac.calendar.leap_days) == 1


def test_a_month_past_the_limit_is_refused_and_no_row_is_lost(table):
    full = Calendar(tuple(Month(f"M{number}", 3) for number in range(MOST_MONTHS)))
    campaigns.set_calendar(member=table.member, calendar=full, today=0)
    reply = table.form("calendar/edit", **open_editor(table), edit="add-month 0")
    assert "100" in refused_page(reply)
    assert values_of(reply.text)["months-99-name"] == "M99"


@pytest.mark.parametrize(
    "typed",
    [
        {"leaps-0-pattern": "0"},
        {"months-2-days": "many"},
        {"months-2-days": "-1"},
        {"day": "32"},
        {"year": ""},
    ],
)
def test_a_fault_is_named_and_what_was_typed_is_kept(table, typed):
    reply = save(table, open_editor(table, "?preset=gregorian") | typed)
    refused_page(reply)
    assert values_of(reply.text).items() >= typed.items()
    assert calendar_changes(table) == 0


@pytest.mark.parametrize("damage", [{"origin": "x"}, {"months-TOTAL_FORMS": ""}])
def test_a_damaged_form_is_refused_and_not_read_as_a_calendar_with_no_months(table, damage):
    reply = save(table, open_editor(table) | damage)
    assert "This form is damaged" in reply.text
    assert calendar_changes(table) == 0


def weekday(table):
    return table.get("/date")["weekday"]


@pytest.mark.parametrize(
    ("button", "typed"),
    [
        ("add-leap", {}),
        ("add-month 0", {}),
        ("remove-month 5", {}),
        ("", {"months-0-days": 31}),
        ("", {"months-0-in_week": ""}),
        ("", {"weekdays": "Restday\nMonday\nTuesday\nWednesday\nThursday\nFriday\nSaturday\nSunday"}),
    ],
)
def test_today_keeps_its_date_and_weekday_when_the_year_or_the_week_changes_length(table, button, typed):
    table.to_day(40)
    before = date(table), weekday(table)
    assert save(table, press(table, open_editor(table), button) | typed).status_code == 302
    assert calendar_changes(table) == 1
    assert (date(table), weekday(table)) == before


def test_another_date_typed_for_today_takes_its_own_weekday(table):
    save(table, open_editor(table, "?preset=gregorian") | {"day": "4th", "month": "6", "year": "1776"})
    assert (date(table), weekday(table)) == ("4 July 1776", "Thursday")


def test_fixing_the_week_afresh_changes_today_s_weekday(table):
    save(table, open_editor(table) | {"anchor_year": 1000, "anchor_weekday": 3})
    assert weekday(table) == "Wednesday"


def test_renaming_today_s_festival_keeps_today_on_it(table):
    campaigns.set_calendar(member=table.member, calendar=THREE_DAY_FEAST, today=3)
    assert save(table, open_editor(table) | {"leaps-0-name": "Revel"}).status_code == 302
    assert date(table) == "2 Revel 0"


def test_removing_today_s_festival_asks_for_another_day(table):
    campaigns.set_calendar(member=table.member, calendar=THREE_DAY_FEAST, today=3)
    assert save(table, press(table, open_editor(table), "remove-leap 0")).status_code == 422
    assert date(table) == "2 Feast 0"


def test_choosing_a_one_day_festival_for_today_needs_no_day(table):
    table.to_day(13)
    save(table, open_editor(table) | {"months-1-name": "Lantern Night", "months-1-days": 1, "month": "1"})
    assert date(table) == "Lantern Night 1000"
