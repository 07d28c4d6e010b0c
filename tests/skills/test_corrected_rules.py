"""An upgrade gives a campaign its preset's and its book's new values, wherever the referee has not changed them.

The two fixtures were written by 2.0's own code: a site, and the export of each of its campaigns. One untouched campaign
is named for each preset and book. The others are described by the tests that use them.
"""

import json
import lzma
from copy import deepcopy
from functools import cache

import pytest

from campaign import limits
from skills.rules import MOST_TABLE_ROWS
from tests.campaign.hosting.sites import copy_to_postgres
from tests.client import Api
from tests.releases import FIXTURES
from tests.server import Server

PRESETS = ("middle-road", "simple-2d6", "by-the-book", "pips", "d6-target", "2d6-levels", "roll-under")
BOOKS = ("", "bx", "swords-wizardry", "basic-fantasy")
NOTICE = "The upgrade to 3.0"


@cache
def exports():
    return json.loads(lzma.decompress((FIXTURES / "presets-v2.json.xz").read_bytes()))


def export_of(name):
    return deepcopy(exports()[name])


def imported(api, file):
    return api.at(api.upload("/campaigns/import", json.dumps(file))["id"])


def named(rows, name):
    return next(row for row in rows if row["name"] == name)


def rules_of(table):
    """The rules file, without the order in which its rows happened to be made."""
    rules = table.get("/rules")
    for name in ("tables", "skills", "places"):
        rules[name].sort(key=lambda row: json.dumps(row, sort_keys=True))
    return rules


def notices(table):
    return [text for text in table.log() if text.startswith(NOTICE)]


@pytest.fixture(scope="module")
def upgraded_site(tmp_path_factory, new_database):
    with Server(tmp_path_factory.mktemp("presets"), **new_database()) as server:
        file = server.data / "journeyman.sqlite3"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(lzma.decompress((FIXTURES / "presets-2.0.sqlite3.xz").read_bytes()))
        if "DATABASE_URL" in server.env:
            copy_to_postgres(file, server)
        server.start()
        api = Api(server.http, "released-fixture")
        yield {campaign["name"]: api.at(campaign["id"]) for campaign in api.get("/campaigns")}


@pytest.fixture(params=["export", pytest.param("database", marks=pytest.mark.slow)])
def upgraded(request, owner):
    """Gives one of 2.0's campaigns by name, as it is after the upgrade."""
    if request.param == "database":
        return request.getfixturevalue("upgraded_site").get
    return lambda name: imported(owner, export_of(name))


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("preset", PRESETS)
def test_an_untouched_campaign_has_the_rules_of_a_new_one(owner, upgraded, preset, book):
    table = upgraded(f"{preset} {book}".strip())
    assert rules_of(table) == rules_of(owner.start(preset, book=book))
    assert len(notices(table)) == 1


def test_undoing_a_book_that_was_added_before_leaves_the_corrected_preset(owner, upgraded):
    table = upgraded("book added")
    table.post("/undo")
    assert rules_of(table) == rules_of(owner.start("2d6-levels"))
    table.post("/redo")
    assert rules_of(table) == rules_of(owner.start("2d6-levels", book="basic-fantasy"))


def test_redoing_a_book_that_was_undone_before_brings_the_corrected_book(owner, upgraded):
    table = upgraded("book undone")
    table.post("/redo")
    assert rules_of(table) == rules_of(owner.start("middle-road", book="swords-wizardry"))


def test_an_undo_spares_a_skill_that_the_referee_made_under_one_of_the_new_names(upgraded):
    """The referee took up B/X, and then made a Watchfulness of their own."""
    table = upgraded("own watch")
    assert named(rules_of(table)["skills"], "Hide")["resisted_by"] == "Watchfulness"
    table.post("/undo")
    assert named(rules_of(table)["skills"], "Watchfulness")["ability"] == "con"


