"""A save from a stale page changes only what its user changed, and reports a clash while keeping their text."""

import re

import pytest

from campaign.forms.editing import EditForm
from skills.models import Background, SavedCheck, Skill
from skills.services.characters import editing
from tests.forms import refused_page, values_of


def theirs(reply):
    return re.findall(r"They saved</small><blockquote>([^<]*)", reply.text)


def ticked(page):
    return re.findall(r'type="checkbox" name="\w+" value="([^"]*)"[^>]* checked', page)


def test_the_second_to_save_notes_is_told_sees_the_first_s_and_keeps_their_own(cast):
    path = f"characters/{cast.wren}/notes"
    stale = values_of(cast.ann.page(path))
    cast.referee.form(path, **values_of(cast.referee.page(path)) | {"notes": "Cursed <b>"})
    told = cast.ann.form(path, **stale | {"notes": "Owes Odile"})
    assert told.status_code == 422 and theirs(told) == ["Cursed &lt;b&gt;"]
    assert cast.ann.sheet(cast.wren)["notes"] == "Cursed <b>"
    assert cast.ann.form(path, **values_of(told.text)).status_code == 302
    assert cast.ann.sheet(cast.wren)["notes"] == "Owes Odile"


def test_a_change_made_after_the_clash_was_reported_is_reported_too(cast):
    path = f"characters/{cast.wren}/notes"
    stale = values_of(cast.ann.page(path))
    cast.referee.patch(f"/characters/{cast.wren}", notes="One")
    told = cast.ann.form(path, **stale | {"notes": "Mine"})
    cast.referee.patch(f"/characters/{cast.wren}", notes="Two")
    assert theirs(cast.ann.form(path, **values_of(told.text))) == ["Two"]


def test_a_browser_s_line_breaks_are_no_edit(cast):
    path = f"characters/{cast.wren}/notes"
    cast.referee.patch(f"/characters/{cast.wren}", notes="One\nTwo")
    stale = values_of(cast.ann.page(path))
    cast.referee.patch(f"/characters/{cast.wren}", notes="Three")
    assert cast.ann.form(path, **stale | {"notes": "One\r\nTwo"}).status_code == 302
    assert cast.ann.sheet(cast.wren)["notes"] == "Three"


def test_gold_gained_while_edit_was_open_is_not_spent_unasked(cast):
    path = f"characters/{cast.wren}/edit"
    stale = values_of(cast.referee.page(path))
    cast.ann.post(f"/characters/{cast.wren}/gold", amount=100)
    mistyped = cast.referee.form(path, **stale | {"gold": "5,010", "level": "x"})
    told = cast.referee.form(path, **values_of(mistyped.text) | {"level": "5"})
    assert theirs(told) == ["5100"]
    assert cast.ann.sheet(cast.wren).items() >= {"gold": 5_100, "level": 4}.items()
    cast.referee.form(path, **values_of(told.text) | {"gold": "5,110"})
    assert cast.ann.sheet(cast.wren).items() >= {"gold": 5_110, "level": 5}.items()


def test_a_repeated_save_is_no_clash_and_acts_once(cast):
    path = f"characters/{cast.wren}/edit"
    sent = values_of(cast.referee.page(path)) | {"gold": "4,000", "name": "Wren  the   Red"}
    assert cast.referee.form(path, **sent).status_code == 302
    cast.ann.post(f"/characters/{cast.wren}/gold", amount=100)
    assert cast.referee.form(path, **sent).status_code == 302
    assert cast.ann.sheet(cast.wren)["gold"] == 4_100


def test_two_who_make_the_same_change_do_not_clash(cast):
    path = f"characters/{cast.wren}/edit"
    stale = values_of(cast.referee.page(path))
    cast.referee.patch(f"/characters/{cast.wren}", level=5)
    assert cast.referee.form(path, **stale | {"level": "5"}).status_code == 302


