"""These services only store an address and queue posts. Nothing is sent."""

from campaign.errors import Forbidden
from skills.models import Post, Webhook
from skills.services.setup import webhooks
from tests.factories import refused

ADDRESS = "https://discord.com/api/webhooks/12/"


def test_connecting_replaces_the_webhook_and_queues_a_greeting(game):
    webhooks.connect(member=game.referee, url=ADDRESS + "first")
    webhooks.connect(member=game.referee, url=ADDRESS + "second")
    assert "/12/second" in Webhook.objects.get().url
    assert Post.objects.get().text.startswith("Journeyman will post")


def test_the_table_is_told_of_connecting_and_of_disconnecting_once(game):
    webhooks.connect(member=game.referee, url=ADDRESS + "first")
    webhooks.disconnect(member=game.referee)
    webhooks.disconnect(member=game.referee)
    assert not Webhook.objects.exists()
    assert game.log(game.ann, kind="table") == [
        "Public rolls, calls and finished training now go to Discord.",
        "Nothing goes to Discord any more.",
    ]


def test_another_campaign_s_webhook_is_left_alone(game):
    webhooks.connect(member=game.referee, url=ADDRESS + "ours")
    webhooks.connect(member=game.stranger, url=ADDRESS + "theirs")
    webhooks.disconnect(member=game.stranger)
    assert "/12/ours" in Webhook.objects.get().url


def test_text_that_is_not_a_webhook_s_address_is_refused(game):
    with refused(field="url"):
        webhooks.connect(member=game.referee, url="our channel")


def test_only_a_referee_connects_or_disconnects(game):
    with refused(Forbidden):
        webhooks.connect(member=game.ann, url=ADDRESS + "first")
    with refused(Forbidden):
        webhooks.disconnect(member=game.ann)
