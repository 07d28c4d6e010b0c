"""Connecting a campaign to Discord."""

from campaign.journal.writing import locked_write
from campaign.models import Member
from skills.discord import addresses
from skills.models import Post, Webhook


def connect(*, member: Member, url: str) -> None:
    """Replaces any webhook, and greets the channel so that a wrong address shows at once."""
    member.require_referee("connect Discord")
    url = addresses.rebuilt(url)
    with locked_write(member) as journal:
        Webhook.objects.filter(campaign=journal.campaign).delete()
        webhook = Webhook.objects.create(campaign=journal.campaign, url=url)
        Post.objects.create(webhook=webhook, text="Journeyman will post public rolls and finished training here.")
        journal.announce("Public rolls, calls and finished training now go to Discord.")


def disconnect(*, member: Member) -> None:
    member.require_referee("disconnect Discord")
    with locked_write(member) as journal:
        deleted, _ = Webhook.objects.filter(campaign=journal.campaign).delete()
        if deleted:
            journal.announce("Nothing goes to Discord any more.")
