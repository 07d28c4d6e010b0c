"""Plants a secret of each kind, and looks for it in every reply that a player can get."""

import re

import pytest

from campaign.models import Member
from skills.models import Post
from skills.services.setup import webhooks
from tests.client import HESK
from tests.forms import refused_page
from tests.routes import addresses, routes

VOLATILE = re.compile(r'name="(csrfmiddlewaretoken|key)" value="\w+"')


def everything(player, **ids):
    """Every page, download and API reply, and what the player's socket would be told."""
    replies = {"revision": str(Member.objects.get(pk=player.member.pk).revision)}
    for route in routes():
        for address in addresses(route, campaign=player.member.campaign.uid, **ids):
            if address.startswith(("/c/", "/api/v1/campaigns")):
                reply = player.browser.get(address, headers={"Authorization": f"Bearer {player.token}"})
                replies[address] = f"{reply.status_code} {VOLATILE.sub('', reply.text)}"
    return replies


@pytest.fixture
def discord(cast):
    webhooks.connect(member=cast.referee.member, url="https://discord.com/api/webhooks/1/abc")
    Post.objects.all().delete()


def test_secret_acts_leave_a_player_no_trace_at_all(cast, discord):
    referee = cast.referee
    referee.patch(f"/characters/{cast.wren}", level=5)
    Post.objects.all().delete()
    before = everything(cast.ben, character=cast.odile)

    rival = referee.add("Canary", "Canary class", hidden=True, gold=9_000, skills={"Canary Lore": "master"})
    course = referee.enrol(rival, "Canary Song", teacher={"name": "Canary TeacherChoice", "rank": "master"})["id"]
    referee.post(f"/courses/{course}/abandon")
    referee.enrol(rival, "Climb", teacher={"character": cast.wren})
    referee.post(f"/characters/{rival}/gold", amount=5, reason="canary")
    referee.post("/absences", characters=[rival], status="away", until=9, reason="canary")
    referee.post("/undo")
    referee.patch(f"/characters/{rival}", level=5, name="Canary Two")
    referee.patch(f"/characters/{cast.wren}", notes="canary")
    secret = referee.roll(cast.odile, "Canary Sense", "50%", visibility="secret", note="canary")["id"]
    referee.patch(f"/rolls/{secret}", modifier=1, reason="canary")
    referee.post(f"/rolls/{secret}/void")
    referee.roll(rival, "Hide", opponent={"character": cast.odile, "skill": "Hear Noise"})
    referee.roll(cast.odile, "Hide", opponent={"character": rival, "skill": "Hear Noise"})
    referee.post("/calls", checks=[{"character": rival, "skill": "Hide"}])
    for visibility in ("private", "blind"):
        cast.ann.roll(cast.wren, "Canary Call", "50%", visibility=visibility, note="canary")
    referee.form("settings/lists/checks/new", name="Canary check", visibility="secret")

    assert everything(cast.ben, character=cast.odile) == before
    assert not Post.objects.exists()
    assert "canary" in referee.page().lower()
    assert "canary" not in referee.page(f"?as={cast.ben.member.uid}").lower()
    probed = everything(cast.ben, character=rival, course=course, roll=secret, entry=secret)
    unknown = everything(cast.ben, character="zzzz", course="zzzz", roll="zzzz", entry="zzzz")
    assert list(probed.values()) == list(unknown.values())


