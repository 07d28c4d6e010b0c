"""Makes a double tap or a retried request act once, and tells a page whether a request with no reply arrived."""

import json
from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import TypeVar, cast

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign import disk, limits
from campaign.errors import Refusal
from campaign.ids import digest
from campaign.models import Receipt, User

Reply = TypeVar("Reply")
# Stands in a receipt's fingerprint for a request that its sender has been told never arrived.
GIVEN_UP = "given up"
# Roughly what a receipt takes in the database, besides its reply.
ROW_BYTES = 300


class Allowance:
    """How much this process has stored in receipts today, for each account."""

    def __init__(self) -> None:
        self._day: date | None = None
        self._bytes: Counter[int] = Counter()

    def is_spent(self, user: User) -> bool:
        today = timezone.now().date()
        if today != self._day:
            self._day = today
            self._bytes.clear()
        return self._bytes[user.pk] >= limits.RECEIPT_BYTES

    def require(self, user: User) -> None:
        if self.is_spent(user):
            raise limits.TooMany(
                f"The site keeps {limits.RECEIPT_BYTES // limits.MEGABYTE} MB of replies a day for each account, "
                "so that no request acts twice. Yours is used up until midnight, UTC."
            )

    def spend(self, user: User, reply: object = None) -> None:
        self._bytes[user.pk] += ROW_BYTES + len(json.dumps(reply))


allowance = Allowance()


def act_once(user: User, key: str | None, request: str, act: Callable[[], Reply]) -> Reply:
    """Acts, or gives back what the first request with this key was told. The reply must be plain JSON.

    A repeat does its work like any other, then meets the first one's receipt and is rolled back,
    so the usual case costs no look-up and a race needs no lock of its own.
    """
    if not key:
        return act()
    receipt_key = _receipt_key(user, key)
    fingerprint = digest(f"{key}:{request}")
    try:
        allowance.require(user)
        with transaction.atomic():
            reply = act()
            Receipt.objects.create(key=receipt_key, fingerprint=fingerprint, reply=reply)
        allowance.spend(user, reply)
        return reply
    except (Refusal, IntegrityError):
        receipt = Receipt.objects.filter(key=receipt_key).first()
        if receipt is None:
            raise
        if receipt.fingerprint == GIVEN_UP:
            raise Refusal("That arrived after its page had given it up, so nothing was done.") from None
        if receipt.fingerprint != fingerprint:
            raise Refusal("This Idempotency-Key was used for a different request. Send a new key.") from None
        return cast(Reply, receipt.reply)


def note_arrival(user: User, key: str) -> None:
    """Records only that a request acted. Its reply is not kept for a repeat, since it may hold a secret."""
    # The request has acted by now, and must not be told that it was refused.
    if allowance.is_spent(user):
        return
    allowance.spend(user)
    with disk.skipped_if_full():
        Receipt.objects.get_or_create(key=_receipt_key(user, key))


def settle(user: User, key: str) -> bool:
    """Whether the request with this key has acted. If it has not, it never will, however late it arrives."""
    receipt_key = _receipt_key(user, key)
    if not Receipt.objects.filter(key=receipt_key).exists():
        allowance.require(user)
        allowance.spend(user)
    receipt, _ = Receipt.objects.get_or_create(key=receipt_key, defaults={"fingerprint": GIVEN_UP})
    return receipt.fingerprint != GIVEN_UP


def _receipt_key(user: User, key: str) -> str:
    return digest(f"{user.pk}:{key}")
