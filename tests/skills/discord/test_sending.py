"""Each answer that Discord can give, over real HTTP, and what the settings page then says."""

import socket
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.db.models import Value
from django.db.models.functions import Replace

from skills.discord import outbox, sending
from skills.models import Post, Webhook
from skills.services.setup import webhooks
from tests.forms import refused_page

FORUM = {"code": 220001, "message": "Webhooks posted to forum channels must have a thread_name or thread_id"}
HOUR = 3_600


def queue(*texts):
    for text in texts:
        outbox.add_post(Webhook.objects.earliest("pk").pk, text)


def send_test(channel):
    assert channel.referee.form("settings/discord/test").status_code == 302


def test_the_page_claims_nothing_until_a_post_arrives(channel):
    queue("one", "two")
    assert "No post is known to have arrived yet. 2 posts are waiting." in channel.settings()
    assert "are posted" not in channel.settings() and "Disconnect and drop 2 posts" in channel.settings()
    assert "data-unsettled" in channel.referee.page("settings/")
    assert channel.posted() == ["one", "two"]
    assert "are posted to your channel" in channel.settings()
    assert f"{channel.now:%Y, %H:%M:%S} UTC. None is waiting." in channel.settings()
    assert "data-unsettled" not in channel.referee.page("settings/")


@pytest.mark.parametrize(
    ("status", "body", "reason"),
    [
        (502, "<html>", "502 Bad Gateway."),
        (400, {"code": 0, "message": "Not <b>today</b>\0."}, "400 Bad Request: “Not <b>today</b>”."),
        (400, {"code": [], "errors": 3, "message": "x" * 900}, "xxx…”."),
        (400, [], "400 Bad Request."),
    ],
)
def test_the_page_says_why_posting_fails_until_a_post_arrives(channel, status, body, reason):
    queue("one")
    assert len(channel.deliver(status, body)) == 1
    page = channel.settings()
    assert "Posting is failing." in page and reason in page and "are posted" not in page
    assert channel.posted(after=4) == []
    assert channel.posted(after=1) == ["one"]
    assert "failing" not in channel.settings() and reason not in channel.settings()


def test_a_post_is_given_up_after_eight_tries_and_counted(channel):
    queue("one")
    assert [len(channel.deliver(500, after=HOUR)) for _ in range(9)] == [1] * 8 + [0]
    assert "None is waiting. 1 post was given up" in channel.settings()


@pytest.mark.parametrize(
    ("status", "body", "cure"),
    [
        (400, FORUM, "followed by ?thread_id="),
        (400, {"code": 10003, "message": "Unknown Channel"}, "check any thread_id"),
        (400, {"code": 160005, "message": "Thread is locked"}, "Open the thread again"),
        (401, {"code": 50027, "message": "Invalid Webhook Token"}, "Make a new webhook"),
        (403, {"code": 50013, "message": "Missing Permissions"}, "still allows this webhook"),
        (404, {"code": 10015, "message": "Unknown Webhook"}, "Make a new webhook"),
        (404, {"code": 0, "message": "404: Not Found"}, "Make a new webhook"),
    ],
)
def test_a_refused_address_stops_posting_and_its_posts_go_to_the_next(channel, status, body, cure):
    queue("one")
    assert len(channel.deliver(status, body)) == 1
    queue("two")
    assert channel.deliver(after=HOUR) == []
    page = channel.settings()
    assert "Posting has stopped." in page and body["message"] in page and cure in page
    assert "2 posts are waiting." in page and "canary" not in channel.referee.page("settings/")
    assert "The 2 waiting posts will go to it" in channel.referee.page("settings/discord")

    channel.connect("second")
    assert "Discord answered" not in channel.settings()
    requests = channel.deliver()
    assert [request.message["content"] for request in requests] == ["one", "two", webhooks.GREETING]
    assert all("/12/second?" in request.path for request in requests)


@pytest.mark.parametrize("body", [{"code": 200000}, {"code": 50035, "errors": {"content": {}}}])
def test_a_post_refused_for_its_words_holds_up_no_other(channel, body):
    queue("one")
    channel.deliver(400, body)
    assert "That post is left out." in channel.settings()
    queue("two")
    assert channel.posted() == ["two"]


@pytest.mark.parametrize(
    ("body", "headers", "seconds"),
    [
        ({"retry_after": 64.57}, {}, 64.57),
        ({"retry_after": 7_200}, {}, 7_200),
        ({"retry_after": 0}, {}, 1),
        ({"retry_after": 90}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 2}, 90),
        ("<html>Banned for now</html>", {"Retry-After": 600}, 600),
        ({"retry_after": "soon"}, {"Retry-After": "nan"}, 30),
        ({"retry_after": 1e300}, {}, 86_400),
    ],
)
def test_a_429_is_waited_out_as_told(channel, body, headers, seconds):
    queue("one")
    assert len(channel.deliver(429, body, headers)) == 1
    assert "Discord has asked for a pause." in channel.settings() and "failing" not in channel.settings()
    assert channel.posted(after=seconds - 0.1) == []
    assert channel.posted(after=0.2) == ["one"]


