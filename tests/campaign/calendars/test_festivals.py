import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import Calendar, LeapDay, Month
from campaign.calendars.years import EVERY_YEAR
from campaign.forms.fields import Day
from campaign.models import Campaign
from tests.campaign.calendars.strategies import calendars
from tests.factories import refused


def thaw_with(name, days):
    """Thaw has five numbered days, and the festival follows the second."""
    festival = LeapDay(0, EVERY_YEAR, days=days, name=name, in_week=False, after=2)
    return Almanac(Calendar((Month("Thaw", 5),), leap_days=(festival,)))


def test_each_day_of_a_longer_festival_has_a_label_of_its_own():
    almanac = thaw_with("Feast", days=3)
    labels = [almanac.date(day).text for day in range(1, 6)]
    assert labels == ["2 Thaw 0", "1 Feast 0", "2 Feast 0", "3 Feast 0", "3 Thaw 0"]


@pytest.mark.parametrize("name", ["Feast", "12 Nights"])
def test_a_one_day_festival_goes_by_its_name_alone(name):
    almanac = thaw_with(name, days=1)
    assert almanac.date(2).text == f"{name} 0"
    assert almanac.day_written(0, 0, name) == 2


@pytest.mark.parametrize(("written", "day"), [("feast", 2), ("1 Feast", 2), ("3  FEAST", 4)])
def test_a_festival_day_is_read_in_any_case_and_its_name_alone_means_the_first(written, day):
    assert thaw_with("Feast", days=3).day_written(0, 0, written) == day


@pytest.mark.parametrize("written", ["0 Feast", "4 Feast", "1 Fast"])
def test_a_day_that_the_festival_does_not_have_is_refused(written):
    with refused(field="day", naming=[written]):
        thaw_with("Feast", days=3).day_written(0, 0, written)


@given(calendars(), st.integers(-100, 100))
def test_a_date_field_reads_back_every_day_that_it_shows(calendar, epoch):
    campaign = Campaign()
    campaign.almanac = Almanac(calendar, epoch)
    field = Day("Until", campaign)
    for day in range(30):
        assert field.clean(field.prepare_value(day)) == day
