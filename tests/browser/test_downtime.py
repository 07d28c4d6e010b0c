"""An open table's weeks between two evenings, kept from a laptop and from a phone."""

import pytest

from tests.browser.parties import PORTERS, open_table


def share_the_treasure(referee, table):
    ids = {each["name"]: each["id"] for each in table.get("/characters")}
    referee.choose("Brannoc", "Wren", "Odile", "Dagna", "Tobin", *PORTERS)
    referee.type(treasure="2,350")
    referee.sees("261 gp each", "#sharing")
    referee.tap("Change shares…")
    referee.type(**{f"share-{ids[name]}": "½" for name in PORTERS})
    referee.sees("7 gp does not divide", "#preview")
    referee.submit("Record it all")
    assert [table.sheet(ids[name])["gold"] for name in ("Wren", "Pip")] == [1_335, 167]


def book_the_weeks(referee, table):
    """Maro is in town until day 9, so his research ends on day 23."""
    referee.choose("Maro")
    referee.tap_in_menu("Project…", "More for Maro")
    referee.type(project="Spell research", days="2 weeks")
    referee.submit("Start the project")
    referee.page.reload()
    referee.choose("Maro")
    referee.tap("Book training…")
    referee.type(skill="Tracking", teacher="Hesk")
    referee.sees("with Hesk", "#preview")
    referee.submit(f"Book it for {table.get('/date', plus=23)['text']}")

    referee.page.reload()
    referee.choose_group("Marsh Company")
    referee.tap("Send them away…")
    referee.type(day="9th", until="20th", reason="in the marsh")
    referee.submit("Record")


def jump_past_a_secret_note(referee, table):
    referee.tap("Calendar")
    referee.page.get_by_role("link", name="Write a note").click()
    referee.type(text="The baron’s men arrive", day="17th")
    referee.submit("Write it")
    referee.sees("The baron’s men arrive", "#month")
    referee.tap("Jump…")
    referee.type(days="56 days")
    referee.sees("The baron’s men arrive", "#preview")
    referee.submit(f"Move the date to {table.get('/date', plus=56)['text']}")
    referee.sees("The baron’s men arrive", "#date")


def take_up_pips(referee):
    referee.tap_in_menu("Settings")
    referee.tap("Switch system")
    referee.choose("Pips")
    referee.sees("Past rolls and begun courses stay as they are", referee.front)
    referee.tap("Switch")
    referee.sees("The rules are saved.", "#notice")


@pytest.mark.slow
@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_the_weeks_between_two_evenings(site, hands, phone):
    table = open_table(site, "middle-road")
    referee = hands(site.url + site.sample["referee"]["link"], phone=phone)
    maro = hands(referee.seat(site, table, "Maro’s player", "Maro"), phone=True)
    sheet = maro.page.url
    maro.page.goto("about:blank")
    referee.choose("Wren")
    referee.roll("Pick Locks")
    rolls = table.log(kind="roll")

    share_the_treasure(referee, table)
    book_the_weeks(referee, table)
    jump_past_a_secret_note(referee, table)

    maro.page.goto(sheet)
    maro.sees("Spell research", "#missed")
    maro.sees("Maro is now skilled in Tracking.", "#missed")
    assert "baron" not in maro.page.content()

    take_up_pips(referee)
    assert table.log(kind="roll") == rolls
