import pytest

from tests.client import HESK
from tests.forms import refused_page


@pytest.mark.parametrize(
    "fields",
    [
        {"teacher": None},
        {"teacher": {"name": "Ulf", "rank": "skilled"}},
        {"rank": "expert", "teacher": {"name": "Ulf", "rank": "expert"}},
        {},
        {"days": 29, "price": 0},
        {"rank": "adept"},
        {"day": 10_000_001},
    ],
)
def test_a_bad_enrolment_names_its_cause_and_changes_nothing(table, fields):
    pip = table.add("Pip", gold=863)
    before = table.get("/export")
    table.refused("/courses", character=pip, skill="Tracking", **{"teacher": HESK, **fields})
    assert table.get("/export") == before


def test_a_long_jump_dates_each_rank_to_its_true_day_and_says_who_gained_what(table):
    dagna = table.add("Dagna", gold=14_000)
    assert table.enrol(dagna, rank="master")["days_needed"] == 300
    assert "Dagna is now master in Tracking." in table.to_day(5_000)["notes"][0]
    assert [item["day"] for item in table.get("/log", kind="rank")["items"]] == [300, 120, 30]
    assert table.sheet(dagna)["gold"] == 0


def test_a_setting_alters_no_course_already_begun(table):
    pip, gorm = table.add("Pip"), table.add("Gorm")
    table.enrol(pip)
    table.patch("", settings={"month_days": 10, "skilled_price": 5})
    table.enrol(gorm)
    assert [(each["days_needed"], each["price"]) for each in table.get("/courses")] == [(30, 1_000), (10, 5)]


def test_the_highest_source_counts_and_the_sheet_says_which(table):
    ranger = table.add("Ilyr", "magic user/RANGER", background="hunter", skills={"Woodcraft": "expert"})
    assert table.sheet(ranger)["skills"] == {"Tracking": "skilled", "Woodcraft": "expert"}
    assert table.rank(table.add("Pip", background="Ｈunter.")) == "skilled"
    assert "Skilled: Ranger class." in table.page(f"characters/{ranger}/")


def test_a_teacher_is_busy_and_their_absence_pauses_the_course(table):
    wren, gorm = table.add("Wren", "Thief", level=5), table.add("Gorm")
    table.enrol(gorm, "Climb", teacher={"character": wren})
    table.refused("/courses", character=wren, skill="Lore", teacher=HESK)
    table.to_day(10)
    table.post("/absences", characters=[wren, gorm], status="away", until=15)
    assert table.sheet(gorm)["course"].items() >= {"paused": True, "end_day": 35}.items()


def test_a_course_can_be_lengthened_retaught_repaid_and_abandoned(table):
    pip, dagna = table.add("Pip", gold=4_000), table.add("Dagna", gold=5_000)
    course = f"/courses/{table.enrol(pip, rank='expert')['id']}"
    assert table.post(f"{course}/lengthen", days=5)["end_day"] == 125
    table.refused(f"{course}/teacher", teacher={"name": "Ulf", "rank": "expert"})
    assert table.post(f"{course}/teacher", teacher={"name": "Ulf", "rank": "master"})["teacher"] == "Ulf"
    table.post(f"{course}/payer", payer=dagna)
    table.to_day(50)
    table.post(f"{course}/abandon")
    table.to_day(500)
    assert (table.rank(pip), table.sheet(pip)["gold"], table.sheet(dagna)["gold"]) == ("skilled", 4_000, 1_000)


def test_what_a_later_course_rests_on_cannot_be_backdated_or_voided_away(table):
    pip = table.add("Pip")
    first = table.enrol(pip)["id"]
    entry = table.get("/log", kind="training")["items"][0]["id"]
    table.to_day(30)
    table.enrol(pip)
    table.refused(f"/courses/{first}/pause", day=10)
    table.refused(f"/log/{entry}/void")


def test_a_voided_course_takes_its_fee_and_undo_brings_both_back(table):
    pip = table.add("Pip", gold=1_000)
    table.enrol(pip)
    entry = table.get("/log", kind="training")["items"][0]["id"]
    table.to_day(40)
    table.post(f"/log/{entry}/void")
    assert (table.rank(pip), table.sheet(pip)["gold"]) == (None, 1_000)
    assert "Pip is now skilled in Tracking." not in table.log()
    table.post("/undo")
    assert (table.rank(pip), table.sheet(pip)["gold"]) == ("skilled", 0)


def test_a_rewind_lists_then_voids_later_facts_and_leaves_rolls_and_levels(table):
    pip = table.add("Pip", gold=1_000)
    table.to_day(5)
    table.enrol(pip)
    table.roll(pip)
    table.patch(f"/characters/{pip}", level=3)
    assert len(table.get("/time/preview", days=-1)["voided"]) == 2
    table.to_day(4)
    table.to_day(100)
    assert table.sheet(pip).items() >= {"gold": 1_000, "level": 3, "skills": {}}.items()
    assert len(table.log(kind="roll")) == 1


