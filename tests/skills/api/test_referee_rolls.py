import json

import pytest

from skills.models import Post, SavedRoll
from tests.forms import values_of

REACTION = {"name": "Reaction", "roll": "2d6", "results": {"2": "Hostile", "9": "*Calm*"}, "faces": [5, 5]}
LIST = "settings/lists/referee-rolls/"


def test_the_reply_says_whether_a_chance_happens_or_what_the_list_gives(table):
    def summary(reply):
        return [reply[name] for name in ("kind", "character", "outcome", "happens", "result", "visibility")]

    chance = table.post("/referee-rolls", name="Ambush", roll="1-in-6", faces=[2])
    assert summary(chance) == ["referee-roll", None, None, False, None, "secret"]
    assert table.patch(f"/rolls/{chance['id']}", modifier=1)["happens"] is True
    assert summary(table.post("/referee-rolls", **REACTION)) == ["referee-roll", None, None, None, "*Calm*", "secret"]
    assert [each["name"] for each in table.post("/rolls/repeat")] == ["Reaction"]


@pytest.mark.parametrize("visibility", ["public", "secret"])
def test_a_public_or_revealed_roll_shows_its_result_and_never_the_rest_of_its_list(cast, visibility):
    cast.referee.form("settings/discord", url="https://discord.com/api/webhooks/12/canary")
    made = cast.referee.post("/referee-rolls", **REACTION, visibility=visibility)["id"]
    if visibility == "secret":
        assert cast.ann.send("GET", f"/rolls/{made}").status_code == 404
        assert "Calm" not in cast.ann.page("rolls.csv") + str(list(Post.objects.values_list("text")))
        cast.referee.post(f"/rolls/{made}/reveal")
    posted = Post.objects.latest("pk").text
    replies = [json.dumps(cast.ann.get(path)) for path in ("/log", f"/rolls/{made}")]
    for seen in (posted, *replies, cast.ann.page(), cast.ann.page("log"), cast.ann.page("rolls.csv")):
        assert "Calm" in seen and "Hostile" not in seen
    assert r"\*Calm\*" in posted


def test_a_player_can_neither_make_one_nor_see_the_saved_list(cast):
    cast.ann.refused("/referee-rolls", http_status=403, **REACTION)
    assert [cast.ann.browser.get(cast.ann.url + path).status_code for path in ("referee-roll", LIST)] == [403, 403]
    assert "Wandering monsters" not in cast.ann.page() + cast.ann.page("rules")


def test_a_roll_sent_twice_is_made_once(table):
    first, second = (table.send("POST", "/referee-rolls", key="once", json=REACTION).json() for _ in range(2))
    values = values_of(table.page("referee-roll")) | {"name": "Morale", "roll": "2d6", "results": "2 Holds"}
    assert [table.form("referee-roll", **values).status_code for _ in range(2)] == [302, 302]
    morale, reaction = table.get("/log", kind="roll")["items"]
    assert first == second == reaction
    assert (morale["result"], morale["visibility"]) == ("Holds", "secret")


@pytest.mark.parametrize("path", ["referee-roll", f"{LIST}new"])
@pytest.mark.parametrize(("field", "typed"), [("roll", "often"), ("results", "Holds")])
def test_a_refusal_stands_beside_its_field(table, path, field, typed):
    reply = table.form(path, **{"name": "Omens", "roll": "2d6", "visibility": "secret", field: typed})
    assert reply.status_code == 422 and f'id="field-{field}_error"' in reply.text


def test_the_referee_edits_a_saved_roll_under_settings(table):
    assert "2d6 · adds CHA · its own modifiers · 5 results · secret" in table.page(LIST)
    path = f"{LIST}{SavedRoll.objects.get(name='Reaction').uid}/edit"
    table.form(
        path, **values_of(table.page(path)) | {"results": "2-6 No\r\n7 Yes", "ability": "", "visibility": "public"}
    )
    assert "2d6 · 2 results · public" in table.page(LIST)


def test_its_correction_dialog_offers_a_modifier_and_no_ruling(table):
    made = table.post("/referee-rolls", **REACTION)["id"]
    page = table.page(f"rolls/{made}/")
    assert "Reveal" in page and "Rule a" not in page and "chance" not in values_of(page)
    table.form(f"rolls/{made}/", **values_of(page) | {"modifier": "-2"})
    assert table.get(f"/rolls/{made}")["result"] == "Hostile"


@pytest.fixture
def exported(table):
    rival = table.add("Vesper", hidden=True, abilities={"cha": 18})
    made = table.post("/referee-rolls", **REACTION, character=rival, ability="cha")["id"]
    table.post(f"/rolls/{made}/reveal")
    return table.send("GET", "/export").content


def test_saved_and_logged_rolls_survive_an_export(table, owner, exported):
    copy = owner.at(owner.upload("/campaigns/import", exported)["id"])
    assert copy.send("GET", "/export").content == exported
    assert copy.log() == table.log() and len(json.loads(exported)["saved_rolls"]) == 4


DAMAGE = {
    "an unreadable saved roll": lambda file, entry: file["saved_rolls"][1].update(roll="often"),
    "the wrong kind": lambda file, entry: entry.update(kind="roll"),
    "a missing column": lambda file, entry: entry.pop("other"),
    "reversed results": lambda file, entry: entry["data"]["results"].reverse(),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_roll_in_a_file_is_refused(owner, exported, fault):
    file = json.loads(exported)
    DAMAGE[fault](file, next(entry for entry in file["journal"] if entry["kind"] == "referee-roll"))
    owner.refused("/campaigns/import", file=json.dumps(file))


def test_a_roll_s_own_modifiers_take_the_place_of_the_system_s(table):
    charming = REACTION | {"character": table.add("Yew", abilities={"cha": 16}), "ability": "cha"}
    assert table.post("/referee-rolls", **charming)["total"] == 12
    assert table.post("/referee-rolls", **charming, modifiers={"18": 2, "1": 0, "13": 1})["total"] == 11
    table.refused("/referee-rolls", **charming, modifiers={"high": 1})
    table.refused("/referee-rolls", **charming, modifiers={"3": 101})
