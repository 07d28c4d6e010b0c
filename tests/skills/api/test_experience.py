import pytest


@pytest.fixture
def course(cast):
    """Wren has paid 1,000 gp for it, at half an XP each."""
    cast.referee.patch("/experience", rate=0.5)
    cast.referee.to_day(2)
    return cast.referee.enrol(cast.wren)["id"]


def standing(table, character):
    account = next(each for each in table.get("/experience")["characters"] if each["character"] == character)
    return account["spent"], account["awarded"], account["due"]


def award(cast):
    cast.referee.post("/experience/awards", character=cast.wren)


def test_only_fees_earn_experience_and_an_award_changes_no_level(cast, course):
    cast.ann.post(f"/characters/{cast.wren}/gold", amount=-300)
    cast.ann.post("/gold/transfer", giver=cast.wren, taker=cast.odile, amount=200)
    assert standing(cast.referee, cast.wren) == (1_000, 0, 500)
    award(cast)
    assert standing(cast.referee, cast.wren) == (1_000, 500, 0)
    assert cast.ann.log()[0] == "Wren is awarded 500 XP for gold spent."
    assert cast.referee.sheet(cast.wren)["level"] == 4


def test_a_second_tap_or_a_stale_page_awards_nothing(cast, course):
    assert cast.referee.form(f"characters/{cast.wren}/award?expected=499").status_code == 422
    assert cast.referee.form(f"characters/{cast.wren}/award?expected=500").status_code == 302
    cast.referee.refused("/experience/awards", character=cast.wren)
    assert standing(cast.referee, cast.wren) == (1_000, 500, 0)


def test_an_award_is_undone_and_rewound(cast, course):
    cast.referee.to_day(5)
    award(cast)
    cast.referee.post("/undo")
    assert standing(cast.referee, cast.wren) == (1_000, 0, 500)
    cast.referee.post("/redo")
    assert standing(cast.referee, cast.wren) == (1_000, 500, 0)
    cast.referee.to_day(4)
    assert standing(cast.referee, cast.wren) == (1_000, 0, 500)


def test_a_new_rate_leaves_past_awards_alone(cast, course):
    award(cast)
    cast.referee.patch("/experience", rate=2)
    assert standing(cast.referee, cast.wren) == (1_000, 500, 0)


def test_a_refund_after_an_award_comes_off_the_next(cast, course):
    enrolment = cast.referee.get("/log", kind="training")["items"][0]["id"]
    award(cast)
    cast.referee.post(f"/log/{enrolment}/void")
    assert standing(cast.referee, cast.wren) == (0, 500, -500)
    cast.referee.enrol(cast.wren, price=1_600)
    assert standing(cast.referee, cast.wren) == (1_600, 500, 300)


def test_the_gold_page_shows_experience_only_to_a_referee_who_has_set_a_rate(cast, course):
    assert "Award 500" in cast.referee.page("ledger")
    assert " XP" not in cast.ann.page("ledger")
    cast.referee.patch("/experience", rate=0)
    assert " XP" not in cast.referee.page("ledger")
    cast.referee.refused("/experience/awards", character=cast.wren)


def test_the_campaign_file_carries_the_rate_awards_gifts_and_usual_shares(owner, cast, course):
    award(cast)
    cast.referee.post("/gold/transfer", giver=cast.wren, taker=cast.odile, amount=200)
    cast.referee.post("/gold/split", amount=30, shares={cast.odile: 0.5}, remember=True)
    exported = cast.referee.send("GET", "/export").content
    copy = owner.at(owner.upload("/campaigns/import", exported)["id"])
    assert copy.get("/experience") == cast.referee.get("/experience")
    assert [each["share"] for each in copy.get("/export")["characters"]] == [100, 50]
    assert "Given to Odile" in owner.browser.get(f"{copy.url}ledger").text


def test_a_project_earns_experience_and_a_cancelled_booking_earns_none(cast, course):
    cast.referee.post("/projects", character=cast.odile, name="Carousing", days=7, price=200)
    booked = cast.referee.post("/projects", character=cast.odile, name="Prayer", days=7, price=600, when_free=True)
    cast.referee.post(f"/projects/{booked['id']}/abandon")
    assert standing(cast.referee, cast.odile) == (200, 0, 100)
