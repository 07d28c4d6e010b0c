import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Campaign
from skills.models import Background, SavedCheck, Skill
from tests.forms import refused_page, values_of


def test_a_stale_form_never_overwrites_a_newer_change_to_another_field(cast):
    path = f"characters/{cast.wren}/edit"
    stale = values_of(cast.referee.page(path))
    cast.ann.post(f"/characters/{cast.wren}/gold", amount=7)
    cast.referee.patch(f"/characters/{cast.wren}", abilities={"dex": 18})
    retried = values_of(cast.referee.form(path, **stale | {"level": "x"}).text)
    cast.referee.form(path, **retried | {"level": "5"})
    sheet = cast.referee.sheet(cast.wren)
    assert (sheet["level"], sheet["gold"], sheet["abilities"]["dex"], sheet["player"]) == (5, 5_007, 18, "Ann")


def test_a_jump_moves_only_as_previewed_and_only_once(table):
    table.enrol(table.add("Pip"))
    unseen = table.form("time/jump", days=40, key="k")
    assert "Pip will be skilled" in unseen.text and table.get()["day"] == 0
    for _ in range(2):
        assert table.form("time/jump", **values_of(unseen.text)).status_code == 302
    assert table.get()["day"] == 40


def test_a_jump_can_be_to_a_date_or_to_the_next_completion(table):
    table.enrol(table.add("Pip"))
    assert "To the next completion, in 30 days" in table.page("time/jump")
    preview = table.form("time/jump", date="3 Thaw 1001", preview=1)
    table.form("time/jump", **values_of(preview.text))
    assert table.get()["day"] == 392


def test_real_time_is_offered_and_never_taken(table):
    table.form("settings/pace", days=2, real_days=1)
    Campaign.objects.update(pace_from_time=timezone.now() - timedelta(days=3, hours=1))
    assert "Real time is 6 game days ahead" in table.page()
    assert table.get()["day"] == 0


def test_a_player_enters_their_own_character_and_keeps_its_gold_and_notes(cast):
    cast.ann.form("characters/new", name="Pip", gold="10", level="9", skills="Lore: master")
    pip = cast.ann.get("/characters")[-1]["id"]
    cast.ann.form(f"characters/{pip}/gold", way="-1", amount="4", reason="rope")
    cast.ann.form(f"characters/{pip}/notes", notes="owes Wren")
    assert cast.ann.sheet(pip).items() >= {"level": 1, "skills": {}, "gold": 6, "notes": "owes Wren"}.items()
    assert cast.ben.sheet(pip)["notes"] is None
    assert cast.referee.log()[:3] == ["Pip’s notes changed.", "Pip spends 4 gp (rope).", "Pip enters the campaign."]


def test_editing_the_lists_changes_the_sheets(table):
    pip = table.add("Pip", background="Miner")
    miner = f"settings/lists/backgrounds/{Background.objects.get(name='Miner').uid}/edit"
    table.form(miner, name="Delver", skills=["Mining", "Stonework", "Swimming"])
    swimming = f"settings/lists/skills/{Skill.objects.get(name='Swimming').uid}/edit"
    table.form(swimming, **values_of(table.page(swimming)) | {"name": "Diving"})
    expected = {"background": "Delver", "skills": {"Diving": "skilled", "Mining": "skilled", "Stonework": "skilled"}}
    assert {name: table.sheet(pip)[name] for name in expected} == expected


def test_a_saved_check_can_be_edited_and_is_never_more_open_than_the_roller(table):
    pip, search = table.add("Pip"), SavedCheck.objects.get(name="Search").uid
    path = f"settings/lists/checks/{search}/edit"
    table.form(path, **values_of(table.page(path)) | {"chance": "2-in-6"})
    table.form("roll", character=pip, saved=search, visibility="secret", faces="2")
    assert table.get("/log")["items"][0].items() >= {"visibility": "secret", "outcome": "success"}.items()


def test_the_rules_page_shows_the_campaign_s_own_figures_and_credits_both_posts(table, simple):
    table.patch("", settings={"expert_price": 2_345})
    road, skills = table.page("rules"), simple.page("rules")
    assert "2,345" in road and "+40" in road and "12+" in skills and "Teacher" not in skills
    assert all(words in page for page in (road, skills) for words in ("Benjamin David", "21 June 2012", ">house<"))


def test_the_calendar_says_who_is_free_on_a_date(cast):
    cast.referee.enrol(cast.odile)
    assert "Free: <b>Wren</b>" in cast.ann.page("calendar/?on=29")
    assert "Free: <b>Wren and Odile</b>" in cast.ann.page("calendar/?date=1+Thaw")


@pytest.mark.parametrize("size", [2, 25])
def test_the_table_takes_the_same_queries_whatever_the_party_s_size(table, size):
    for number in range(size):
        table.roll(character := table.add(f"P{number}", "Thief", gold=1_000))
        table.enrol(character)
    Campaign.objects.update(stamp="cold" + str(size))
    for expected in (28, 6):
        with CaptureQueriesContext(connection) as queries:
            table.page()
        assert len(queries) == expected


def test_a_jump_of_a_century_takes_the_queries_of_one_day(table):
    table.add("Pip")
    counts = []
    for days in (1, 1, 36_000):
        with CaptureQueriesContext(connection) as queries:
            table.post("/time", days=days)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_previews_point_out_a_likely_typo(cast):
    entering = cast.referee.form(
        "characters/new", name="Pip", level=1, character_class="theif", background="huntr", preview=1
    )
    training = cast.referee.form(f"characters/{cast.odile}/train", skill="Clmb", teacher="Wrenn", preview=1)
    assert re.findall(r"Did you mean (\w+)", entering.text + training.text) == ["Thief", "Hunter", "Climb", "Wren"]


def test_a_month_without_a_day_is_never_taken_for_today(cast):
    reply = cast.referee.form("absence", characters=cast.wren, status="dead", day="Rains 1000")
    refused_page(reply, field="day")
    assert cast.ann.sheet(cast.wren)["status"] == "free"


def test_the_form_that_imports_a_campaign_has_a_button_that_says_import(owner):
    assert ">Import</button>" in owner.browser.get("/campaigns/import").text
