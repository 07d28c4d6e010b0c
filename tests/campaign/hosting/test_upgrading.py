"""Each release's database and export open whole, on whichever database the suite runs on."""

import json
from contextlib import ExitStack
from functools import cache

import pytest

from campaign.calendars.shape import CALENDAR_JSON
from campaign.ids import digest
from skills.models.stored import REQUEST_JSON
from skills.upgrades.second_release import CALL_COLUMNS
from tests.campaign.hosting.sites import copy_to_postgres, execute
from tests.client import Api
from tests.releases import FIRST, FIXTURES, RELEASES, SECOND, THIRD
from tests.server import Server, submit

pytestmark = pytest.mark.slow

# The referee's token in each database. In the first, it is also the secret of the one link.
TOKEN = "released-fixture"
# The secret of the link to Corvin's player's seat. The first release's seat is given it here.
LINK = "released-player"
PASSWORD = "the released fixture"
# The first release's fixtures are given these before they are opened, so that there are more than defaults to carry.
SETTINGS = {
    "month_days": 28,
    "skilled_price": 1_000,
    "expert_price": 2_500,
    "master_price": 9_000,
    "thief_expert_level": 4,
    "thief_master_level": 7,
}
SECOND_THIEF = "Magic-User"


def of(*releases):
    return pytest.mark.parametrize("release", releases, ids=lambda release: release.version)


def released_export(release):
    file = release.export()
    if release == FIRST:
        file["campaign"]["settings"] = SETTINGS
        next(each for each in file["classes"] if each["name"] == SECOND_THIEF)["thief"] = True
    return file


def put_database(release, file):
    release.put_database(file)
    if release == FIRST:
        execute(file, "UPDATE campaign_campaign SET settings = ?", json.dumps(SETTINGS))
        execute(file, "UPDATE skills_characterclass SET thief = 1 WHERE name = ?", SECOND_THIEF)
        execute(file, "UPDATE campaign_member SET link_digest = ? WHERE id = 5", digest(LINK))
        execute(file, "UPDATE campaign_user SET name = 'A former name' WHERE id = 5")
    return file


@pytest.fixture(scope="module")
def site_of(tmp_path_factory, new_database):
    """Gives the server on a release's database, which starts when it is first asked for."""
    with ExitStack() as servers:

        @cache
        def start(release):
            server = servers.enter_context(Server(tmp_path_factory.mktemp("released"), **new_database()))
            file = put_database(release, server.data / "journeyman.sqlite3")
            if "DATABASE_URL" in server.env:
                copy_to_postgres(file, server)
            server.start()
            server.api = Api(server.http, TOKEN)
            server.table = server.api.at(server.api.get("/campaigns")[0]["id"])
            return server

        yield start


@pytest.fixture
def released_site(site_of, release):
    return site_of(release)


@pytest.fixture(params=["export", "database"])
def upgraded(request, released_site, release):
    if request.param == "database":
        return released_site.table
    api = released_site.api
    return api.at(api.upload("/campaigns/import", json.dumps(released_export(release)))["id"])


def in_columns(request):
    """A saved check or a call, as the first two releases spelt it out."""
    (attempt,) = request.attempts
    opponents = {name: value for name, value in REQUEST_JSON.write(request).items() if name in ("version", "opponents")}
    entrant = vars(attempt.entrant) | {"ability": attempt.entrant.ability or "", "opposition": opponents}
    return {name: value for name, value in (vars(request) | vars(attempt) | entrant).items() if name in CALL_COLUMNS}


def take_out_corrections(exported, released):
    """Leaves out what the upgrade adds to the rules, which `tests/skills/test_corrected_rules.py` tests."""
    assert exported["journal"].pop()["says"][0].startswith("The upgrade to 3.0")
    for name in released.keys() & {"skills", "tables", "classes", "saved_rolls"}:
        del exported[name][len(released[name]) :]
    old_skills = {skill["id"] for skill in released["skills"]}
    for background in exported["backgrounds"]:
        background["skills"] = [skill for skill in background["skills"] if skill in old_skills]
    for check in released["saved_checks"]:
        if (check["name"], check["chance"]) == ("Listen", "1-in-6"):
            check["chance"] = ""
        if check["skill"] == "Search":
            check["skill"] = "Find Secret Doors"
    if "system" in released["campaign"]:
        cut_back(exported["campaign"]["system"], released["campaign"]["system"])
    for record, released_record in zip(exported["rules_changes"], released.get("rules_changes", ()), strict=True):
        for side in ("before", "after"):
            cut_back(record[side], released_record[side])
            for name in ("skills", "tables", "classes", "backgrounds", "saved_checks"):
                assert len(record[side].pop(name)) >= len(released_record[side].pop(name))


