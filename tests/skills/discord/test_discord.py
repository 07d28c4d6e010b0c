"""Against a stand-in transport: nothing here reaches Discord."""

import json
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from campaign.errors import Refusal
from skills.discord import addresses
from skills.discord.sending import send_due
from skills.models import Post, Webhook


@pytest.fixture
def hooked(cast):
    cast.referee.form("settings/discord", url="https://ptb.discord.com/api/webhooks/12/canary?thread_id=34")
    Post.objects.all().delete()
    return cast


def deliver(answer=lambda request: httpx.Response(200)):
    requests = []
    transport = httpx.MockTransport(lambda request: requests.append(request) or answer(request))
    while send_due(transport):
        pass
    return requests


def posted():
    return [json.loads(request.content)["content"] for request in deliver()]


def test_a_public_roll_goes_once_with_its_text_escaped_and_nobody_mentioned(hooked):
    hooked.ann.roll(hooked.wren, "Hide", "5+", faces=[4], note="@everyone **look**")
    (request,) = deliver()
    assert str(request.url) == "https://discord.com/api/v10/webhooks/12/canary?wait=true&thread_id=34"
    assert request.headers["User-Agent"].startswith("DiscordBot (")
    content = (
        "**Wren**, Hide: **success.** The d8 shows 4, making 6 with +2 for DEX, and it needed 5 or more. "
        r"(\@everyone \*\*look\*\*; real dice)"
    )
    assert json.loads(request.content) == {"content": content, "allowed_mentions": {"parse": []}}
    assert deliver() == []


def test_calls_and_corrections_are_posted_and_a_jump_makes_one_digest(hooked):
    referee = hooked.referee
    referee.post("/calls", checks=[{"character": hooked.wren, "skill": "Hide"}])
    referee.post(f"/rolls/{referee.roll(hooked.wren)['id']}/void")
    for character in (hooked.wren, hooked.odile, referee.add("Sable", hidden=True)):
        referee.enrol(character)
    referee.to_day(45)
    call, _, correction, digest = posted()
    assert (call, correction) == ("Wren is asked for Hide.", "Wren’s Tracking roll is void.")
    assert digest.count("is now skilled") == 2 and "Sable" not in digest


def test_a_long_message_is_cut_to_discord_s_limit(hooked):
    foes = [{"name": "_" * 100}] * 20
    hooked.referee.post("/rolls/group", checks=[{"character": hooked.wren, "skill": "Hide"}], opponents=foes)
    (message,) = posted()
    assert len(message) <= 2_000 and message.endswith("more in the log.")


def test_a_second_process_finds_the_webhook_taken(hooked):
    hooked.ann.roll(hooked.wren)
    Webhook.objects.update(held_until=timezone.now() + timedelta(minutes=1))
    assert deliver() == []
    Webhook.objects.update(held_until=timezone.now())
    assert len(deliver()) == 1


@pytest.mark.parametrize(("status", "body", "seconds"), [(429, {"retry_after": 30.5}, 30), (502, {}, 4)])
def test_a_busy_discord_is_tried_again_later(hooked, status, body, seconds):
    hooked.ann.roll(hooked.wren)
    assert len(deliver(lambda request: httpx.Response(status, json=body))) == 1
    assert Webhook.objects.get().held_until > timezone.now() + timedelta(seconds=seconds - 2)
    Webhook.objects.update(held_until=timezone.now())
    assert len(posted()) == 1


@pytest.mark.parametrize(("status", "body"), [(401, {}), (404, {"code": 10015})])
def test_a_webhook_that_is_gone_stops_and_the_settings_say_so(hooked, status, body):
    hooked.ann.roll(hooked.wren)
    deliver(lambda request: httpx.Response(status, json=body))
    hooked.ann.roll(hooked.wren)
    page = hooked.referee.page("settings/")
    assert deliver() == [] and "The webhook is gone" in page and "canary" not in page
    assert len(hooked.ann.log(kind="roll")) == 2


def test_no_redirect_is_followed(hooked):
    hooked.ann.roll(hooked.wren)
    assert len(deliver(lambda request: httpx.Response(307, headers={"Location": "https://example.org/"}))) == 1


@pytest.mark.parametrize(
    "host", ["http://discord.com", "https://discord.com.example.org", "https://discord.com@example.org"]
)
def test_only_discord_s_addresses_are_taken(host):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        addresses.rebuilt(f"{host}/api/webhooks/1/a")