def test_half_secrets_give_away_nothing_of_their_secret_half(cast, discord):
    referee = cast.referee
    rival = referee.add("Canary", hidden=True, gold=9_000, skills={"Lore": "master"})
    course = referee.enrol(cast.odile, "Lore", teacher={"character": rival}, payer=rival)["id"]
    referee.post(f"/courses/{course}/pause", reason="canary")
    referee.post(f"/courses/{course}/resume")
    referee.post("/absences", characters=[rival], status="away", until=9, reason="canary")
    referee.form(f"characters/{cast.odile}/lesson", skill="Lore", teacher="Canary")
    veiled = referee.roll(cast.odile, "Hide", "7777+", hide_target=True)["id"]
    referee.patch(f"/rolls/{veiled}", chance="7778+")
    referee.roll(cast.odile, "Hide", hide_target=True, opponent={"name": "Canary foe", "modifier": 77})
    referee.roll(cast.odile, "Canary Sense", "d100 7777+", visibility="blind", note="canary")
    check = {"character": cast.odile, "skill": "Hear Noise"}
    referee.post("/calls", checks=[check | {"chance": "7777+"}], hide_target=True)
    for _ in range(2):
        (ask,) = referee.post(
            "/calls", checks=[check], opponents=[{"character": rival, "skill": "Hide"}], visibility="public"
        )
    (answer,) = cast.ben.post(f"/calls/{ask['id']}/answer", faces=[4])
    assert (answer["outcome"], answer["total"]) == (None, 5)
    referee.enrol(referee.add("Canary Two", hidden=True), payer=cast.wren)

    replies = everything(cast.ben, character=cast.odile, course=course, roll=veiled)
    replies["discord"] = str(list(Post.objects.values_list("text")))
    assert [address for address, text in replies.items() if re.search(rf"(?i)canary|\b777[78]\b|{rival}", text)] == []
    assert cast.ben.sheet(cast.odile)["course"]["teacher"] == "a teacher"
    assert cast.ben.get("/log", skill="Canary Sense")["count"] == 0


def test_a_private_contest_is_not_seen_by_the_opponent_s_player(cast):
    before = everything(cast.ben, character=cast.odile)
    victim = {"character": cast.odile, "skill": "Hear Noise"}
    roll = cast.ann.roll(cast.wren, "Pick Pockets", visibility="private", opponent=victim)
    cast.referee.patch(f"/rolls/{roll['id']}", modifier=1)
    assert everything(cast.ben, character=cast.odile) == before
    assert "Odile’s d" in cast.ann.get(f"/rolls/{roll['id']}")["text"]


def contest_with_hidden_target(cast, *foes):
    check = {"character": cast.odile, "skill": "Hide", "faces": [4]}
    opponents = [{"name": name, "faces": [2]} for name in foes]
    return cast.referee.post("/rolls/group", checks=[check], opponents=opponents, hide_target=True)


def test_nothing_done_to_a_hidden_opponent_reaches_a_player(cast):
    (contest,) = contest_with_hidden_target(cast, "Guard")
    before = everything(cast.ben, character=cast.odile, roll=contest["id"])
    assert cast.referee.patch(f"/rolls/{contest['id']}", opponent_modifier=2)["outcome"] == "tie"
    cast.referee.post(f"/rolls/{contest['id']}/reroll")
    assert everything(cast.ben, character=cast.odile, roll=contest["id"]) == before


def test_a_player_cannot_count_hidden_opponents(cast):
    contest_with_hidden_target(cast, "Guard")
    contest_with_hidden_target(cast, "Guard", "Dog", "Cook")
    assert cast.ben.log(kind="roll") == ["Odile, Hide: The d6 shows 4, against a hidden target."] * 2
    assert len(cast.referee.log(kind="roll")) == 4


@pytest.mark.http
@pytest.mark.parametrize("campaign", ["table", "simple"])
def test_the_starter_checks_for_listening_and_searching_are_blind(request, campaign):
    saved = {check["name"]: check["visibility"] for check in request.getfixturevalue(campaign).get("/saved-checks")}
    assert (saved["Listen"], saved["Search"]) == ("blind", "blind")


def test_nothing_secret_reaches_a_player_s_templates(cast):
    cast.referee.patch(f"/characters/{cast.wren}", notes="canary")
    cast.referee.add("Canary", hidden=True, skills={"Canary Lore": "master"})
    for path in ("", f"characters/{cast.wren}/", "log", "rules"):
        party = cast.ben.browser.get(cast.ben.url + path).context["roster"].party
        assert "canary" not in repr(party).lower()