def test_a_save_that_lands_after_the_view_has_read_the_notes_is_still_a_clash(cast, monkeypatch):
    path = f"characters/{cast.wren}/notes"
    opened = values_of(cast.ann.page(path))
    remember = EditForm.remember

    def overtaken_once(form):
        monkeypatch.setattr(EditForm, "remember", remember)
        editing.edit_character(member=cast.referee.member, character=cast.wren, changes={"notes": "First"})
        remember(form)

    monkeypatch.setattr(EditForm, "remember", overtaken_once)
    assert theirs(cast.ann.form(path, **opened | {"notes": "Second"})) == ["First"]
    assert cast.ann.sheet(cast.wren)["notes"] == "First"


def test_a_seat_keeps_a_character_added_while_its_dialog_was_open(cast):
    path = f"people/{cast.ann.member.uid}/characters"
    stale = values_of(cast.referee.page(path))
    pip = cast.ann.add("Pip")
    cast.referee.form(path, **stale)
    assert [cast.referee.sheet(each)["player"] for each in (cast.wren, pip)] == ["Ann", "Ann"]
    cast.referee.form(path, **stale | {"characters": [cast.odile]})
    assert [cast.referee.sheet(each)["player"] for each in (cast.wren, pip, cast.odile)] == [None, "Ann", "Ann"]


def test_a_ticked_character_who_has_died_since_does_not_hold_up_the_save(cast):
    path = f"people/{cast.ann.member.uid}/characters"
    stale = values_of(cast.referee.page(path))
    cast.referee.post("/absences", characters=[cast.wren], status="dead")
    assert cast.referee.form(path, **stale | {"characters": [cast.wren, cast.odile]}).status_code == 302
    assert cast.referee.sheet(cast.odile)["player"] == "Ann"


def test_a_background_takes_only_the_ticks_that_this_user_changed(table):
    miner = Background.objects.get(name="Miner")
    miner.skills.set(Skill.objects.filter(name__in=["Lore", "Riding"]))
    path = f"settings/lists/backgrounds/{miner.uid}/edit"
    stale = values_of(table.page(path))
    table.form(path, **stale | {"skills": ["Lore", "Swimming"]})
    mistyped = table.form(path, **stale | {"name": "", "skills": ["Riding", "Tracking"]})
    assert ticked(mistyped.text) == ["Swimming", "Tracking"]
    table.form(path, **values_of(mistyped.text) | {"name": "Miner", "skills": ticked(mistyped.text)})
    assert {skill.name for skill in miner.skills.all()} == {"Swimming", "Tracking"}


@pytest.mark.parametrize(
    ("path", "field", "first", "second", "shown"),
    [
        ("people/{seat}/edit", "name", "Benedict", "Benny", "Benedict"),
        ("settings/name", "name", "The Fens", "The Wolds", "The Fens"),
        (
            "settings/lists/checks/{check}/edit",
            "visibility",
            "secret",
            "private",
            "Secret: only the referee knows of it",
        ),
        ("rolls/{roll}/", "modifier", "1", "2", "1"),
    ],
)
def test_every_edit_form_reports_a_clash_once(cast, ids, path, field, first, second, shown):
    path = path.format(check=SavedCheck.objects.get(name="Listen").uid, **ids)
    stale = values_of(cast.referee.page(path))
    assert cast.referee.form(path, **stale | {field: first}).status_code == 302
    told = cast.referee.form(path, **stale | {field: second})
    assert theirs(told) == [shown]
    assert cast.referee.form(path, **values_of(told.text)).status_code == 302
    assert values_of(cast.referee.page(path))[field] == second


def test_a_damaged_form_is_refused_in_words(cast):
    reply = cast.ann.form(f"characters/{cast.wren}/notes", notes="Mine", opened_with="cut sho")
    refused_page(reply)


def test_a_stale_pace_form_keeps_a_newer_pace(table):
    stale = values_of(table.page("settings/pace"))
    table.form("settings/pace", **stale | {"days": "3"})
    table.form("settings/pace", **stale | {"real_days": "2"})
    assert "3 game days to every 2 real days" in table.page("settings/")
    assert theirs(table.form("settings/pace", **stale | {"days": "5"})) == ["3"]
