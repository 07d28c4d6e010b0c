import pytest

from campaign.models import Receipt
from skills.models import Skill
from skills.services.checks import resolving
from skills.services.setup import catalogue


def test_a_roll_keeps_its_parts_when_the_sheet_changes(cast):
    roll = cast.ann.roll(cast.wren, "hide", "7+", faces=[5], note="behind the arras")
    cast.referee.patch(f"/characters/{cast.wren}", level=9, abilities={"dex": 3})
    assert cast.ben.get(f"/rolls/{roll['id']}") == roll
    assert (roll["skill"], roll["outcome"], roll["marks"]) == ("Hide", "success", ["real dice"])


def test_rolling_an_unlisted_skill_adds_nothing_to_the_list(cast):
    before = cast.referee.get("/skills")
    assert cast.ann.roll(cast.wren, "Juggling", faces=[5])["outcome"] == "success"
    assert cast.referee.get("/skills") == before


@pytest.mark.parametrize(
    ("fields", "http_status"),
    [
        ({"faces": [9]}, 422),
        ({"faces": [1, 2]}, 422),
        ({"chance": "5+", "hazard": True}, 422),
        ({"modifier": 101}, 422),
        ({"ability": "luck"}, 422),
        ({"visibility": "secret"}, 403),
        ({"visibility": "blind", "faces": [8]}, 403),
        ({"opponent": {"name": "Goblin", "faces": [1]}}, 403),
        ({"chanse": "5+"}, 422),
    ],
)
def test_a_bad_roll_is_refused_and_nothing_is_rolled(cast, fields, http_status):
    cast.ann.refused("/rolls", character=cast.wren, skill="Hide", http_status=http_status, **fields)
    assert cast.referee.log(kind="roll") == []


def test_one_sneak_stands_against_each_watcher_and_is_amended_and_voided_as_one(cast):
    guards = [{"name": f"Guard {face}", "faces": [face]} for face in (2, 5, 6)]
    sneak = {"character": cast.wren, "skill": "Hide", "faces": [3]}
    made = cast.referee.post("/rolls/group", checks=[sneak], opponents=guards)
    assert [roll["outcome"] for roll in made] == ["success", "tie", "failure"]
    cast.referee.patch(f"/rolls/{made[0]['id']}", modifier=1)
    assert [cast.ann.get(f"/rolls/{roll['id']}")["outcome"] for roll in made] == ["success", "success", "tie"]
    cast.referee.post(f"/rolls/{made[1]['id']}/void")
    assert all(cast.ann.get(f"/rolls/{roll['id']}")["void"] for roll in made)


def test_a_correction_keeps_the_dice_and_is_the_referee_s_alone(cast):
    roll = f"/rolls/{cast.ann.roll(cast.wren, 'Lore', '30%', faces=[40])['id']}"
    for action in ("void", "reveal", "reroll"):
        cast.ann.refused(f"{roll}/{action}", http_status=403)
    cast.referee.refused(roll, "PATCH", chance="2-in-6")
    amended = cast.referee.patch(roll, chance="40%")
    assert (amended["faces"], amended["outcome"]) == ([40], "success")
    assert "chance from 30% to 40%" in cast.ben.log()[0]
    assert cast.referee.post(f"{roll}/overrule", outcome="failure")["marks"] == ["real dice", "overruled"]


def test_a_tie_is_rolled_again_only_once(cast):
    tie = cast.referee.roll(cast.odile, "Lore", faces=[3], opponent={"name": "Sage", "faces": [3]})["id"]
    assert "Sage’s d6" in cast.referee.post(f"/rolls/{tie}/reroll")["text"]
    cast.referee.refused(f"/rolls/{tie}/reroll")


def test_a_call_is_answered_once_as_it_was_called_and_the_referee_rolls_the_rest(cast):
    checks = [{"character": each, "skill": "Swimming", "chance": "4+"} for each in (cast.wren, cast.odile)]
    first, second = cast.referee.post("/calls", checks=checks)
    assert [ask["id"] for ask in cast.ann.get("/calls")] == [first["id"]]
    cast.ann.refused(f"/calls/{second['id']}/answer", http_status=403)
    cast.ann.refused(f"/calls/{first['id']}/answer", modifier=3)
    assert cast.ann.post(f"/calls/{first['id']}/answer", faces=[3])[0]["outcome"] == "failure"
    cast.ann.refused(f"/calls/{first['id']}/answer")
    cast.ann.refused("/rolls/repeat", http_status=403)
    assert [roll["character"] for roll in cast.referee.post(f"/calls/groups/{first['group']}/roll")] == [cast.odile]
    assert cast.ben.get("/calls") == []


