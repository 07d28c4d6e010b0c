"""A project is started from the table, and training is booked behind it."""

import pytest

pytestmark = pytest.mark.slow


def test_the_button_offers_a_busy_pupil_the_first_day_that_works(site, referee):
    table = site.api.start()
    maro = table.add("Maro", gold=2_000)
    referee.page.goto(site.url + table.url)
    referee.choose("Maro")
    referee.tap_in_menu("Project…", "More for Maro")
    referee.type(project="Spell research", days="2 weeks", price="300")
    referee.sees("It takes 14 days", "#preview")
    referee.submit("Start the project")

    referee.page.goto(f"{site.url}{table.url}characters/{maro}/")
    referee.tap("Book training")
    referee.type(skill="Tracking", teacher="Hesk")
    referee.sees("with Hesk", "#preview")
    referee.submit(f"Book it for {table.get('/date', plus=14)['text']}")
    referee.sees("skilled Tracking with Hesk", "#bookings")
    assert table.sheet(maro)["gold"] == 700

    referee.tap("Cancel skilled Tracking")
    referee.submit("Cancel the booking")
    referee.sees("cancelled", "#training")
    assert table.sheet(maro)["gold"] == 1_700
