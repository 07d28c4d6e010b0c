"""Sends waiting posts, off the request. A process holds a webhook while it sends, so each post goes once, in order."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from skills.models import Post, Webhook

TIMEOUT = 10
HOLD = timedelta(minutes=2)
LONGEST_WAIT = 3_600
MOST_ATTEMPTS = 8
AT_ONCE = 8
IDLE_SECONDS = 2
UNKNOWN_WEBHOOK = 10015

# Set after a commit that queued a post, so that this process need not wait for its next look.
wanted = threading.Event()


@dataclass(frozen=True)
class Delivery:
    """With a `wait`, the post is tried again after that many seconds. `gone` stops the webhook."""

    error: str = ""
    wait: float | None = None
    counts_as_attempt: bool = True
    gone: bool = False


def chore() -> None:
    wanted.wait(IDLE_SECONDS)
    wanted.clear()
    while send_due():
        pass


def send_due(transport: httpx.BaseTransport | None = None) -> int:
    """Sends the oldest post of each webhook that is free, and returns how many it tried."""
    free = Webhook.objects.filter(held_until__lte=timezone.now())
    due = free.filter(pk__in=Post.objects.values("webhook")).order_by("held_until")[:AT_ONCE]
    held = []
    for hook in due:
        # The update matches nothing if another process has taken hold of the webhook in the meantime.
        took_hold = free.filter(pk=hook.pk).update(held_until=timezone.now() + HOLD)
        if took_hold:
            held.append(hook)
    if not held:
        return 0
    posts = [None if hook.stopped else hook.posts.order_by("pk").first() for hook in held]
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('journeyman')})"
    with (
        httpx.Client(transport=transport, timeout=TIMEOUT, headers={"User-Agent": agent}) as client,
        ThreadPoolExecutor(AT_ONCE) as pool,
    ):
        deliveries = pool.map(lambda hook, post: _send(client, hook, post) if post else Delivery(), held, posts)
        for hook, post, delivery in zip(held, posts, deliveries, strict=True):
            _record_delivery(hook, post, delivery)
    return len(held)


def _send(client: httpx.Client, hook: Webhook, post: Post) -> Delivery:
    backoff = 5.0 * 2**post.attempts
    try:
        reply = client.post(hook.url, json={"content": post.text, "allowed_mentions": {"parse": []}})
    except (httpx.ConnectError, httpx.ConnectTimeout):
        return Delivery("Discord could not be reached.", backoff)
    except httpx.HTTPError:
        # It may have arrived, and a roll posted twice misleads more than one left out.
        return Delivery("Discord did not answer, so one message may be missing.")
    if reply.is_success:
        return Delivery()
    error = f"Discord answered {reply.status_code} {reply.reason_phrase}."
    body = _body(reply)
    if reply.status_code == 429:
        asked = body.get("retry_after")
        known = isinstance(asked, int | float) and 0 <= asked <= LONGEST_WAIT
        return Delivery(wait=asked, counts_as_attempt=False) if known else Delivery(error, backoff)
    if reply.status_code == 401 or (reply.status_code == 404 and body.get("code") == UNKNOWN_WEBHOOK):
        return Delivery(f"{error} The webhook is gone, so posting has stopped. Paste a new address.", gone=True)
    return Delivery(error, backoff if reply.is_server_error else None)


def _body(reply: httpx.Response) -> dict[str, Any]:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _record_delivery(hook: Webhook, post: Post | None, delivery: Delivery) -> None:
    if hook.stopped or delivery.gone:
        hook.posts.all().delete()
    elif post and delivery.wait is not None and post.attempts + 1 < MOST_ATTEMPTS:
        Post.objects.filter(pk=post.pk).update(attempts=F("attempts") + int(delivery.counts_as_attempt))
    elif post:
        post.delete()
    now = timezone.now()
    error = {"last_error": delivery.error, "last_error_at": now, "stopped": delivery.gone} if delivery.error else {}
    Webhook.objects.filter(pk=hook.pk).update(held_until=now + timedelta(seconds=delivery.wait or 0), **error)
