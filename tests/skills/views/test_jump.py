import re

from skills.services.characters import editing


def note(table, text, day, visibility="secret"):
    return table.post("/notes", text=text, visibility=visibility, day=day)["id"]


def test_the_dialog_writes_a_secret_note_on_the_linked_day(table):
    date = table.get("/date", plus=17)["text"]
    assert f'value="{date}"' in table.page("notes/new?day=17")
    table.form("notes/new?day=17", text="The baron’s men", day=date, visibility="secret")
    assert table.log(kind="note") == [f"Secret note for {date}: The baron’s men"]


def test_a_link_to_no_day_opens_the_dialog_blank(table):
    for day in ("soon", "-1", "9" * 30):
        assert "Write a note" in table.page(f"notes/new?day={day}")


def test_a_jump_stops_at_a_note_once_however_often_it_is_tapped(table):
    note(table, "The baron’s men", 17)
    note(table, "The thaw", 31)
    preview = table.page("time/jump?days=30")
    assert "The baron’s men" in preview and "The thaw" not in preview
    stop = re.search(r'formaction="([^"]+/stop/\w+)"', preview)[1]
    assert [table.browser.post(stop, {"from_day": 0}).status_code for _ in range(2)] == [302, 422]
    assert table.get()["day"] == 17


def test_a_jump_does_not_stop_at_a_note_that_was_voided_meanwhile(table):
    entry = note(table, "The baron’s men", 17)
    table.post(f"/log/{entry}/void")
    assert table.form(f"time/stop/{entry}", from_day=0).status_code == 422


def test_only_the_referee_is_told_of_a_secret_note_that_is_reached_or_passed(cast):
    table = cast.referee
    note(table, "Assassins", 1)
    note(table, "Poison", 3)
    assert table.post("/time", days=1)["notes"] == ["Secret note for today: Assassins."]
    (told,) = table.post("/time", days=7)["notes"]
    assert "Poison" in told and "Assassins" not in told
    assert "Poison" in re.search(r"Notes just reached.*?</ul>", table.page(), re.DOTALL)[0]
    editing.edit_character(member=table.member, character=cast.odile, changes={"player": ""})
    assert "Poison" not in cast.ann.page() + cast.ben.page()
    table.post("/time", days=1)
    assert "Notes just reached" not in table.page()


def test_a_long_rewind_is_summed_up_and_names_its_day_on_the_button(cast):
    table = cast.referee
    start = table.get("/date")["text"]
    table.enrol(cast.wren)
    table.to_day(3_650)
    for _ in range(25):
        table.post(f"/characters/{cast.wren}/gold", amount=1)
    page = table.page("time/jump?days=-3650")
    assert "This voids 25 payments." in page
    assert "Wren will not have become skilled in Tracking." in page
    assert page.count("Wren gains 1 gp.") == 20
    assert f"Move the date back to {start}</button>" in page
