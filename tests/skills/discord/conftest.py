"""Every webhook that these tests connect is rebuilt on the stand-in's address, so nothing reaches Discord."""

import os
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from skills.discord import addresses
from skills.discord.sending import send_due
from skills.models import Post
from tests.skills.discord.stand_in import Answer, StandIn


class Channel:
    """The stand-in, with the sender's clock and the referee's view of it."""

    def __init__(self, server, referee):
        self.server, self.referee = server, referee
        self.now = timezone.now()

    def connect(self, token="canary"):
        self.referee.form("settings/discord", url=f"https://ptb.discord.com/api/webhooks/12/{token}?thread_id=34")

    def deliver(self, *answer, after=0):
        """Lets seconds pass, sends all that is due, and returns the requests that came."""
        self.now = self.now + timedelta(seconds=after)
        self.server.reset()
        self.server.answer = Answer(*answer)
        while send_due():
            pass
        return self.server.requests

    def posted(self, after=0):
        return [request.message["content"] for request in self.deliver(after=after)]

    def settings(self):
        section = self.referee.page("settings/").split("<h2>Discord</h2>")[1].split("</section>")[0]
        return " ".join(unescape(strip_tags(section)).split())


@pytest.fixture(scope="package")
def stand_in():
    with StandIn() as server:
        yield server


@pytest.fixture
def channel(cast, stand_in, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(addresses, "WEBHOOKS", f"{stand_in.url}/api/v10/webhooks")
    channel = Channel(stand_in, cast.referee)
    channel.connect()
    Post.objects.all().delete()
    channel.now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: channel.now)
    return channel
