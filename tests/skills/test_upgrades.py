"""The released migrations do what they did when they were released, whatever becomes of the live code."""

import json
import sqlite3
from contextlib import closing

import pytest

from campaign.models import Entry
from skills.services.writing.search_words import fill_missing_words
from tests.campaign.hosting.sites import execute
from tests.releases import FIRST, FIXTURES
from tests.server import Server

# Written by 2.0's own code, with `first_site` and `written_rows`.
AS_RELEASED = FIXTURES / "site-1.0-upgraded-by-2.0.json"
# Each rule set is tried with no settings, and with none at its default.
CAMPAIGNS = {
    "middle-road": ("middle-road", {}),
    "simple-2d6": ("simple-2d6", {}),
    "middle-road, changed": (
        "middle-road",
        {
            "month_days": 28,
            "skilled_price": 0,
            "expert_price": 2_500,
            "master_price": 9_000,
            "thief_expert_level": 7,
            "thief_master_level": 7,
        },
    ),
    "simple-2d6, changed": (
        "simple-2d6",
        {"untrained": -2, "hard": 8, "difficult": 14, "second_pick_level": 3, "thieves_add_level": 1},
    ),
}
WRITTEN_TABLES = ("askedcheck", "calledcheck", "event", "savedroll", "tablerow", "trainingrequest")


def first_site(file, rules, settings):
    FIRST.put_database(file)
    execute(file, "UPDATE campaign_campaign SET rules = ?, settings = ?", rules, json.dumps(settings))
    return file


def written_rows(file):
    """What the data migrations write, without the ids that they draw at random."""
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        written = {"system": [dict(row) for row in database.execute("SELECT system FROM campaign_campaign")]}
        for table in WRITTEN_TABLES:
            rows = database.execute(f"SELECT * FROM skills_{table} ORDER BY id")
            written[table] = [dict(row) | {"uid": None} for row in rows]
    return written


@pytest.mark.slow
@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_first_release_site_is_upgraded_as_the_second_release_upgraded_it(tmp_path, name):
    server = Server(tmp_path)
    file = first_site(server.data / "journeyman.sqlite3", *CAMPAIGNS[name])
    server.run("migrate", "skills", "0014")
    assert written_rows(file) == json.loads(AS_RELEASED.read_bytes())[name]


def test_entries_that_a_migration_left_without_words_are_given_those_of_new_ones(table):
    wren = table.add("Wren")
    table.post("/rolls", character=wren, skill="Climb", visibility="blind")
    table.post("/time", days=3)
    columns = Entry.objects.order_by("pk").values_list("words", "secret_words")
    as_written = list(columns.all())
    assert any(secret_words for _, secret_words in as_written)

    Entry.objects.update(words=None, secret_words="")
    fill_missing_words()
    assert list(columns.all()) == as_written
