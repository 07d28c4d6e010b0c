"""The first release's database and export open whole, on whichever database the suite runs on."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaign.calendars import stored
from campaign.ids import digest
from tests.client import Api
from tests.server import Server

FIXTURES = Path(__file__).parents[2] / "fixtures"
# The one token in that database, which is also the secret of its one link.
TOKEN = "released-fixture"
# Both fixtures are given these before they are opened, so that the upgrade has more than defaults to carry.
SETTINGS = {
    "month_days": 28,
    "skilled_price": 1_000,
    "expert_price": 2_500,
    "master_price": 9_000,
    "thief_expert_level": 4,
    "thief_master_level": 7,
}
SECOND_THIEF = "Magic-User"
# A player's seat is given this link, and its account a name that the seat no longer has.
LINK = "released-player"


def released_export():
    file = json.loads((FIXTURES / "campaign-v1.json").read_text())
    file["campaign"]["settings"] = SETTINGS
    next(each for each in file["classes"] if each["name"] == SECOND_THIEF)["thief"] = True
    return file


def copy_to_postgres(file, server):
    import psycopg

    server.run("migrate", "skills", "0001")
    with closing(sqlite3.connect(file)) as source, psycopg.connect(server.env["DATABASE_URL"]) as target:
        ours = "SELECT name FROM sqlite_master WHERE type = 'table' AND (name LIKE 'campaign%' OR name LIKE 'skills%')"
        for (table,) in source.execute(ours).fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in rows.description]
            quoted = ", ".join(f'"{column}"' for column in columns)
            with target.cursor().copy(f"COPY {table} ({quoted}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if "id" in columns:
                target.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 1000)")


@pytest.fixture(scope="module")
def released_site(tmp_path_factory, new_database):
    with Server(tmp_path_factory.mktemp("released"), **new_database()) as server:
        server.data.mkdir()
        file = server.data / "journeyman.sqlite3"
        file.write_bytes(gzip.decompress((FIXTURES / "site-1.0.sqlite3.gz").read_bytes()))
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE campaign_campaign SET settings = ?", [json.dumps(SETTINGS)])
            database.execute("UPDATE skills_characterclass SET thief = 1 WHERE name = ?", [SECOND_THIEF])
            database.execute("UPDATE campaign_member SET link_digest = ? WHERE id = 5", [digest(LINK)])
            database.execute("UPDATE campaign_user SET name = 'A former name' WHERE id = 5")
        if "DATABASE_URL" in server.env:
            copy_to_postgres(file, server)
        yield server.start()


@pytest.fixture(scope="module")
def api(released_site):
    return Api(released_site.http, TOKEN)


@pytest.fixture(params=["export", "database"])
def upgraded(request, api):
    if request.param == "database":
        return api.at(api.get("/campaigns")[0]["id"])
    return api.at(api.upload("/campaigns/import", json.dumps(released_export()))["id"])


def test_every_record_is_kept_and_what_was_waiting_can_be_answered(upgraded):
    released = released_export()
    exported = upgraded.get("/export")
    for file in (released, exported):
        file["campaign"]["calendar"] = stored.read(file["campaign"]["calendar"])
    # The named rule set and its settings become a system, which the course's price below is taken from.
    del released["campaign"]["rules"], released["campaign"]["settings"]
    assert exported["campaign"].items() >= released["campaign"].items()
    for name in released.keys() - {"format", "version", "campaign", "journal"}:
        for row, released_row in zip(exported[name], released[name], strict=True):
            assert row.items() >= released_row.items(), name
    assert [(entry["id"], entry.get("says")) for entry in exported["journal"]] == [
        (entry["id"], entry.get("says")) for entry in released["journal"]
    ]

    (call,) = upgraded.get("/calls")
    assert upgraded.post(f"/calls/{call['id']}/answer", faces=[6])[0]["text"].endswith("it needed 4 or more.")
    (request,) = upgraded.get("/requests")
    course = upgraded.post(f"/requests/{request['id']}/approve")
    assert (course["skill"], course["teacher"], course["price"]) == ("Tracking", "Old Marrec", 1_000)


def test_the_referee_is_given_the_starting_rolls(upgraded):
    saved_rolls = upgraded.get("/export")["saved_rolls"]
    assert [row["name"] for row in saved_rolls] == ["Wandering monsters", "Surprise", "Reaction"]


def test_every_thief_class_rises_at_the_campaign_s_own_levels(upgraded):
    for calling in ("Thief", SECOND_THIEF):
        thieves = [upgraded.add(f"{calling} {level}", calling, level=level) for level in (3, 4, 7)]
        assert [upgraded.rank(thief, "Hide") for thief in thieves] == ["skilled", "expert", "master"]
    course = upgraded.enrol(thieves[0], "Hide")
    assert (course["days_needed"], course["price"]) == (84, 2_500)


def test_the_released_party_has_the_ranks_and_the_odds_that_it_had(upgraded):
    tam = next(sheet for sheet in upgraded.get("/characters") if sheet["name"] == "Tam Quill")
    assert (tam["skills"]["Climb"], tam["skills"]["Performance"], tam["usual_chances"]) == ("expert", "skilled", {})
    assert upgraded.post("/odds", character=tam["id"], skill="Climb", chance="50%")["success"] == "3/4"


def test_the_released_log_can_be_searched(upgraded):
    entries = upgraded.get("/log", limit=1_000)["items"]
    of_tam = [entry for entry in entries if "Tam Quill" in entry["text"]]
    found = upgraded.get("/log", q="TAM QUILL", limit=1_000)["items"]
    assert found == of_tam
    assert {"roll", "character"} <= {entry["kind"] for entry in found}


def test_the_released_links_sign_in_and_a_renamed_seat_s_account_has_caught_up(released_site):
    assert "<h1>Referee</h1>" in released_site.signed_in(f"/join/{TOKEN}").get("/account").text
    assert "<h1>Corvin’s player</h1>" in released_site.signed_in(f"/join/{LINK}").get("/account").text
