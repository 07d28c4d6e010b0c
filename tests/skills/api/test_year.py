"""A year of downtime, with everything that can interrupt a course."""

from tests.conftest import seat_player


def test_a_year_of_downtime(table):
    brannoc = table.add("Brannoc", level=4, background="Hunter", gold=10_000)
    wren, odile = table.add("Wren", "Thief", level=5), table.add("Odile", "Cleric", gold=1_000)
    maro, dagna = table.add("Maro", "Magic-User", background="Jeweller"), table.add("Dagna", "Dwarf", gold=5_000)
    gorm, sable = table.add("Gorm"), table.add("Sable", "Thief", level=6, hidden=True)
    player = seat_player(table, "Ann", odile)

    def due(character):
        return table.sheet(character)["course"]["end_day"]

    table.to_day(4)
    tracking = table.enrol(brannoc, rank="expert", price=0)["id"]
    table.enrol(odile)
    expert = {"name": "Ulf", "rank": "expert"}
    table.refused("/courses", character=maro, skill="Appraisal", teacher=expert)
    table.enrol(sable, "Pick Locks", "master", teacher=None)
    assert (due(brannoc), due(odile), due(sable), table.sheet(odile)["gold"]) == (94, 34, 184, 0)

    table.to_day(24)
    table.post("/absences", characters=[odile], status="away", until=36)
    table.to_day(36)
    assert table.sheet(odile)["course"].items() >= {"days_done": 20, "paused": False, "end_day": 46}.items()

    table.to_day(50)
    table.enrol(gorm, "Climb", teacher={"character": wren}, payer=dagna)
    assert (table.rank(odile), table.sheet(dagna)["gold"]) == ("skilled", 4_000)
    for day, statuses in {79: ["teaching", "training"], 80: ["free", "free"]}.items():
        table.to_day(day)
        assert [table.sheet(each)["status"] for each in (wren, gorm)] == statuses

    table.to_day(100)
    roll = table.roll(brannoc, chance="9+", faces=[10])
    table.post(f"/courses/{tracking}/pause", day=64)
    table.post(f"/courses/{tracking}/resume", day=78)
    assert (table.rank(brannoc), due(brannoc), table.get(f"/rolls/{roll['id']}")) == ("skilled", 108, roll)
    assert "Brannoc is now expert in Tracking." not in table.log()

    table.to_day(110)
    table.enrol(brannoc, rank="master", teacher=None)
    assert table.enrol(dagna, rank="expert")["price"] == 4_000
    assert (due(brannoc), due(dagna)) == (290, 230)

    table.to_day(120)
    before = table.get("/characters"), table.get()
    table.post("/time", days=300)
    assert table.rank(brannoc) == "master"
    table.post("/undo")
    assert (table.get("/characters"), table.get()) == before
    for day, rank in {139: None, 140: "skilled", 170: "skilled"}.items():
        table.to_day(day)
        assert table.rank(dagna) == rank

    table.post("/absences", characters=[dagna], status="dead")
    assert table.to_day(183)["notes"] == []
    assert table.to_day(184)["notes"] == ["Sable is now master in Pick Locks."]
    assert "Sable" not in str(player.log()) + player.page()
    table.to_day(189)
    table.post("/absences", characters=[dagna], status="raised")
    assert due(dagna) == 249

    table.to_day(200)
    table.patch(f"/characters/{wren}", level=4)
    assert (table.rank(wren, "Climb"), table.rank(gorm, "Climb")) == ("skilled", "skilled")
    spent = table.browser.get(f"{table.url}ledger", {"first": "1 Seedtime 1000"}).context["accounts"]
    assert {sheet.name: total for sheet, *_, total in spent if total} == {"Brannoc": 10_000, "Dagna": 4_000}
