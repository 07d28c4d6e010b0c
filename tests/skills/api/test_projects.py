"""Projects, bookings and teachers, through the API."""

import json

import pytest

from skills.rules import PRESETS
from tests.conftest import make_table


@pytest.mark.parametrize("rules", PRESETS)
def test_a_project_can_be_booked_under_every_system_and_is_no_course(owner, rules):
    table = make_table(owner, rules)
    pip = table.add("Pip", gold=50)
    project = table.post("/projects", character=pip, name="Carousing", days=3, price=20, day=2)
    table.to_day(2)
    assert (table.get("/courses"), table.sheet(pip)["course"]) == ([], None)
    assert table.sheet(pip)["project"]["end_day"] == 5
    table.refused(f"/courses/{project['id']}/pause", http_status=404)


def test_a_system_of_one_rank_says_that_it_has_none_to_train(owner):
    table = make_table(owner, "by-the-book")
    table.refused("/courses", character=table.add("Pip"), skill="Lore", days=5)


def test_a_player_asks_for_a_project_and_the_referee_books_it(cast):
    asked = cast.ann.post("/project-requests", character=cast.wren, name="Map the marsh", days=6, price=40)
    assert cast.referee.get("/requests") == []
    project = cast.referee.post(f"/project-requests/{asked['id']}/approve", day=3)
    assert (project["start_day"], project["end_day"], cast.ann.sheet(cast.wren)["gold"]) == (3, 9, 4_960)


def test_a_named_teacher_is_kept_and_can_be_away_or_hidden(cast):
    course = cast.referee.enrol(cast.wren)["id"]
    (hesk,) = cast.ann.get("/teachers")
    cast.referee.post(f"/teachers/{hesk['id']}/absences", status="away", until=8)
    cast.referee.patch(f"/teachers/{hesk['id']}", hidden=True)
    seen = cast.ann.get(f"/courses/{course}")
    assert (seen["teacher"], seen["paused"], seen["end_day"]) == ("a teacher", True, 38)
    assert (cast.ann.get("/teachers"), cast.ann.log(q="Hesk")) == ([], [])
    for path in ("", "log", "calendar/", f"characters/{cast.wren}/planner", f"characters/{cast.wren}/train"):
        assert "Hesk" not in cast.ann.page(path)


def test_projects_bookings_and_teachers_survive_an_export(cast, owner):
    referee = cast.referee
    referee.post("/projects", character=cast.wren, name="Research", days=3, price=10)
    referee.enrol(cast.wren, when_free=True)
    cancelled = referee.enrol(cast.odile, day=9)["id"]
    referee.post(f"/courses/{cancelled}/abandon")
    referee.post("/absences", characters=[cast.wren], status="away", day=10, until=12)
    hesk = referee.get("/teachers")[0]["id"]
    referee.post(f"/teachers/{hesk}/absences", status="away", day=20, until=25)
    referee.patch(f"/teachers/{hesk}", hidden=True)
    cast.ben.post("/project-requests", character=cast.odile, name="Prayer", days=2)
    referee.to_day(4)

    copy = owner.at(owner.upload("/campaigns/import", json.dumps(referee.get("/export")))["id"])
    for path in ("/projects", "/teachers", "/project-requests"):
        assert copy.get(path) == referee.get(path) != []
    assert copy.get("/courses") == referee.get("/courses") != []
    copy.to_day(2)
    assert "Wren finishes “Research”." not in copy.log()
