"""A campaign's Discord webhook, and the messages waiting to go to it."""

from django.db import models
from django.utils import timezone

from campaign.models import Campaign


class Webhook(models.Model):
    """It is `stopped` once Discord refuses the address itself. `last_error` is cleared when a post arrives."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    url = models.CharField(max_length=400)
    stopped = models.BooleanField(default=False)
    last_error = models.CharField(max_length=400, default="")
    last_error_at = models.DateTimeField(null=True)
    last_arrived_at = models.DateTimeField(null=True)
    posts_given_up = models.PositiveIntegerField(default=0)
    # Nobody sends before any of these three. A process is sending:
    held_until = models.DateTimeField(default=timezone.now)
    # Discord has asked for a wait:
    limited_until = models.DateTimeField(default=timezone.now)
    # The last try failed. This is the only wait that a referee's test cuts short.
    retry_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"the webhook of {self.campaign}"


class Post(models.Model):
    """Written in the same transaction as what it tells of, and deleted once sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    text = models.TextField()
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.text
