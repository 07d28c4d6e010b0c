"""Projects, bookings and teachers, through the pages."""

from tests.conftest import make_table
from tests.forms import values_of


def test_a_busy_pupil_is_offered_the_first_day_that_works(cast):
    referee, train = cast.referee, f"characters/{cast.wren}/train"
    assert referee.form(f"characters/{cast.wren}/project", project="Research", days="2 weeks").status_code == 302
    refused = referee.form(train, skill="Tracking", teacher="Hesk")
    assert refused.status_code == 422
    assert f"Book it for {referee.member.campaign.almanac.date(14).text}" in refused.text
    for _ in range(2):
        assert referee.form(train, **values_of(refused.text)).status_code == 302
    (course,) = referee.get("/courses")
    assert (course["state"], course["start_day"]) == ("booked", 14)
    assert "Booked: Tracking" in referee.page()
    assert "refunded" in referee.page(f"courses/{course['id']}/abandon")


def test_a_busy_character_s_request_is_booked_in_one_tap(cast):
    cast.referee.enrol(cast.wren)
    cast.ann.form(f"characters/{cast.wren}/project", project="Carousing", days="7", price="50")
    (asked,) = cast.referee.get("/project-requests")
    assert "Book for when free" in cast.referee.page()
    assert values_of(cast.referee.page(f"requests/{asked['id']}/terms"))["project"] == "Carousing"
    cast.referee.form(f"requests/{asked['id']}/approve?price=50&days=7&when_free=1")
    assert cast.referee.get("/projects")[0]["start_day"] == 30


def test_a_booked_absence_is_called_off_from_the_sheet(cast):
    cast.referee.post("/absences", characters=[cast.wren], status="away", day=9, until=20)
    address = f"absence?character={cast.wren}&call_off=9"
    assert address.replace("&", "&amp;") in cast.referee.page(f"characters/{cast.wren}/")
    assert cast.referee.form(address, **values_of(cast.referee.page(address))).status_code == 302
    assert "Will be away" not in cast.referee.page(f"characters/{cast.wren}/")


def test_a_teacher_is_sent_away_from_the_list(cast):
    course = cast.referee.enrol(cast.wren)["id"]
    hesk = cast.referee.get("/teachers")[0]["id"]
    until = cast.referee.member.campaign.almanac.date(6).text
    cast.referee.form(f"teachers/{hesk}/absence", status="away", until=until)
    assert f"away until {until}" in cast.referee.page("settings/lists/teachers/")
    assert "Paused: Hesk is away" in cast.ann.page()
    assert cast.referee.get(f"/courses/{course}")["end_day"] == 36


def test_a_system_of_one_rank_offers_projects_and_no_training(owner):
    table = make_table(owner, "by-the-book")
    pip = table.add("Pip")
    sheet = table.page(f"characters/{pip}/")
    assert "Start a project" in sheet
    assert "Start training" not in sheet
    assert "Set a rank" not in sheet
    ranked = make_table(owner)
    for campaign, character in ((table, pip), (ranked, ranked.add("Pip"))):
        odds = campaign.form("roll", character=character, skill="Lore", preview=1).text
        assert ("Set a rank" in odds) == (campaign is ranked)
    for page in ("train", "planner"):
        assert "has no ranks to train" in table.page(f"characters/{pip}/{page}")


def test_the_preview_and_the_card_name_a_booking_that_would_move_and_offer_a_clear_day(cast):
    referee = cast.referee
    date = referee.member.campaign.almanac.date
    for character in (cast.wren, cast.odile):
        referee.post("/projects", character=character, name="Feast", days=2, day=3)
    moves = f"project “Feast”, booked for {date(3).text}, would move to {date(30).text}."

    terms = {"skill": "Tracking", "teacher": "Hesk"}
    preview = referee.form(f"characters/{cast.odile}/train", **terms, preview=1).text
    assert f"Odile’s {moves}" in preview and 'name="clear_day" value="5"' in preview
    referee.form(f"characters/{cast.odile}/train", **terms, clear_day=5)

    cast.ann.form(f"characters/{cast.wren}/train", **terms)
    approve = f"requests/{referee.get('/requests')[0]['id']}/approve?price=1000&days=30&clear_day=5"
    assert f"Wren’s {moves}" in referee.page() and approve.replace("&", "&amp;") in referee.page()
    referee.form(approve)
    assert [each["start_day"] for each in (*referee.get("/projects"), *referee.get("/courses"))] == [3, 3, 5, 5]


def test_the_dialog_that_cancels_a_booking_offers_to_cancel_what_rests_on_it(cast):
    first = cast.referee.enrol(cast.wren, day=5)["id"]
    cast.referee.enrol(cast.wren, when_free=True)
    page = cast.referee.page(f"courses/{first}/abandon")
    assert "what cannot begin without it: expert Tracking" in page
    cast.referee.form(f"courses/{first}/abandon", **values_of(page))
    assert cast.referee.sheet(cast.wren)["gold"] == 5_000