def test_thief_skills_that_a_switch_left_behind_can_be_bought_until_it_is_undone(owner, upgraded):
    """The referee switched from the Middle Road to Target on a d6."""
    table = upgraded("switched")
    assert [skill["name"] for skill in rules_of(table)["skills"] if skill["thievery"]] == []
    table.post("/undo")
    assert rules_of(table) == rules_of(owner.start("middle-road"))


def test_renamed_skills_and_classes_get_their_corrections_and_the_referees_own_keep_their_names(upgraded):
    """Hear Noise became Listen, Pick Locks became Lockcraft and Thief became Rogue. Two skills were added."""
    rules = rules_of(upgraded("renamed"))
    skills = {skill["name"]: skill for skill in rules["skills"]}
    assert not skills.keys() & {"Hear Noise", "Pick Locks", "Jewellery"}
    assert skills["Move Silently"]["resisted_by"] == "Listen"
    assert (skills["Listen"]["also"], skills["Listen"]["visibility"]) == (["Hear Noise", "Hear Sounds"], "blind")
    assert (skills["Lockcraft"]["also"], skills["Lockcraft"]["fallback"]) == (["Pick Locks", "Open Locks"], "5%")
    assert "Traps" not in skills["Find and Remove Traps"]["also"]
    assert skills["jewellery"]["ability"] == "int"
    assert named(rules["backgrounds"], "Jeweller")["skills"] == ["Appraisal", "jewellery"]
    assert {("Read Languages", "Rogue"), ("Lockcraft", "Monk")} <= {
        (row["skill"], row["for"]) for row in rules["tables"]
    }
    assert named(rules["saved_checks"], "Listen").items() >= {"skill": "Listen", "chance": ""}.items()


def test_a_past_total_stays_and_a_waiting_contest_is_played_as_it_was_called(upgraded):
    """Wren rolled a bare total under Simple Skills, and was called to meet a guard who had thrown 2d6."""
    table = upgraded("called")
    rolled = [entry for entry in exports()["called"]["journal"] if entry["kind"] == "roll"]
    assert [entry for entry in table.get("/export")["journal"] if entry["kind"] == "roll"] == rolled
    (call,) = table.get("/calls")
    assert table.post(f"/calls/{call['id']}/answer", faces=[6, 6])[0]["outcome"] == "success"


def test_the_notice_is_for_referees_and_is_written_once(owner):
    table = imported(owner, export_of("middle-road bx"))
    file = table.get("/export")
    (notice,) = [entry for entry in file["journal"] if NOTICE in str(entry.get("says"))]
    assert notice["audience"] == "referees"
    assert "Jewellery" in notice["says"][0]
    assert len(notices(imported(owner, file))) == 1


def test_rules_that_are_all_the_referees_own_get_only_what_expeditions_need(owner):
    file = export_of("by-the-book")
    file["campaign"]["system"]["preset"] = ""
    file |= {"skills": [], "saved_checks": [], "classes": []}
    named(file["saved_rolls"], "Reaction")["results"] = "2-12: Shrugs"
    table = imported(owner, file)
    rules = rules_of(table)
    assert (rules["fallback"], rules["skills"], named(rules["referee_rolls"], "Reaction")["modifiers"]) == ("", [], {})
    assert notices(table) == [
        f"{NOTICE} brings these to the rules: a roll for morale; places and lights for expeditions."
    ]


def test_what_the_referee_changed_stays(owner):
    file = export_of("middle-road")
    file["campaign"]["system"]["difficulties"] = {"tough": 7}
    named(file["saved_checks"], "Listen")["chance"] = "2-in-6"
    named(file["backgrounds"], "Jeweller")["skills"] = []
    file["skills"].append({"id": "search", "name": "Search"})
    rules = rules_of(imported(owner, file))
    assert (rules["difficulties"], rules["fallback"]) == ({"tough": 7}, "")
    assert not any("four difficulties" in note["text"] for note in rules["notes"])
    assert named(rules["saved_checks"], "Listen")["chance"] == "2-in-6"
    assert named(rules["saved_checks"], "Search")["skill"] == "Search"
    assert named(rules["backgrounds"], "Jeweller")["skills"] == []
    assert named(rules["backgrounds"], "Mason")["skills"] == ["Masonry", "Stonework"]


