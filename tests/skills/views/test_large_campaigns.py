"""Pages show a large campaign in parts, and one that is past the limits still exports and imports."""

from campaign import limits
from skills.selectors import plans
from skills.views import downtime, gold, table


def test_who_has_what_shows_the_characters_a_page_at_a_time(cast, monkeypatch):
    monkeypatch.setattr(table, "CHARACTERS_IN_A_GRID", 1)
    cast.referee.patch(f"/characters/{cast.odile}", skills={"Juggling": "expert"})
    first, second = cast.referee.page("skills"), cast.referee.page("skills?page=2")
    assert "Wren" in first and "Juggling" not in first and "?page=2" in first
    assert "Odile" in second and "Juggling" in second and "Characters 2 to 2 of 2" in second


def test_the_planner_puts_a_skill_with_a_teacher_on_its_first_page(cast, monkeypatch):
    monkeypatch.setattr(downtime, "SKILLS_ON_A_PAGE", 1)
    cast.referee.patch(f"/characters/{cast.odile}", skills={"Yodelling": "master"})
    planner = f"characters/{cast.wren}/planner"
    assert "Yodelling" in cast.ann.page(planner)
    assert "Yodelling" not in cast.ann.page(f"{planner}?page=2")


def test_of_many_teachers_the_planner_names_the_highest_in_rank(cast, monkeypatch):
    monkeypatch.setattr(plans, "MOST_TEACHERS", 1)
    cast.referee.add("Pell", skills={"Yodelling": "expert"})
    cast.referee.add("Quill", skills={"Yodelling": "master"})
    page = cast.ann.page(f"characters/{cast.wren}/planner")
    assert "Quill" in page and "Pell" not in page


def test_the_gold_page_leaves_the_earliest_lines_to_the_csv(cast, monkeypatch):
    monkeypatch.setattr(gold, "LINES_ON_THE_PAGE", 2)
    for reason in ("Rubies", "Pearls"):
        cast.referee.post(f"/characters/{cast.wren}/gold", amount=1, reason=reason)
    page = cast.referee.page("ledger")
    assert "Pearls" in page and "Rubies" not in page and "2 earlier lines" in page


def test_a_campaign_past_the_limits_exports_and_imports(cast, owner, monkeypatch):
    for limit in ("CHARACTERS", "SKILLS", "FACTS", "SHEET_LINES"):
        monkeypatch.setattr(limits, limit, 1)
    copy = owner.at(owner.upload("/campaigns/import", cast.referee.send("GET", "/export").content)["id"])
    assert [each["name"] for each in copy.get("/characters")] == ["Wren", "Odile"]
