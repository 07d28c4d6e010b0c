"""Random valid calendars, small enough that festivals and leap years come round often."""

from hypothesis import strategies as st

from campaign.calendars.shape import Calendar, LeapDay, Month
from campaign.calendars.years import EVERY_YEAR, YearRule

year_rules = st.builds(YearRule, st.sampled_from(["1", "2", "4", "400,!100,4", "!6,+3", "7,5"]), st.integers(-5, 5))
weeks = st.sampled_from([(), ("A", "B", "C"), ("Sun’s day", "<Moon>")])
# These repeat, differ only in case, or look like a day's number or like a day of another festival.
festival_names = st.sampled_from(["", "Feast", "feast", "2 Feast", "1 2 Feast", "12 Nights", "3", "Leap day"])


def months(fewest_days=0, years=year_rules):
    return st.builds(
        Month,
        name=st.sampled_from(["Thaw", "Fête & Fair", "7"]),
        days=st.integers(fewest_days, 6),
        in_week=st.booleans(),
        first_day=st.integers(-1, 2),
        starts_on=st.none() | st.integers(0, 3),
        weekdays=weeks,
        years=years,
    )


def leap_days(month_count):
    either_kind = {
        "month": st.integers(0, month_count - 1),
        "years": st.just(EVERY_YEAR) | year_rules,
        "name": festival_names,
        "after": st.integers(0, 7),
        "numbered": st.booleans(),
    }
    festivals = st.builds(LeapDay, in_week=st.just(False), days=st.integers(1, 3), **either_kind)
    return festivals | st.builds(LeapDay, in_week=st.just(True), days=st.integers(0, 2), **either_kind)


@st.composite
def calendars(draw):
    yearly_month = draw(months(fewest_days=1, years=st.just(EVERY_YEAR)))
    all_months = draw(st.permutations([yearly_month, *draw(st.lists(months(), max_size=2))]))
    return Calendar(
        months=tuple(all_months),
        weekdays=draw(weeks),
        leap_days=tuple(draw(st.lists(leap_days(len(all_months)), max_size=4))),
        anchor_year=draw(st.integers(-3, 3)),
        anchor_weekday=draw(st.integers(0, 4)),
        weeks_restart=draw(st.booleans()),
        has_year_zero=draw(st.booleans()),
        year_prefix=draw(st.sampled_from(["", "Year"])),
        year_suffix=draw(st.sampled_from(["", "of the Lantern"])),
    )
