"""What is posted, and to which address."""

import pytest

from campaign.errors import Refusal
from skills.discord import addresses


def test_a_public_roll_goes_once_with_its_text_escaped_and_nobody_mentioned(cast, channel):
    cast.ann.roll(cast.wren, "Hide", "5+", faces=[4], note="@everyone **look**")
    (request,) = channel.deliver()
    assert request.path == "/api/v10/webhooks/12/canary?wait=true&thread_id=34"
    assert request.headers["User-Agent"].startswith("DiscordBot (")
    content = (
        "**Wren**, Hide: **success.** The d8 shows 4, making 6 with +2 for DEX, and it needed 5 or more. "
        r"(\@everyone \*\*look\*\*; real dice)"
    )
    assert request.message == {"content": content, "allowed_mentions": {"parse": []}}
    assert channel.deliver() == []


def test_calls_and_corrections_are_posted_and_a_jump_makes_one_digest(cast, channel):
    referee = cast.referee
    referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide"}])
    referee.post(f"/rolls/{referee.roll(cast.wren)['id']}/void")
    for character in (cast.wren, cast.odile, referee.add("Sable", hidden=True)):
        referee.enrol(character)
    referee.to_day(45)
    call, _, correction, digest = channel.posted()
    assert (call, correction) == ("Wren is asked for Hide.", "Wren’s Tracking roll is void.")
    assert digest.count("is now skilled") == 2 and "Sable" not in digest


def test_a_long_message_is_cut_to_discord_s_limit(cast, channel):
    foes = [{"name": "_" * 100}] * 20
    cast.referee.post("/rolls/group", checks=[{"character": cast.wren, "skill": "Hide"}], opponents=foes)
    (message,) = channel.posted()
    assert len(message) <= 2_000 and message.endswith("more in the log.")


@pytest.mark.parametrize(
    "host", ["http://discord.com", "https://discord.com.example.org", "https://discord.com@example.org"]
)
def test_only_discord_s_addresses_are_taken(host):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        addresses.rebuilt(f"{host}/api/webhooks/1/a")


def test_an_address_is_rebuilt_on_discord_s_own_host():
    rebuilt = addresses.rebuilt("https://ptb.discordapp.com/api/webhooks/12/abc?thread_id=34")
    assert rebuilt == "https://discord.com/api/v10/webhooks/12/abc?wait=true&thread_id=34"