def cut_back(rules, released):
    """Leaves a system with what it had at its release."""
    for field in rules.keys() - released.keys():
        del rules[field]
    rules["version"] = 1
    for row in rules["points"]:
        row.pop("ability", None)
    rules["notes"] = [note for note in rules["notes"] if note in released["notes"]]
    if not released["difficulties"]:
        rules["difficulties"] = {}


@of(THIRD)
def test_every_record_of_the_third_release_is_kept(upgraded, release):
    assert holds(upgraded.get("/export"), release.export())


@of(THIRD)
def test_levels_experience_and_the_expedition_stand_as_they_did(upgraded):
    sheets = {sheet["name"]: sheet for sheet in upgraded.get("/characters")}
    assert (sheets["Nim"]["levels"], sheets["Nim"]["xp"]) == ({"Fighter": 2, "Thief": 4}, 4_660)
    assert (sheets["Oda"]["level"], sheets["Oda"]["xp"], sheets["Oda"]["status"]) == (2, 3_000, "working")
    expedition = upgraded.get("/expedition")
    assert (expedition["place"], expedition["turn"]) == ("Dungeon", 2)
    assert [timer["turns_left"] for timer in expedition["timers"]] == [4, 7]


@of(THIRD)
def test_the_second_version_of_the_rules_file_is_read_whole(released_site):
    file = json.loads((FIXTURES / "rules-v2.json").read_bytes())
    rules = released_site.api.start("pips").send("PUT", "/rules", json=file).json()
    for name, value in file.items():
        if isinstance(value, list):
            assert all(any(holds(row, released) for row in rules[name]) for released in value), name
        else:
            assert holds(rules[name], value), name


@of(FIRST, SECOND)
def test_every_record_is_kept(upgraded, release):
    released = released_export(release)
    exported = upgraded.get("/export")
    for file in (released, exported):
        file["campaign"]["calendar"] = CALENDAR_JSON.read(file["campaign"]["calendar"])
    if release == FIRST:
        # The named rule set and its settings became a system. An entry's data is rewritten as it is imported.
        del released["campaign"]["rules"], released["campaign"]["settings"]
        for entry in released["journal"]:
            entry.pop("waiting", None)
            entry.pop("data", None)
    for row in (*released["skills"], *released["saved_checks"]):
        if row["name"] in ("Hear Noise", "Listen", "Search"):
            row["visibility"] = "blind"
    for row in (*exported["saved_checks"], *exported["called_checks"]):
        row |= in_columns(REQUEST_JSON.read(row["request"]))
    take_out_corrections(exported, released)
    assert exported["campaign"].items() >= released["campaign"].items()
    for name in released.keys() - {"format", "version", "campaign"}:
        for row, released_row in zip(exported[name], released[name], strict=True):
            assert row.items() >= released_row.items(), name


@of(SECOND)
def test_the_party_stands_as_it_did_under_its_own_rules_and_calendar(upgraded):
    assert upgraded.get()["date"]["text"] == "11 Reaping 400 SR"
    sheets = {sheet["name"]: sheet for sheet in upgraded.get("/characters")}
    assert {name: (sheet["status"], sheet["gold"]) for name, sheet in sheets.items()} == {
        "Tam Quill": ("free", 5_975),
        "Isaude": ("training", 9_400),
        "Corvin": ("free", 7_025),
        "Dunna": ("free", 220),
        "Old Brann": ("retired", 10),
        "The Pale Heron": ("free", 8_000),
    }
    assert (
        sheets["Isaude"]["usual_chances"].items()
        >= {"Open Doors": "3-in-6", "Swimming": "4-in-6", "Tracking": "40%"}.items()
    )
    courses = upgraded.get("/courses") + upgraded.get("/projects")
    assert [(each["state"], each["start_day"], each["end_day"]) for each in courses] == [
        ("running", 0, 130),
        ("cancelled", None, 10),
        ("abandoned", 8, 10),
        ("booked", 200, 230),
        ("finished", 0, 30),
        ("finished", 0, 5),
        ("booked", 130, 139),
    ]


