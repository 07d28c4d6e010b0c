import pytest

from campaign.calendars.almanac import Almanac
from campaign.calendars.months import day_to_open, month_view
from campaign.calendars.shape import Calendar, Month

FESTIVALS = (Month("Lantern Night", 1, in_week=False), Month("Revel", 2, in_week=False))
ALMANAC = Almanac(Calendar((Month("Thaw", 30), *FESTIVALS, Month("Highsun", 30)), weekdays=("Oak", "Ash", "Elm")))


@pytest.mark.parametrize("day", [0, 29, 30, 32])
def test_festivals_share_the_page_of_the_month_before_them(day):
    month = month_view(ALMANAC, day)
    assert (month.title, month.days) == ("Thaw 0", range(33))
    assert [week.festival for week in month.weeks[-4:]] == ["", "Lantern Night", "1 Revel", "2 Revel"]


def test_where_every_month_is_short_each_has_a_page():
    assert month_view(Almanac(Calendar(FESTIVALS)), 1).days == range(1, 3)


def test_turning_a_page_opens_its_first_day_unless_today_is_on_it():
    assert [day_to_open(ALMANAC, 32, today) for today in (13, 40)] == [13, 0]