def test_the_last_check_is_repeated_for_another_as_secretly_as_before(cast):
    cast.referee.roll(cast.wren, "Search", "1-in-6", visibility="secret")
    (again,) = cast.referee.post("/rolls/repeat", characters=[cast.odile])
    assert (again["character"], again["skill"], again["visibility"]) == (cast.odile, "Search", "secret")


def test_a_repeat_gets_its_first_reply_though_an_upgrade_has_since_added_a_field(cast):
    body = {"character": cast.wren, "skill": "Hide"}
    older = cast.ann.send("POST", "/rolls", key="k", json=body).json()
    del older["marks"]
    Receipt.objects.update(reply=older)
    assert cast.ann.send("POST", "/rolls", key="k", json=body).json() == older


def test_a_repeated_key_acts_once_and_serves_no_other_request(cast):
    body = {"character": cast.wren, "skill": "Hide", "chance": "d100"}
    first, second = (cast.ann.send("POST", "/rolls", key="k", json=body).json() for _ in range(2))
    assert first == second and len(cast.ann.log(kind="roll")) == 1
    assert cast.ann.send("POST", "/rolls", key="k", json=body | {"skill": "Climb"}).status_code == 422


def test_only_players_have_a_rate_limit(cast, monkeypatch):
    monkeypatch.setattr(resolving, "PLAYER_ROLLS_A_MINUTE", 3)
    body = {"character": cast.wren, "skill": "Hide"}
    assert [cast.ann.send("POST", "/rolls", json=body).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert {cast.referee.send("POST", "/rolls", json=body).status_code for _ in range(4)} == {200}


def test_the_log_pages_back_to_the_start_and_filters(cast):
    made = [cast.referee.roll(who, skill)["id"] for who in (cast.wren, cast.odile) for skill in ("Hide", "Lore") * 2]
    seen, before = [], ""
    while before is not None:
        page = cast.ann.get("/log", kind="roll", limit=3, before=before)
        seen, before = seen + [item["id"] for item in page["items"]], page["older"]
    assert (seen, page["count"]) == (made[::-1], 8)
    assert [item["id"] for item in cast.ann.get("/log", character=cast.wren, skill="LORE")["items"]] == made[3:0:-2]


def test_a_called_group_meets_one_throw_of_each_opponent(cast):
    checks = [{"character": each, "skill": "Hide"} for each in (cast.wren, cast.odile)]
    calls = cast.referee.post("/calls", checks=checks, opponents=[{"name": "Guard"}] * 12)
    first, second = (
        [roll["opponent_faces"] for roll in cast.referee.post(f"/calls/{call['id']}/answer")] for call in calls
    )
    assert first == second


def test_calls_requests_and_repeats_follow_a_renamed_skill(cast):
    cast.ann.roll(cast.wren, "Hide")
    cast.ann.post("/requests", character=cast.wren, skill="Hide", teacher={"name": "Hesk", "rank": "master"})
    (call,) = cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide"}])
    catalogue.save(
        member=cast.referee.member, model=Skill, id=Skill.objects.get(name="Hide").uid, changes={"name": "Lurk"}
    )
    for path in ("/rolls/repeat", f"/calls/{call['id']}/answer"):
        (roll,) = cast.ann.post(path)
        assert roll["skill"] == "Lurk" and "The d8" in roll["text"]
    course = cast.referee.post(f"/requests/{cast.ann.get('/requests')[0]['id']}/approve")
    assert (course["skill"], course["days_needed"]) == ("Lurk", 90)


def test_a_skill_s_mark_holds_unless_a_referee_asks_for_public(cast):
    asked = [(seat, given) for seat in (cast.ann, cast.referee) for given in ({}, {"visibility": "public"})]
    seen = [seat.roll(cast.wren, "Hear Noise", "1-in-6", **given)["visibility"] for seat, given in asked]
    assert seen == ["blind", "blind", "blind", "public"]