def holds(value, released):
    """Whether the two are the same, but for fields that the release did not have."""
    if isinstance(released, dict):
        return all(name in value and holds(value[name], each) for name, each in released.items())
    if isinstance(released, list):
        return len(value) == len(released) and all(map(holds, value, released))
    return value == released


@of(SECOND)
def test_the_released_rules_file_starts_another_campaign_on_the_same_rules(released_site):
    file = json.loads((FIXTURES / "rules-v1.json").read_bytes())
    rules = released_site.api.start("pips").send("PUT", "/rules", json=file).json()
    assert holds(rules, file | {"version": 2})
    assert (rules["fallback"], rules["certain"]) == ("", [])
    assert not any(skill["fallback"] or skill["resisted_by"] or skill["also"] for skill in rules["skills"])


@of(SECOND)
def test_what_no_export_holds_is_kept_in_the_database(released_site):
    browser = released_site.client()
    assert submit(browser, "/sign-in", name="Referee", password=PASSWORD).status_code == 302
    # The webhook is stopped, so that the server sends these nowhere.
    assert "posts are waiting" in browser.get(released_site.table.url + "settings/").text
    (repeated,) = released_site.table.post("/rolls/repeat")
    assert repeated["skill"] == "Swimming"


@of(*RELEASES)
def test_what_was_waiting_can_be_answered(upgraded):
    (call,) = upgraded.get("/calls")
    assert upgraded.post(f"/calls/{call['id']}/answer", faces=[6])[0]["text"].endswith("it needed 4 or more.")
    (request,) = upgraded.get("/requests")
    course = upgraded.post(f"/requests/{request['id']}/approve")
    assert (course["skill"], course["teacher"], course["price"]) == ("Tracking", "Old Marrec", 1_000)


@of(FIRST)
def test_the_referee_is_given_the_starting_rolls(upgraded):
    saved_rolls = upgraded.get("/export")["saved_rolls"]
    assert [row["name"] for row in saved_rolls] == ["Wandering monsters", "Surprise", "Reaction", "Morale"]


@of(FIRST)
def test_every_thief_class_rises_at_the_campaign_s_own_levels(upgraded):
    for calling in ("Thief", SECOND_THIEF):
        thieves = [upgraded.add(f"{calling} {level}", calling, level=level) for level in (3, 4, 7)]
        assert [upgraded.rank(thief, "Hide") for thief in thieves] == ["skilled", "expert", "master"]
    course = upgraded.enrol(thieves[0], "Hide")
    assert (course["days_needed"], course["price"]) == (84, 2_500)


@of(FIRST)
def test_the_released_party_has_the_ranks_and_the_odds_that_it_had(upgraded):
    tam = next(sheet for sheet in upgraded.get("/characters") if sheet["name"] == "Tam Quill")
    assert (tam["skills"]["Climb"], tam["skills"]["Performance"]) == ("expert", "skilled")
    # It is what Listen's 1-in-6 came to with an expert's bonus.
    assert tam["usual_chances"] == {"Hear Noise": "3-in-6"}
    assert upgraded.post("/odds", character=tam["id"], skill="Climb", chance="50%")["success"] == "3/4"


@of(*RELEASES)
def test_the_released_log_can_be_searched(upgraded):
    entries = upgraded.get("/log", limit=1_000)["items"]
    of_tam = [entry for entry in entries if "Tam Quill" in entry["text"]]
    found = upgraded.get("/log", q="TAM QUILL", limit=1_000)["items"]
    assert found == of_tam
    assert {"roll", "character"} <= {entry["kind"] for entry in found}


@of(FIRST)
def test_the_released_referee_s_link_signs_in(released_site):
    assert "<h1>Referee</h1>" in released_site.signed_in(f"/join/{TOKEN}").get("/account").text


@of(*RELEASES)
def test_a_player_s_link_signs_in_to_an_account_with_the_seat_s_name(released_site):
    assert "<h1>Corvin’s player</h1>" in released_site.signed_in(f"/join/{LINK}").get("/account").text
