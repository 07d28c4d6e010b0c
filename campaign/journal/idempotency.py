"""Makes a double tap or a retried request act once, and tells a page whether a request with no reply arrived."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.db import IntegrityError, transaction

from campaign import disk
from campaign.errors import Refusal
from campaign.ids import digest
from campaign.models import Receipt, User

Reply = TypeVar("Reply")
# Stands in a receipt's fingerprint for a request that its sender has been told never arrived.
GIVEN_UP = "given up"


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
        with transaction.atomic():
            reply = act()
            Receipt.objects.create(key=receipt_key, fingerprint=fingerprint, reply=reply)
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
    with disk.skipped_if_full():
        Receipt.objects.get_or_create(key=_receipt_key(user, key))


def settle(user: User, key: str) -> bool:
    """Whether the request with this key has acted. If it has not, it never will, however late it arrives."""
    receipt, _ = Receipt.objects.get_or_create(key=_receipt_key(user, key), defaults={"fingerprint": GIVEN_UP})
    return receipt.fingerprint != GIVEN_UP


def _receipt_key(user: User, key: str) -> str:
    return digest(f"{user.pk}:{key}")
