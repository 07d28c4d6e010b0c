"""Makes a double tap or a retried request act once."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.db import IntegrityError, transaction

from campaign.errors import Refusal
from campaign.ids import digest
from campaign.models import Receipt, User

Reply = TypeVar("Reply")


def once(user: User, key: str | None, request: str, act: Callable[[], Reply]) -> Reply:
    """Acts, or gives back what the first request with this key was told. The reply must be plain JSON.

    A repeat does its work like any other, then meets the first one's receipt and is rolled back,
    so the usual case costs no look-up and a race needs no lock of its own.
    """
    if not key:
        return act()
    key, fingerprint = digest(f"{user.pk}:{key}"), digest(f"{key}:{request}")
    try:
        with transaction.atomic():
            reply = act()
            Receipt.objects.create(key=key, fingerprint=fingerprint, reply=reply)
            return reply
    except (Refusal, IntegrityError):
        if not (receipt := Receipt.objects.filter(key=key).first()):
            raise
        if receipt.fingerprint != fingerprint:
            raise Refusal("This Idempotency-Key was used for a different request. Send a new key.") from None
        return cast(Reply, receipt.reply)
