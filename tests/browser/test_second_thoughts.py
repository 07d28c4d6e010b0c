"""Clashes and warnings, as they reach someone in a dialog."""

from playwright.sync_api import expect


def test_notes_that_clash_show_both_texts_and_save_the_second_time(site, referee):
    table = site.api.start()
    pip = table.add("Pip", notes="One\nTwo")
    referee.page.goto(f"{site.url}{table.url}characters/{pip}/")
    referee.tap("Notes")
    referee.page.locator("dialog textarea").fill("Mine")
    table.patch(f"/characters/{pip}", notes="Theirs\nat length")
    referee.tap("Save")
    referee.sees("Theirs", "dialog .theirs")
    expect(referee.page.locator("dialog textarea")).to_have_value("Mine")
    referee.submit("Save")
    assert table.sheet(pip)["notes"] == "Mine"


def test_a_namesake_is_warned_of_while_typing_and_can_be_deleted(site, referee):
    table = site.api.start()
    first = table.add("Pip")
    referee.page.goto(site.url + table.url)
    referee.tap("Add a character")
    referee.page.locator("dialog [name=name]").fill("Pip")
    referee.sees("already a character called Pip", "dialog .warning")
    referee.submit("Add character")
    second = table.get("/characters")[1]["id"]

    referee.page.goto(f"{site.url}{table.url}characters/{second}/")
    referee.tap("Edit or level up")
    referee.tap("Delete this character")
    referee.sees("goes for good", "dialog .warning")
    referee.tap("Delete for good")
    referee.sees("Pip is deleted.", "#notice")
    assert [each["id"] for each in table.get("/characters")] == [first]


def test_a_class_is_removed_only_after_its_cost_is_shown(site, referee):
    table = site.api.start()
    pip = table.add("Pip", "Ranger")
    referee.page.goto(f"{site.url}{table.url}settings/lists/classes/")
    referee.tap("Edit Ranger")
    referee.tap("Remove Ranger")
    referee.sees("Pip loses", "dialog .warning")
    assert table.rank(pip, "Tracking")
    referee.submit("Remove the class")
    assert not table.rank(pip, "Tracking")