def test_a_wait_can_be_given_as_a_date_and_with_any_status(channel):
    queue("one")
    channel.deliver(503, "", {"Retry-After": format_datetime(channel.now + timedelta(seconds=100), usegmt=True)})
    assert channel.posted(after=98) == []
    assert channel.posted(after=3) == ["one"]


def test_being_told_to_wait_never_uses_up_a_try(channel):
    queue("one")
    Post.objects.update(attempts=sending.MOST_ATTEMPTS - 1)
    for _ in range(sending.MOST_ATTEMPTS):
        assert len(channel.deliver(429, "", {"Retry-After": 2}, after=2)) == 1
    assert channel.posted(after=2) == ["one"]


def test_nothing_is_sent_while_no_requests_remain(channel):
    queue("one", "two", "three")
    assert len(channel.deliver(200, {}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 2.5})) == 1
    assert channel.posted(after=2.4) == []
    assert len(channel.deliver(200, {}, {"X-RateLimit-Remaining": 4, "X-RateLimit-Reset-After": 2}, after=0.2)) == 2


@pytest.mark.parametrize(("is_global", "others"), [(True, []), (False, ["theirs"])])
def test_only_a_global_limit_holds_back_another_campaign(channel, simple, is_global, others):
    webhooks.connect(member=simple.member, url="https://discord.com/api/webhooks/56/theirs")
    Post.objects.all().delete()
    queue("ours")
    channel.deliver(429, {"retry_after": 60, "global": is_global}, after=30)
    outbox.add_post(Webhook.objects.latest("pk").pk, "theirs")
    assert channel.posted() == others


@pytest.fixture
def closed_port():
    """Bound, so that nothing else can take it, but never listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    ("proxy", "status", "reason"),
    [
        ("http://127.0.0.1:{closed}", 200, "could not be reached"),
        ("{stand_in}", 502, "could not be reached"),
        ("{stand_in}", 403, "could not be reached"),
        ("{stand_in}", None, "could not be reached"),
        ("gopher://127.0.0.1:{closed}", 200, "proxy or certificate settings"),
    ],
)
def test_a_post_that_never_passed_the_proxy_is_tried_again(channel, closed_port, monkeypatch, proxy, status, reason):
    queue("one")
    Webhook.objects.update(url=Replace("url", Value("http:"), Value("https:")))
    monkeypatch.setenv("HTTPS_PROXY", proxy.format(closed=closed_port, stand_in=channel.server.url))
    methods = [request.method for request in channel.deliver(status)]
    assert methods == (["CONNECT"] if proxy == "{stand_in}" else [])
    assert reason in channel.settings()

    Webhook.objects.update(url=Replace("url", Value("https:"), Value("http:")))
    monkeypatch.delenv("HTTPS_PROXY")
    assert channel.posted(after=5) == ["one"]


def test_a_post_that_left_and_got_no_answer_is_not_sent_twice(channel):
    queue("one")
    assert len(channel.deliver(None)) == 1
    assert channel.posted(after=HOUR) == []
    assert "may be missing" in channel.settings()


def test_no_redirect_is_followed(channel):
    queue("one")
    assert len(channel.deliver(307, "", {"Location": f"{channel.server.url}/elsewhere"})) == 1


def test_a_second_process_finds_the_webhook_taken_even_after_a_test(channel):
    queue("one")
    assert len(sending._take_due()) == 1
    send_test(channel)
    assert channel.posted() == []
    assert channel.posted(after=sending.HOLD.seconds) == ["one", webhooks.TEST]


def test_the_old_address_s_late_refusal_does_not_stop_the_new_one(channel):
    queue("one")
    (post,) = sending._take_due()
    channel.connect("second")
    sending._record(post, sending.Delivery(sending.Outcome.STOP, "Gone.", wait=60))
    assert channel.posted() == ["one", webhooks.GREETING]


@pytest.mark.parametrize("status", [403, 500])
def test_a_test_tries_again_at_once_and_a_double_tap_sends_one(channel, status):
    queue("one")
    channel.deliver(status, "")
    send_test(channel)
    send_test(channel)
    assert channel.posted() == ["one", webhooks.TEST]
    assert "are posted to your channel" in channel.settings()


def test_a_test_keeps_to_discord_s_wait_and_a_new_address_does_not(channel):
    queue("one")
    channel.deliver(429, {"retry_after": 60})
    send_test(channel)
    channel.connect()
    assert channel.posted() == []
    channel.connect("second")
    assert channel.posted() == ["one", webhooks.TEST, webhooks.GREETING]


def test_a_test_from_a_stale_page_is_refused(channel):
    channel.referee.form("settings/discord/disconnect")
    refused_page(channel.referee.form("settings/discord/test"))


def test_only_the_newest_posts_are_kept_waiting(channel, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 2)
    queue("one", "two", "three", "four")
    assert "2 posts are waiting. 2 posts were given up" in channel.settings()
    assert channel.posted() == ["three", "four"]
