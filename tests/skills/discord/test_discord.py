"""What is posted, and to which address."""

import pytest

from skills.discord import addresses
from skills.models import SavedCheck
from skills.services.setup import catalogue
from tests.factories import refused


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
    with refused(field="url"):
        addresses.rebuilt(f"{host}/api/webhooks/1/a")


def test_an_address_is_rebuilt_on_discord_s_own_host():
    rebuilt = addresses.rebuilt("https://ptb.discordapp.com/api/webhooks/12/abc?thread_id=34")
    assert rebuilt == "https://discord.com/api/v10/webhooks/12/abc?wait=true&thread_id=34"


def test_a_rank_that_was_posted_is_corrected_when_it_is_undone_or_rewound_past(cast, channel):
    referee = cast.referee
    referee.enrol(cast.wren)
    referee.enrol(referee.add("Sable", hidden=True))
    referee.to_day(30)
    channel.posted()
    referee.post("/undo")
    referee.post("/redo")
    referee.to_day(29)
    corrections = [message.split("\n")[1:] for message in channel.posted()]
    rank = "Wren is now skilled in Tracking."
    assert [(line.split(": ")[0], rank in line) for (line,) in corrections] == [
        ("Taken back", True),
        ("Stands again", True),
        ("Taken back", True),
    ]


def test_a_call_that_was_posted_is_corrected_when_it_is_withdrawn(cast, channel):
    for visibility in ("public", "blind"):
        (call,) = cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide"}], visibility=visibility)
        cast.referee.post(f"/calls/groups/{call['group']}/withdraw")
    assert channel.posted() == ["Wren is asked for Hide.", "Taken back: Wren is asked for Hide."]


def test_the_referee_s_table_says_when_posting_has_stopped(cast, channel, django_capture_on_commit_callbacks):
    cast.referee.roll(cast.wren)
    assert "Posting to Discord has stopped" not in cast.referee.page()
    revision = cast.referee.member.revision
    with django_capture_on_commit_callbacks(execute=True):
        channel.deliver(404)
    assert "Posting to Discord has stopped" in cast.referee.page() and "Discord" not in cast.ann.page()
    assert cast.referee.member.revision > revision


def test_a_saved_hazard_is_posted_under_its_name_as_what_happened(cast, channel):
    lost = SavedCheck.objects.get(name="Lost").uid
    catalogue.save(member=cast.referee.member, model=SavedCheck, id=lost, changes={"visibility": "public"})
    cast.referee.form("roll", character=cast.odile, saved=lost, faces="3")
    (message,) = channel.posted()
    assert message.startswith("**Odile**, Lost (Woodcraft): **not lost.**")
