"""Sends waiting posts, off the request. A process holds a webhook while it sends, so each post goes once, in order."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaign.models import Member, Role
from skills.discord.outcomes import Delivery, Outcome
from skills.models import Post, Webhook

HOLD = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=5)
MOST_ATTEMPTS = 8
AT_ONCE = 8
IDLE_SECONDS = 2

# Set after a commit that queued a post, so that this process need not wait for its next look.
wanted = threading.Event()


def chore() -> None:
    wanted.wait(IDLE_SECONDS)
    wanted.clear()
    while send_due():
        pass


def send_due() -> int:
    """Sends the oldest post of each webhook that is free, and returns how many it tried."""
    posts = _take_due()
    if not posts:
        return 0
    # Imported only when needed, to keep a server small.
    from skills.discord.delivery import deliver

    with ThreadPoolExecutor(AT_ONCE) as pool:
        under_way = {pool.submit(deliver, post.webhook.url, post.text): post for post in posts}
        for finished in as_completed(under_way):
            _record(under_way[finished], finished.result())
    return len(posts)


def _take_due() -> list[Post]:
    now = timezone.now()
    free = Webhook.objects.filter(stopped=False, held_until__lte=now, limited_until__lte=now, retry_at__lte=now)
    due = free.filter(pk__in=Post.objects.values("webhook")).order_by("held_until")
    posts: list[Post] = []
    for pk in due.values_list("pk", flat=True)[:AT_ONCE]:
        # The update matches nothing if another process has taken hold of the webhook in the meantime.
        took_hold = due.filter(pk=pk).update(held_until=now + HOLD)
        if took_hold:
            posts += Post.objects.filter(webhook=pk).select_related("webhook").order_by("pk")[:1]
    return posts


@transaction.atomic
def _record(post: Post, delivery: Delivery) -> None:
    now = timezone.now()
    Webhook.objects.filter(pk=post.webhook_id).update(held_until=now)
    # The referee may have replaced the address meanwhile, and the old one's answer says nothing of the new.
    webhook = Webhook.objects.filter(pk=post.webhook_id, url=post.webhook.url)
    stored_post = Post.objects.filter(pk=post.pk)

    if delivery.wait:
        until = now + timedelta(seconds=delivery.wait)
        limited = Webhook.objects.all() if delivery.is_global else webhook
        limited.filter(limited_until__lt=until).update(limited_until=until)
    if delivery.outcome is Outcome.TOLD_TO_WAIT:
        return
    if delivery.outcome is Outcome.ARRIVED:
        stored_post.delete()
        webhook.update(last_arrived_at=now, last_error="", last_error_at=None)
        return
    if not webhook.exists():
        return

    webhook.update(last_error=delivery.error, last_error_at=now)
    if delivery.outcome is Outcome.STOP:
        webhook.update(stopped=True)
        # Their tables refresh to say so. This waits for the commit, as a write locks these rows in the other order.
        referees = Member.objects.filter(campaign=post.webhook.campaign_id, role=Role.REFEREE)
        transaction.on_commit(lambda: referees.update(revision=F("revision") + 1))
    elif delivery.outcome is Outcome.TRY_AGAIN and post.attempts + 1 < MOST_ATTEMPTS:
        stored_post.update(attempts=F("attempts") + 1)
        webhook.update(retry_at=now + FIRST_RETRY * 2**post.attempts)
    else:
        stored_post.delete()
        webhook.update(posts_given_up=F("posts_given_up") + 1)
