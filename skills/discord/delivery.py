"""One request to Discord, and what its answer means."""

import math
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings
from django.utils import timezone
from django.utils.text import Truncator

from campaign import limits
from skills.discord.outcomes import Delivery, Outcome

TIMEOUT = 10
# In seconds: the bounds on a wait that Discord asks for, and the wait when it names no figure.
SHORTEST_WAIT = 1
LONGEST_WAIT = 86_400
UNSTATED_WAIT = 30
LONGEST_QUOTE = 150

NEW_ADDRESS = "Make a new webhook in Discord, and replace this one with it."
OTHER_THREAD = "Open the thread again and send a test, or replace the webhook with another thread_id."
# Refusals that every post would meet, by Discord's error code and failing that by the status.
CURES_BY_CODE = {
    10003: "The channel or thread is gone. Replace the webhook, and check any thread_id in its address.",
    50083: OTHER_THREAD,
    160005: OTHER_THREAD,
    220001: (
        "A forum takes messages only inside a post. Start one there and copy its ID, "
        "then replace the webhook with its address followed by ?thread_id= and that ID."
    ),
}
CURES_BY_STATUS = {
    401: f"The webhook is gone. {NEW_ADDRESS}",
    403: "Check that the channel still allows this webhook, then send a test or replace it.",
    404: f"The webhook is gone. {NEW_ADDRESS}",
}
# Refusals of one message's words: it is empty, or AutoMod or the filter of harmful links has blocked it.
CODES_ABOUT_WORDS = (50006, 200000, 240000)


class _Progress:
    """Follows a request. A proxy can fail with the same errors as Discord, so only this tells whether the post left."""

    has_left = False

    def __call__(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("send_request_headers.started") and details["request"].method == b"POST":
            self.has_left = True


def deliver(url: str, text: str) -> Delivery:
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('journeyman')})"
    try:
        client = httpx.Client(timeout=TIMEOUT, headers={"User-Agent": agent})
    except (ValueError, ImportError, OSError, httpx.InvalidURL):
        # The error is not quoted, since a proxy's address can hold a password.
        return Delivery(Outcome.TRY_AGAIN, "This server’s proxy or certificate settings cannot be used.")
    message = {"content": text, "allowed_mentions": {"parse": []}}
    progress = _Progress()
    try:
        with client:
            reply = client.post(url, json=message, extensions={"trace": progress})
    except httpx.HTTPError:
        if progress.has_left:
            # It may have arrived, and a roll posted twice misleads more than one left out.
            return Delivery(Outcome.GIVE_UP, "Discord did not answer, so one post may be missing.")
        return Delivery(Outcome.TRY_AGAIN, "Discord could not be reached. Check this server’s network and any proxy.")
    return _meaning(reply)


def _meaning(reply: httpx.Response) -> Delivery:
    body = _body(reply)
    wait = _wait_asked(reply, body)
    if reply.is_success:
        return Delivery(Outcome.ARRIVED, wait=wait)
    if reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
        is_global = body.get("global") is True or "X-RateLimit-Global" in reply.headers
        return Delivery(Outcome.TOLD_TO_WAIT, wait=wait, is_global=is_global)

    error = _answer_in_words(reply, body)
    code = body["code"] if isinstance(body.get("code"), int) else 0
    faulty_fields = body["errors"] if isinstance(body.get("errors"), dict) else {}
    if code in CODES_ABOUT_WORDS or "content" in faulty_fields:
        return Delivery(Outcome.GIVE_UP, f"{error} That post is left out.", wait)
    cure = CURES_BY_CODE.get(code) or CURES_BY_STATUS.get(reply.status_code)
    if cure:
        return Delivery(Outcome.STOP, f"{error} {cure}", wait)
    return Delivery(Outcome.TRY_AGAIN, error, wait)


def _body(reply: httpx.Response) -> dict[str, Any]:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _answer_in_words(reply: httpx.Response, body: dict[str, Any]) -> str:
    status = f"{reply.status_code} {httpx.codes.get_reason_phrase(reply.status_code)}".strip()
    message = limits.UNSTORABLE.sub("", str(body.get("message") or "")).strip(" .")
    if not message:
        return f"Discord answered {status}."
    return f"Discord answered {status}: “{Truncator(message).chars(LONGEST_QUOTE)}”."


def _wait_asked(reply: httpx.Response, body: dict[str, Any]) -> float:
    """The longest of the waits that the reply names."""
    headers = reply.headers
    is_exhausted = headers.get("X-RateLimit-Remaining") == "0"
    figures = [body.get("retry_after"), headers.get("Retry-After")]
    if is_exhausted:
        figures.append(headers.get("X-RateLimit-Reset-After"))
    waits = [seconds for seconds in map(_seconds, figures) if math.isfinite(seconds)]
    if waits:
        return min(max(*waits, SHORTEST_WAIT), LONGEST_WAIT)
    return UNSTATED_WAIT if is_exhausted or reply.status_code == httpx.codes.TOO_MANY_REQUESTS else 0


def _seconds(figure: object) -> float:
    """HTTP gives a wait as seconds or as a date. Anything else is not a number."""
    with suppress(ValueError):
        return float(str(figure))
    with suppress(ValueError):
        return parsedate_to_datetime(str(figure)).timestamp() - timezone.now().timestamp()
    return math.nan
