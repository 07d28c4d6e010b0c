"""The party comes home, shares out what it found and gains a level, with a player's phone open."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.audits import audit

pytestmark = pytest.mark.slow


def party_of(table):
    return {
        "Wren": table.add("Wren", "Thief", level=4, gold=100, xp=5_000, xp_bonus=10),
        "Odile": table.add("Odile", "Cleric", level=2, gold=3_000, xp=2_900),
        "Pip": table.add("Pip", level=0, gold=0),
    }


def come_home(referee, ids):
    referee.choose("Everyone")
    referee.tap("Come home…")
    referee.type(amount="3000 gp 4000 sp", experience=410)
    referee.type(**{f"share-{ids['Pip']}": "½", f"charge-{ids['Wren']}": 40, f"charge-{ids['Odile']}": 20})
    referee.sees("3,400 gp", "dialog")
    referee.sees("−20", "#preview")


def totals(table, ids):
    return [(sheet["gold"], sheet["xp"]) for sheet in map(table.sheet, ids.values())]


def test_a_homecoming_under_the_middle_road(site, referee, hands):
    table = site.api.start(book="bx", book_thieves=False)
    ids = party_of(table)
    before = totals(table, ids)
    phone = hands(site.seat(table, "Ann", ids["Wren"]), phone=True)
    referee.page.add_init_script(AXE_SCRIPT)
    referee.page.goto(f"{site.url}{table.url}settings/")
    referee.tap("Experience and levels")
    referee.choose("Experience when it is spent")
    referee.submit("Save")

    referee.page.goto(site.url + table.url)
    come_home(referee, ids)
    referee.sees("Odile can", "#preview")
    assert audit(referee.page) == []
    referee.submit("Record it all")
    assert totals(table, ids) == [(1_420, 5_180), (4_340, 3_064), (680, None)]
    phone.sees("4,420 to the next level", "#experience")

    with referee.in_taps(1):
        referee.tap("Grant Odile a level")
    referee.sees("Odile reaches level 3", "#notice")
    for _ in range(2):
        referee.tap("Undo…")
        referee.submit("Undo it")
    assert totals(table, ids) == before
    phone.sees("5,000 XP", "#experience")

    # The shares and the charges are remembered.
    referee.page.reload()
    with referee.in_taps(5):
        referee.choose("Everyone")
        referee.tap("Come home…")
        referee.type(amount="3000 gp 400 sp", experience=410)
        referee.submit("Record it all")
    referee.page.reload()
    with referee.in_taps(3):
        referee.choose("Everyone")
        referee.tap("Come home…")
        referee.submit("Record it all")
    assert [gold for gold, _ in totals(table, ids)] == [1_236, 4_176, 608]

    phone.page.goto(f"{site.url}{table.url}characters/{ids['Wren']}/planner")
    phone.sees("1,100 XP")


def test_a_level_is_trained_for_under_osric(site, referee, hands):
    table = site.api.start(book="osric", book_thieves=False)
    ids = party_of(table)
    phone = hands(site.seat(table, "Ben", ids["Odile"]), phone=True)
    referee.page.goto(site.url + table.url)
    come_home(referee, ids)
    referee.submit("Record it all")
    phone.sees("Ask to train for it", "#experience")

    referee.tap("Train Odile for a level")
    referee.sees("3,000 gp", "#preview")
    referee.type(days="2 weeks")
    referee.submit("Start the project")
    table.post("/absences", characters=[ids["Odile"]], status="away", day=3, until=7)
    phone.sees("until 19 Frostwane", "#experience")

    referee.tap("Jump…")
    referee.tap("To the next completion, in 18 days")
    referee.sees("level 3", "#preview")
    table.to_day(17)
    assert table.sheet(ids["Odile"])["level"] == 2
    table.to_day(18)
    assert table.sheet(ids["Odile"])["level"] == 3
    phone.sees("to the next level", "#experience")
