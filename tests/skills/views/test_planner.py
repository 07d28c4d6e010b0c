"""The Planner, and the dialogs that it leads to."""

from bs4 import BeautifulSoup

from skills.models import KnownTeacher, Skill
from skills.services.setup import catalogue, changing_rules
from tests.conftest import make_cast, make_table
from tests.forms import fields_of, refused_page, values_of


def words(html):
    return " ".join(BeautifulSoup(str(html), "html.parser").get_text().split())


def entry(person, character, skill):
    page = BeautifulSoup(person.page(f"characters/{character}/planner"), "html.parser")
    return next(plan for plan in page.select(".plan") if plan.h3.contents[0].strip() == skill)


def follow(person, link):
    """The address of the dialog that a button opens, and the dialog."""
    path = link["href"].removeprefix(person.url)
    return path, person.page(path)


def date(cast, day):
    return cast.referee.member.campaign.almanac.date(day).text


def list_teacher(cast, name="Hesk", skill="Tracking", **more):
    changes = {"name": name, "skill": skill, "rank": "master", "listed": True, **more}
    catalogue.save(member=cast.referee.member, model=KnownTeacher, changes=changes)
    return cast.referee.get("/teachers")[0]["id"]


def send_away(cast, teacher, until):
    cast.referee.form(f"teachers/{teacher}/absence", status="away", until=until)


def test_a_skill_has_its_use_its_gain_its_cost_and_its_teacher(cast):
    cast.referee.patch(f"/characters/{cast.wren}", level=5)
    climb = words(entry(cast.ben, cast.odile, "Climb"))
    assert "Walls, cliffs and ropes Skilled: from 33% to 50% 30 days and 1,000 gp." in climb
    assert f"Wren could teach it, from today to {date(cast, 30)}." in climb


def test_a_player_asks_in_two_taps_and_is_not_asked_the_teacher_s_rank(cast):
    list_teacher(cast)
    path, dialog = follow(cast.ann, entry(cast.ann, cast.wren, "Tracking").a)
    assert "teacher_rank" not in fields_of(dialog).names
    assert cast.ann.form(path, **values_of(dialog)).status_code == 302
    assert "Wren asks to train to skilled Tracking with Hesk." in cast.ann.page(f"characters/{cast.wren}/planner")
    assert entry(cast.ann, cast.wren, "Lore").a is None


def test_another_player_s_planner_has_no_buttons(cast):
    assert entry(cast.ben, cast.wren, "Tracking").a is None


def test_the_gain_counts_a_course_that_is_under_way(cast):
    cast.referee.enrol(cast.wren)
    tracking = words(entry(cast.ann, cast.wren, "Tracking"))
    assert f"Training to skilled, until {date(cast, 30)}. Expert: from 50% to 60%" in tracking


def test_a_teacher_who_is_away_shows_so_here_and_on_the_calendar(cast):
    send_away(cast, list_teacher(cast), "10 days")
    when = f"Hesk (away until {date(cast, 10)}) could teach it, from {date(cast, 10)} to {date(cast, 40)}."
    assert when in words(entry(cast.ann, cast.wren, "Tracking"))
    calendar = words(cast.ann.page("calendar/"))
    assert all(each in calendar for each in ("Away: Hesk.", "Hesk is back", f"Away until {date(cast, 10)}."))


def test_a_hidden_teacher_s_absence_is_for_the_referee_alone(cast):
    send_away(cast, list_teacher(cast, hidden=True), "10 days")
    cast.referee.enrol(cast.wren)
    assert "Away: Hesk." in words(cast.referee.page("calendar/"))
    for path in ("calendar/", f"characters/{cast.wren}/planner"):
        assert "Hesk" not in cast.ann.page(path)
    assert "Away" not in words(cast.ann.page("calendar/"))


def test_a_rank_held_only_by_class_is_offered_trained_and_announced(cast):
    changing_rules.use_book(member=cast.referee.member, book="bx")
    list_teacher(cast, skill="Open Locks")
    locks = entry(cast.referee, cast.wren, "Pick Locks")
    assert "Skilled by training, not only by class: from 30% to 45%" in words(locks)
    hinted = cast.ann.form(f"characters/{cast.wren}/train", skill="Pick Locks", preview=1).text
    assert "Or choose the rank of skilled" in hinted

    path, dialog = follow(cast.referee, locks.a)
    assert cast.referee.form(path, **values_of(dialog)).status_code == 302
    assert "not only by class" not in words(entry(cast.ann, cast.wren, "Pick Locks"))
    cast.referee.to_day(30)
    assert "Wren finishes training to skilled in Pick Locks, which raises the chance from 30% to 45%." in cast.ann.log()

    assert "30% as a level 4 Thief, +15 for skilled" in cast.ann.page(f"characters/{cast.wren}/print")
    for path in ("skills", "print"):
        grid = cast.referee.page(path)
        assert "45%†" in grid and "includes the rank’s bonus" in grid


def test_under_points_it_leads_to_a_pick_that_shows_the_chance_before_and_after(owner):
    cast = make_cast(make_table(owner, "d6-target"))
    climb = entry(cast.ann, cast.wren, "Climb")
    assert "Next rank (5+): from 17% to 33% 1 point." in words(climb)
    path, dialog = follow(cast.ann, climb.a)
    assert "goes from 17% to 33%" in words(cast.ann.form(path, **values_of(dialog), preview=1).text)
    cast.ann.form(path, **values_of(dialog))
    assert cast.ann.rank(cast.wren, "Climb") == "5+"
    assert entry(cast.ben, cast.odile, "Climb").a is None


def test_a_pick_that_changes_no_odds_says_so(owner):
    cast = make_cast(make_table(owner, "d6-target"))
    cast.referee.patch(f"/characters/{cast.wren}", chances={"Climb": "80%"})
    path = f"characters/{cast.wren}/pick"
    assert "Climb: no change from 80%, for 1 point" in cast.ann.page(path)
    assert "This changes no odds." in cast.ann.form(path, skill="Climb", preview=1).text


def test_a_pick_shows_the_skill_s_own_cost(owner):
    cast = make_cast(make_table(owner, "d6-target"))
    Skill.objects.filter(name="Climb").update(cost={"": 30, "Thief": 20})
    cast.referee.patch(f"/characters/{cast.wren}", level=5)
    path = f"characters/{cast.wren}/pick"
    assert "Climb: from 17% to 33%, for 20 points" in cast.ann.page(path)
    assert "20 points" in refused_page(cast.ann.form(path, skill="Climb"), field="skill")
