from datetime import timedelta

import pytest
from django.utils import timezone

from campaign import limits
from campaign.errors import Refusal
from campaign.journal import idempotency
from campaign.journal.idempotency import act_once, note_arrival, settle
from campaign.models import Receipt, Token
from campaign.services import accounts
from tests.conftest import account
from tests.factories import refused


def send(user, key, request="make a token"):
    """Each time that it acts, there is one more token and a different reply."""
    return act_once(user, key, request, lambda: accounts.make_token(user=user, name="Bot"))


def refuse():
    raise Refusal("No.")


def test_a_repeat_gets_the_first_reply_and_changes_nothing(site_owner):
    assert send(site_owner, "k") == send(site_owner, "k")
    assert Token.objects.count() == 1


def test_a_request_with_no_key_acts_every_time(site_owner):
    assert send(site_owner, None) != send(site_owner, None)


def test_two_people_may_use_the_same_key(site_owner):
    assert send(site_owner, "k") != send(account("Ann"), "k")


def test_a_key_cannot_be_used_for_a_different_request(site_owner):
    send(site_owner, "k")
    with refused():
        send(site_owner, "k", "something else")
    assert Token.objects.count() == 1


def test_a_repeat_that_the_first_has_made_impossible_still_gets_the_first_reply(site_owner):
    first = send(site_owner, "k")
    assert act_once(site_owner, "k", "make a token", refuse) == first


def test_a_refusal_does_not_spend_the_key(site_owner):
    with refused():
        act_once(site_owner, "k", "make a token", refuse)
    send(site_owner, "k")
    assert Token.objects.count() == 1


def test_a_page_is_told_that_a_request_which_acted_has_arrived(site_owner):
    send(site_owner, "kept")
    note_arrival(site_owner, "not kept")
    assert settle(site_owner, "kept")
    assert settle(site_owner, "not kept")


def test_a_request_that_was_given_up_never_acts_however_late_it_comes(site_owner):
    assert not settle(site_owner, "k")
    with refused():
        send(site_owner, "k")
    assert not settle(site_owner, "k")
    assert not Token.objects.exists()


def test_an_account_can_store_only_so_much_in_a_day(site_owner, monkeypatch):
    monkeypatch.setattr(idempotency, "allowance", idempotency.Allowance())
    reply = "n" * limits.RECEIPT_BYTES
    act_once(site_owner, "large", "read", lambda: reply)
    with refused(limits.TooMany, naming=["10 MB"]):
        send(site_owner, "next")
    with pytest.raises(limits.TooMany):
        settle(site_owner, "lost")
    note_arrival(site_owner, "arrived")
    assert (Receipt.objects.count(), Token.objects.count()) == (1, 0)

    assert act_once(site_owner, "large", "read", refuse) == reply
    assert settle(site_owner, "large")
    assert send(account("Ann"), "next")
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert send(site_owner, "next")
