"""Connecting a campaign to Discord."""

from django.utils import timezone

from campaign.errors import Refusal
from campaign.journal.writing import locked_write
from campaign.models import Member
from skills.discord import addresses, outbox
from skills.models import Webhook

GREETING = "Journeyman will post public rolls and finished training here."
TEST = "This is a test from Journeyman."


def connect(*, member: Member, url: str) -> None:
    """Replaces any address, keeping the posts that wait. It greets the channel, so a wrong address shows at once."""
    member.require_referee("connect Discord")
    url = addresses.rebuilt(url)
    with locked_write(member) as journal:
        webhook, _ = Webhook.objects.get_or_create(campaign=journal.campaign, defaults={"url": url})
        Webhook.objects.filter(pk=webhook.pk).exclude(url=url).update(
            url=url, last_error="", last_error_at=None, last_arrived_at=None, limited_until=timezone.now()
        )
        _start_afresh(webhook, GREETING)
        journal.announce("Public rolls, calls and finished training now go to Discord.")


def send_test(*, member: Member) -> None:
    """Queues a test behind the posts that wait, and tries them now, even if posting had stopped."""
    member.require_referee("test Discord")
    with locked_write(member, log_only=True) as journal:
        webhook = Webhook.objects.filter(campaign=journal.campaign).first()
        if webhook is None:
            raise Refusal("No webhook is connected, so there is nothing to test.")
        _start_afresh(webhook, TEST)


def disconnect(*, member: Member) -> None:
    member.require_referee("disconnect Discord")
    with locked_write(member) as journal:
        deleted, _ = Webhook.objects.filter(campaign=journal.campaign).delete()
        if deleted:
            journal.announce("Nothing goes to Discord any more.")


def _start_afresh(webhook: Webhook, text: str) -> None:
    Webhook.objects.filter(pk=webhook.pk).update(stopped=False, retry_at=timezone.now(), posts_given_up=0)
    webhook.posts.update(attempts=0)
    if not webhook.posts.filter(text=text).exists():
        outbox.add_post(webhook.pk, text)
