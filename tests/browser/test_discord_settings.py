"""A real server posts to a stand-in on loopback, and the open settings page follows."""

import pytest

from tests.skills.discord.stand_in import Answer, StandIn

# The form would rebuild any address on Discord's own host, so the row is made directly.
CONNECT = """
from campaign.models import Campaign
from skills.models import Webhook
Webhook.objects.create(campaign=Campaign.objects.get(uid={campaign!r}), url={url!r})
"""


@pytest.mark.slow
def test_a_test_shows_a_refusal_and_then_an_arrival_with_no_reload(site, referee):
    table = site.api.start()
    with StandIn() as discord:
        site.run("shell", "-c", CONNECT.format(campaign=table.get()["id"], url=discord.url))
        referee.page.goto(f"{site.url}{table.url}settings/")
        discord.answer = Answer(400, {"code": 220001, "message": "A thread is needed"})
        referee.tap("Send a test")
        referee.sees("Posting has stopped.", "#discord")
        referee.sees("1 post is waiting.", "#discord")
        discord.answer = Answer()
        referee.tap("Send a test")
        referee.sees("A post last arrived", "#discord")
        assert len(discord.requests) == 2