def test_no_skill_falls_back_on_a_difficulty_that_the_referee_removed(owner):
    file = export_of("2d6-levels bx")
    del file["campaign"]["system"]["difficulties"]["hard"]
    rules = rules_of(imported(owner, file))
    assert (rules["fallback"], {skill["fallback"] for skill in rules["skills"]}) == ("tricky", {""})


def test_a_thief_skill_that_the_referee_marked_under_a_points_preset_stays_one(owner):
    file = export_of("d6-target")
    named(file["skills"], "Climb")["thievery"] = True
    assert named(rules_of(imported(owner, file))["skills"], "Climb")["thievery"]


def test_a_book_whose_thief_was_removed_brings_no_assassin_or_monk(owner):
    file = export_of("pips swords-wizardry")
    file["tables"] = [row for row in file["tables"] if row["who"] != "Thief"]
    rows = {(row["skill"], row["for"]) for row in rules_of(imported(owner, file))["tables"]}
    assert ("Hear Noise", "") in rows
    assert not {who for _, who in rows} & {"Thief", "Assassin", "Monk"}


def test_a_skill_that_was_typed_and_never_kept_becomes_the_presets(owner):
    file = export_of("middle-road")
    file["skills"].append({"id": "typed", "name": "Watchfulness", "listed": False, "kept": False})
    skill = named(imported(owner, file).get("/export")["skills"], "Watchfulness")
    assert skill.items() >= {"id": "typed", "ability": "wis", "listed": True, "kept": True}.items()


def test_no_skill_is_resisted_by_one_whose_name_is_a_secret(owner):
    file = export_of("middle-road")
    named(file["skills"], "Hear Noise").update(name="Wolf Ears", listed=False)
    assert named(rules_of(imported(owner, file))["skills"], "Move Silently")["resisted_by"] == ""


def test_a_campaign_at_its_limits_gets_what_fits(owner):
    file = export_of("middle-road swords-wizardry")
    file["skills"] += [{"id": f"s{n}", "name": f"Skill {n}"} for n in range(limits.SKILLS - len(file["skills"]))]
    row = file["tables"][0]
    file["tables"] += [row | {"id": f"t{n}", "who": f"Guild {n}"} for n in range(MOST_TABLE_ROWS - len(file["tables"]))]
    rules = rules_of(imported(owner, file))
    assert (len(rules["skills"]), len(rules["tables"]), rules["fallback"]) == (limits.SKILLS, MOST_TABLE_ROWS, "fair")
    assert named(rules["skills"], "Hide")["resisted_by"] == ""


def test_places_are_built_on_the_referees_own_monsters_lost_and_forage(owner):
    file = export_of("middle-road bx")
    named(file["saved_rolls"], "Wandering monsters")["roll"] = "2-in-6"
    named(file["saved_checks"], "Lost").update(skill="Navigation", chance="25%")
    named(file["saved_checks"], "Forage").update(chance="3-in-6", visibility="private")
    places = rules_of(imported(owner, file))["places"]
    lost, forage, _ = named(places, "Swamp")["rolls"]
    assert named(places, "Dungeon")["rolls"][0].items() >= {"chance": "2-in-6", "every": 2}.items()
    assert (lost["skill"], lost["chance"]) == ("Navigation", "25%")
    assert (forage["chance"], forage["visibility"]) == ("3-in-6", "private")
    assert all(place["house"] for place in places)


def test_a_wandering_check_that_became_a_list_is_what_the_dungeon_rolls(owner):
    file = export_of("middle-road")
    named(file["saved_rolls"], "Wandering monsters").update(roll="d6", results="1-6 The torch gutters")
    table = imported(owner, file)
    table.put("/expedition", place="Dungeon")
    assert [roll["result"] for roll in table.post("/expedition/advance", steps=2)["rolls"]] == ["The torch gutters"]
