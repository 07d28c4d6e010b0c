import html
import re

from hypothesis import given
from hypothesis import strategies as st

from campaign.calendars.almanac import Almanac
from campaign.calendars.axis import Axis
from campaign.calendars.shape import Calendar, Month
from skills.selectors.bars import Bar, BarKind, doing_on, next_free_together


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def link(page, label):
    return re.search(rf'href="[^"]*(calendar/[^"]*)">{label}<', page)[1]


def away(table, *characters, **days):
    table.post("/absences", characters=characters, status="away", **days)


def test_later_and_then_earlier_comes_back_to_today(table):
    table.to_day(13)
    later = table.page(link(table.page("calendar/"), "Later"))
    assert "On 1 Thaw 1000" in later
    assert "<h2>Today</h2>" in table.page(link(later, "Earlier"))


def test_each_group_is_told_when_it_is_next_free_and_for_how_long(table):
    pip, nib = (table.add(name, group="Delvers") for name in ("Pip", "Nib"))
    fenn = table.add("Fenn", group="Marsh Company")
    table.post("/projects", character=pip, name="Research", days=14)
    table.enrol(pip, when_free=True)
    away(table, nib, day=50, until=60)
    away(table, fenn)

    page = words_of(table.page("calendar/"))
    assert "Delvers. Free: Nib . All are next free on 15 Thaw 1000, for 6 days, until 21 Thaw 1000." in page
    assert "Marsh Company. Nobody is free. Nobody can tell when all are next free, as Fenn has no day" in page
    assert "Research until 15 Frostwane 1000. Booked: Training to skilled Tracking from 15 Frostwane 1000" in page
    assert "project booked away today" in page
    assert "15 Frostwane 1000 Pip finishes Research" in page


def test_a_booking_with_no_first_day_is_still_listed(table):
    pip = table.add("Pip")
    away(table, pip)
    table.post("/projects", character=pip, name="Carousing", days=3, when_free=True)
    assert "Booked, with no first day in sight: Carousing." in table.page("calendar/")


def test_a_hidden_character_keeps_no_group_busy_for_players(cast):
    spy = cast.referee.add("Spy", hidden=True)
    cast.referee.post("/projects", character=spy, name="Plotting", days=9)
    assert "All are next free on 10 Frostwane" in cast.referee.page("calendar/")
    seen = cast.ann.page("calendar/")
    assert "All are free with nothing booked" in seen
    assert "Plotting" not in seen and "Spy" not in seen


def test_a_note_shows_on_its_day_and_a_secret_one_leaves_no_mark_for_players(cast):
    cast.referee.page("calendar/")
    cast.referee.post("/notes", text="The baron’s men arrive", visibility="secret", day=16)
    page = cast.referee.page("calendar/?on=16")
    assert "17 Frostwane 1000 The baron’s men arrive secret" in words_of(page)
    assert "notes/new?day=16" in page
    seen = cast.ann.page("calendar/")
    assert "baron" not in seen and "noted" not in seen and "notes/new" not in seen

    cast.referee.post("/notes", text="Market day", visibility="public", day=3)
    assert "4 Frostwane 1000 Market day" in words_of(cast.ann.page("calendar/"))


def test_the_axis_has_whole_names_on_lines_of_their_own_and_each_new_year():
    months = (Month("Elderflower Moon", 30), Month("Lantern Night", 1), Month("Wolfsbane Rising", 30))
    ticks = Axis(Almanac(Calendar(months)), range(180)).ticks
    assert [tick.label for tick in ticks[:3]] == ["Elderflower Moon 0", "Wolfsbane Rising", "Elderflower Moon 1"]
    assert ticks[0].baseline != ticks[1].baseline
    assert ticks[-1].hangs_left


@st.composite
def bars(draw):
    start = draw(st.integers(0, 20))
    kind = draw(st.sampled_from([BarKind.AWAY, BarKind.TRAINING, BarKind.PAUSED]))
    return Bar(kind, start, start + draw(st.integers(1, 8)), "")


@given(st.dictionaries(st.sampled_from("abc"), st.lists(bars(), max_size=4)), st.integers(0, 20))
def test_the_next_free_days_are_those_found_by_looking_at_every_day(group, today):
    def all_free(day):
        return all(doing_on(own, day) in (None, BarKind.PAUSED) for own in group.values())

    start = next(day for day in range(today, 40) if all_free(day))
    end = next((day for day in range(start, 40) if not all_free(day)), None)
    free = next_free_together(group, today)
    assert (free.start, free.end) == (start, end)