def test_a_player_asks_and_the_referee_approves_at_a_price(cast):
    request = cast.ben.post("/requests", character=cast.odile, skill="Tracking", teacher=HESK)["id"]
    cast.ben.refused(f"/requests/{request}/approve", http_status=403)
    cast.ann.refused(f"/requests/{request}/decline", http_status=403)
    cast.referee.post(f"/requests/{request}/approve", price=400)
    cast.referee.refused(f"/requests/{request}/approve")
    assert cast.ben.sheet(cast.odile)["gold"] == 4_600


def test_a_lesson_owed_is_remembered_until_used(table):
    pip = table.add("Pip", gold=0)
    table.form(f"characters/{pip}/lesson", skill="Lore", teacher="Hesk")
    assert "Hesk has promised a free course" in table.page(f"characters/{pip}/planner")
    (lesson,) = table.sheet(pip)["lessons_owed"]
    course = table.enrol(pip, "Lore", teacher=None, lesson=lesson["id"])
    assert (course["price"], course["teacher"], table.sheet(pip)["lessons_owed"]) == (0, "Hesk", [])


def test_under_simple_skills_a_course_takes_the_referee_s_days_and_no_pick(simple):
    pip = simple.add("Pip")
    simple.refused("/courses", character=pip, skill="Focus")
    simple.enrol(pip, "Focus", teacher=None, days=9)
    simple.to_day(9)
    assert (simple.rank(pip, "Focus"), simple.sheet(pip)["picks_left"]) == ("trained", 1)


def test_thieves_may_add_half_their_level(simple):
    simple.patch("", settings={"thieves_add_level": 1})
    wren = simple.add("Wren", "Thief", level=5)
    assert simple.roll(wren, "Hide", "hard", faces=[3, 4])["total"] == 9
    assert simple.sheet(wren)["picks_left"] == 2


def test_a_pause_that_is_over_never_ends_a_later_one(table):
    course = table.enrol(table.add("Pip"))["id"]
    table.to_day(10)
    table.post(f"/courses/{course}/pause")
    table.to_day(50)
    refused_page(table.form(f"courses/{course}/pause", day="6 Frostwane", until="16th"))
    table.form(f"courses/{course}/pause", day="6 Frostwane", until="9th")
    assert table.get(f"/courses/{course}").items() >= {"days_done": 7, "paused": True}.items()


def test_nobody_teaches_and_trains_on_the_same_days(table):
    wren, gorm = table.add("Wren", "Thief", level=5), table.add("Gorm")
    own = table.enrol(wren)["id"]
    table.post(f"/courses/{own}/pause")
    table.enrol(gorm, "Climb", teacher={"character": wren})
    table.refused(f"/courses/{own}/resume")
    table.to_day(30)
    assert table.post(f"/courses/{own}/resume")["end_day"] == 60


def test_undo_restores_a_purse_that_was_left_to_paper(table, owner):
    pip = table.add("Pip", gold=1_200)
    table.enrol(pip)
    table.patch(f"/characters/{pip}", gold=None)
    copy = owner.at(owner.upload("/campaigns/import", table.page("export"))["id"])
    copy.post("/undo")
    assert (copy.sheet(pip)["gold"], copy.sheet(pip)["status"]) == (200, "training")


def test_the_log_never_announces_a_rank_below_the_one_held(table):
    table.enrol(pip := table.add("Pip"))
    table.patch(f"/characters/{pip}", skills={"Tracking": "master"})
    assert table.to_day(30)["notes"] == ["Pip finishes training to skilled in Tracking, and already ranks higher."]


def test_an_undone_jump_or_rewind_leaves_the_log_s_ranks_as_they_were(table):
    table.enrol(table.add("Pip"), rank="expert")
    table.to_day(40)
    before = table.get("/log", kind="rank")
    for days in (300, -30):
        table.post("/time", days=days)
        table.post("/undo")
        assert table.get("/log", kind="rank") == before


def test_a_death_is_not_voided_from_under_its_raising(table):
    pip = table.add("Pip")
    table.post("/absences", characters=[pip], status="dead")
    death = table.get("/log")["items"][0]["id"]
    table.post("/absences", characters=[pip], status="raised")
    table.refused(f"/log/{death}/void")


def test_the_training_form_uses_a_lesson_owed_unless_told_not_to(table):
    pip, gorm = table.add("Pip"), table.add("Gorm")
    for character, lesson in ((pip, ""), (gorm, "no")):
        table.form(f"characters/{character}/lesson", skill="Lore", teacher="Hesk")
        table.form(f"characters/{character}/train", skill="lore", teacher="Hesk", lesson=lesson)
    assert [course["price"] for course in table.get("/courses")] == [0, 1_000]
