import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.hosting.proxies import MOST_REPORTED, NamedProxies

GATEWAY, PLAYER = "172.17.0.1", "192.0.2.7"
FORWARDED = [(b"x-forwarded-for", PLAYER.encode())]


def senders_seen(trusted, peers, headers=FORWARDED):
    """Who the application is told that each request came from. Nothing goes over a network."""
    seen = []

    async def application(scope, receive, send):
        seen.append(scope["client"][0])

    proxies = NamedProxies(application, trusted)
    # After a browser test, Playwright's event loop is running in this thread.
    with ThreadPoolExecutor(1) as thread:
        for peer in peers:
            request = proxies({"type": "http", "client": (peer, 50_000), "headers": headers}, None, None)
            thread.submit(asyncio.run, request).result()
    return seen


@pytest.mark.parametrize("trusted", ["", "127.0.0.1", "localhost"])
def test_a_proxy_that_is_not_named_is_ignored_and_reported_once(caplog, trusted):
    assert senders_seen(trusted, [GATEWAY, GATEWAY]) == [GATEWAY, GATEWAY]
    (warning,) = caplog.messages
    assert GATEWAY in warning and "JOURNEYMAN_PROXY" in warning


@pytest.mark.parametrize("trusted", [GATEWAY, "127.0.0.1, 172.16.0.0/12"])
def test_a_named_proxy_is_believed_in_silence(caplog, trusted):
    assert senders_seen(trusted, [GATEWAY]) == [PLAYER]
    assert caplog.messages == []


def test_a_request_through_no_proxy_is_not_reported(caplog):
    assert senders_seen("", [PLAYER], headers=()) == [PLAYER]
    assert caplog.messages == []


def test_strangers_cannot_fill_the_log(caplog):
    senders_seen("", [f"192.0.2.{number}" for number in range(50)])
    assert len(caplog.messages) == MOST_REPORTED
