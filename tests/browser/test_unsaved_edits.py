"""An editor asks before what was typed in it is lost."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def questions(referee):
    """The kind of each question that the page asks. Each is answered by staying."""
    asked = []
    referee.page.on("dialog", lambda question: (asked.append(question.type), question.dismiss()))
    return asked


@pytest.fixture
def editor(site, referee):
    referee.page.goto(f"{site.url}{site.api.start().url}settings/rules/edit/roll")
    return referee.page


def test_changing_tab_asks_and_staying_keeps_the_typing_to_be_saved(referee, editor, questions):
    referee.type(title="Grit and Wit")
    referee.tap("Ranks")
    referee.tap("Save")
    referee.sees("The rules are saved.", "#notice")
    expect(editor.locator("[name=title]")).to_have_value("Grit and Wit")
    referee.tap("Ranks")
    referee.sees("Ranks", "h1")
    assert questions == ["confirm"]


def test_typing_that_has_been_to_the_server_for_a_new_row_is_still_unsaved(referee, editor, questions):
    referee.type(title="Grit and Wit")
    with editor.expect_event("load"):
        referee.tap("Add a difficulty")
    referee.tap("Ranks")
    assert questions == ["confirm"]


def test_someone_who_chooses_to_leave_is_asked_once(referee, editor):
    asked = []
    editor.on("dialog", lambda question: (asked.append(question.type), question.accept()))
    referee.type(title="Grit and Wit")
    referee.tap("Ranks")
    referee.sees("Ranks", "h1")
    assert asked == ["confirm"]


def test_an_edit_that_was_typed_back_is_not_asked_about(referee, editor, questions):
    title = editor.input_value("[name=title]")
    referee.type(title="Grit and Wit")
    referee.type(title=title)
    referee.tap("Ranks")
    referee.sees("Ranks", "h1")
    assert questions == []


def test_closing_the_calendar_s_editor_asks_too(site, referee, questions):
    referee.page.goto(f"{site.url}{site.api.start().url}calendar/edit")
    referee.page.locator("[name=months-0-name]").click()
    referee.type(**{"months-0-name": "Snow"})
    with referee.page.expect_event("dialog"):
        referee.page.close(run_before_unload=True)
    assert questions == ["beforeunload"]
