"""Connecting a campaign to Discord."""

from campaign.journal import writing
from campaign.models import Member
from skills.discord import addresses
from skills.models import Post, Webhook


def connect(*, member: Member, url: str) -> None:
    """Replaces any webhook, and greets the channel so that a wrong address shows at once."""
    member.must_referee("connect Discord")
    url = addresses.rebuilt(url)
    with writing(member) as pen:
        Webhook.objects.filter(campaign=pen.campaign).delete()
        webhook = Webhook.objects.create(campaign=pen.campaign, url=url)
        Post.objects.create(webhook=webhook, text="Journeyman will post public rolls and finished training here.")
        pen.announce("Public rolls, calls and finished training now go to Discord.")


def disconnect(*, member: Member) -> None:
    member.must_referee("disconnect Discord")
    with writing(member) as pen:
        if Webhook.objects.filter(campaign=pen.campaign).delete()[0]:
            pen.announce("Nothing goes to Discord any more.")