def test_viewing_as_a_player_changes_nothing(cast):
    cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide"}])
    (call,) = cast.ann.get("/calls")
    before = cast.referee.page("export")
    forms = {
        f"characters/{cast.wren}/notes": {"notes": "Mine now"},
        f"characters/{cast.wren}/gold": {"way": "1", "amount": 5},
        f"characters/{cast.wren}/train": {"skill": "Tracking", "teacher": "Hesk"},
        "characters/new": {"name": "Pip"},
        "roll": {"character": cast.wren, "skill": "Hide"},
        f"calls/{call['id']}/answer": {},
    }
    for path, fields in forms.items():
        reply = cast.referee.form(f"{path}?as={cast.ann.member.uid}", **fields)
        assert "Ann" in refused_page(reply, 403), path
    assert cast.referee.page("export") == before


def test_a_blind_pass_and_a_blind_fail_give_the_player_the_same_pages(cast):
    roll = cast.referee.roll(cast.wren, "Hear Noise", "1-in-6", visibility="blind", faces=[3])
    failed = everything(cast.ann, character=cast.wren, roll=roll["id"])
    assert cast.referee.patch(f"/rolls/{roll['id']}", modifier=3)["outcome"] != roll["outcome"]
    assert everything(cast.ann, character=cast.wren, roll=roll["id"]) == failed
    assert "rolled blind" in cast.ann.page()


@pytest.mark.parametrize(
    "how", [{"visibility": "secret"}, {"visibility": "blind"}, {"visibility": "private"}, {"hide_target": True}]
)
def test_the_referee_can_reveal_any_roll(cast, how):
    roll = cast.referee.roll(cast.wren, "Lore", "55%", faces=[41], **how)
    cast.referee.post(f"/rolls/{roll['id']}/reveal")
    assert "d100 shows 41, and it needed 55 or less" in cast.ben.get(f"/rolls/{roll['id']}")["text"]


def test_unhiding_a_character_leaves_their_rolls_secret(cast):
    rival = cast.referee.add("Sable", hidden=True)
    cast.referee.roll(rival)
    cast.referee.patch(f"/characters/{rival}", hidden=False)
    assert (cast.ann.sheet(rival)["name"], cast.ann.log(kind="roll")) == ("Sable", [])


def test_a_hidden_character_s_old_name_stays_secret_when_they_are_revealed(cast):
    spy = cast.referee.add("Canary", hidden=True, skills={"Lore": "master"})
    cast.referee.enrol(cast.odile, "Lore", teacher={"character": spy})
    cast.referee.patch(f"/characters/{spy}", name="Brother Tam", hidden=False)
    assert "Canary" not in str(everything(cast.ben, character=spy))
    assert "with Brother Tam" in str(cast.ben.log())


def test_a_pause_under_a_hidden_teacher_gives_no_reason_even_under_the_next(cast):
    rival = cast.referee.add("Sable", hidden=True, skills={"Lore": "master"})
    course = cast.referee.enrol(cast.odile, "Lore", teacher={"character": rival})["id"]
    cast.referee.post(f"/courses/{course}/pause", reason="canary")
    cast.referee.post(f"/courses/{course}/teacher", teacher=HESK)
    assert "canary" not in cast.ben.page()


def test_correcting_the_secret_half_of_a_called_contest_tells_the_player_only_of_their_own_side(cast):
    rival = {"character": cast.referee.add("Sable", hidden=True), "skill": "Hide"}
    (call,) = cast.referee.post("/calls", checks=[{"character": cast.odile, "skill": "Hide"}], opponents=[rival])
    _, secret = cast.referee.post(f"/calls/{call['id']}/answer")
    before = cast.ben.get("/log")
    cast.referee.patch(f"/rolls/{secret['id']}", opponent_modifier=3)
    assert cast.ben.get("/log") == before
    cast.referee.patch(f"/rolls/{secret['id']}", modifier=-2, reason="canary")
    cast.referee.post(f"/rolls/{secret['id']}/void")
    seen = str(cast.ben.get("/log"))
    assert "−2" in seen and "canary" not in seen and "Sable" not in seen
