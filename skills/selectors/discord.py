"""How posting to Discord is going. The address is a secret, and is never read here."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count
from django.utils import timezone

from campaign.models import Member
from skills.models import Webhook


@dataclass(frozen=True)
class Posting:
    """`next_try` is set while posts are held back, and `is_limited` says that Discord asked for that."""

    stopped: bool
    error: str
    error_at: datetime | None
    arrived_at: datetime | None
    waiting: int
    given_up: int
    next_try: datetime | None
    is_limited: bool

    @property
    def is_under_way(self) -> bool:
        return self.waiting > 0 and not self.stopped


def posting_of(member: Member) -> Posting | None:
    member.require_referee("see how Discord is doing")
    # One query, so that the count and the state are of the same moment.
    webhook = Webhook.objects.filter(campaign=member.campaign).defer("url").annotate(waiting=Count("posts")).first()
    if webhook is None:
        return None
    now = timezone.now()
    next_try = max(webhook.limited_until, webhook.retry_at)
    return Posting(
        stopped=webhook.stopped,
        error=webhook.last_error,
        error_at=webhook.last_error_at,
        arrived_at=webhook.last_arrived_at,
        waiting=webhook.waiting,
        given_up=webhook.posts_given_up,
        next_try=next_try if next_try > now else None,
        is_limited=webhook.limited_until > now,
    )


def posting_has_stopped(member: Member) -> bool:
    return member.is_referee and Webhook.objects.filter(campaign=member.campaign_id, stopped=True).exists()
