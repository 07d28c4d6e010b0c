"""Taking rules from a preset, a book or a file."""

import json
from io import BytesIO

import pytest

from campaign import limits
from tests.forms import refused_page, values_of

UPLOAD = "settings/rules/upload"


@pytest.mark.parametrize(
    ("path", "choice", "told"),
    [
        ("settings/rules/preset", {"preset": "pips"}, "Wren loses Climb"),
        ("settings/rules/book", {"book": "bx", "with_thieves": "on"}, "Climb 90% is new"),
    ],
)
def test_a_preset_or_a_book_first_says_what_it_would_change(cast, path, choice, told):
    before = cast.referee.get("/rules")
    warned = cast.referee.form(path, **choice)
    assert told in warned.text
    assert "Undo" in warned.text
    assert cast.referee.get("/rules") == before
    assert cast.referee.form(path, **values_of(warned.text)).status_code == 302
    assert cast.referee.get("/rules")["tables"] != before["tables"]


def test_downloaded_rules_upload_into_another_campaign_after_a_preview(table, simple):
    download = table.browser.get(f"{table.url}settings/rules/download")
    assert "the-marches.rules.json" in download.headers["Content-Disposition"]
    previewed = simple.form(UPLOAD, file=BytesIO(download.content), preview="1")
    assert "The skills lose Arcana" in previewed.text
    assert simple.get("/rules")["title"] == "Simple Skills"
    assert simple.form(UPLOAD, **values_of(previewed.text)).status_code == 302
    ours = table.get("/rules")
    theirs = simple.get("/rules")
    assert all(theirs[part] == ours[part] for part in ("title", "ranks", "tables", "notes"))


def test_an_upload_first_names_the_referee_s_rolls_and_the_rate_of_experience(table):
    rolls = [{"name": "Surprise", "roll": "3-in-6"}, {"name": "Omens", "roll": "2d6"}]
    file = table.get("/rules") | {"referee_rolls": rolls, "experience_rate": 0.5}
    previewed = table.form(UPLOAD, file=BytesIO(json.dumps(file).encode()), preview="1").text
    assert "The referee’s rolls gain Omens." in previewed
    assert "The referee’s rolls lose Wandering monsters, Reaction and Morale." in previewed
    assert "The referee’s rolls change: Surprise." in previewed
    assert "The experience for each gp goes from 0 to 0.5." in previewed


def test_an_upload_that_would_strand_a_rank_says_whose(table, simple):
    table.add("Hesk", skills={"Lore": "master"})
    file = simple.browser.get(f"{simple.url}settings/rules/download").content
    previewed = table.form(UPLOAD, file=BytesIO(file), preview="1")
    assert "Hesk is master in Lore" in previewed.text
    assert "Use these rules" not in previewed.text


@pytest.mark.parametrize(
    "content",
    [
        b"{",
        b"[]",
        b'{"format": "journeyman-rules", "version": 1, "title": "T", "ranks": [{"name": "a"}]}',
        b" " * (limits.FILE_BYTES + 1),
    ],
    ids=["damaged", "another kind", "a bad field", "too large"],
)
def test_a_bad_file_is_refused_with_its_reason(table, content):
    before = table.get("/rules")
    refused_page(table.form(UPLOAD, file=BytesIO(content)))
    assert table.get("/rules") == before
