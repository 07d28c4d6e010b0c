"""Senders that stall, drop out or send in chunks, against the real server."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from urllib.parse import urlencode

import pytest

from campaign import limits
from tests.forms import values_of
from tests.server import submit

FORM = "application/x-www-form-urlencoded"


def begin_post(site, path, length, start=b"", **headers):
    """Opens a connection, and sends a POST's headers and the start of its body."""
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Type: {FORM}", f"Content-Length: {length}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=20)
    connection.sendall("\r\n".join([*lines, "", ""]).encode() + start)
    return connection


def reply_on(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    return reply.status, reply.read().decode()


def cookies_of(client):
    return "; ".join(f"{name}={value}" for name, value in client.cookies.items())


def in_chunks(body, size):
    return (body[start : start + size] for start in range(0, len(body), size))


@pytest.fixture(scope="module")
def referee(site):
    return site.signed_in(site.sample["referee"]["link"])


def test_notes_cut_off_part_way_change_nothing(site, referee):
    table = site.api.start()
    wren = table.add("Wren", notes="as they were")
    path = f"{table.url}characters/{wren}/notes"
    fields = values_of(referee.get(path).text)
    del fields["notes"]
    body = urlencode({**fields, "notes": "n" * 8_000}).encode()

    with begin_post(site, path, len(body), body[:1_500], Cookie=cookies_of(referee)) as connection:
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(1) == b""
    table.roll(wren)
    assert table.sheet(wren)["notes"] == "as they were"

    with begin_post(site, path, len(body), body[:1_500], Cookie=cookies_of(referee)) as connection:
        assert table.sheet(wren)["notes"] == "as they were"
        connection.sendall(body[1_500:])
        assert reply_on(connection)[0] == 302
    assert table.sheet(wren)["notes"] == "n" * 8_000


def test_a_body_sent_in_chunks_is_read(site):
    table = site.api.start()
    (call,) = table.post("/calls", checks=[{"character": table.add("Wren"), "skill": "Hide", "chance": "50%"}])
    reply = table.send("POST", f"/calls/{call['id']}/answer", content=in_chunks(b'{"faces": [77]}', 4))
    assert reply.request.headers["Transfer-Encoding"] == "chunked"
    assert reply.json()[0]["faces"] == [77]


def test_sixty_stalled_senders_hold_up_nobody(site):
    with ExitStack() as stack:
        cookie = f"journeyman_csrf={'c' * 32}"
        stalled = [stack.enter_context(begin_post(site, "/sign-in", 9, b"name=", Cookie=cookie)) for _ in range(60)]
        table = site.api.start()
        assert table.roll(table.add("Wren"))["faces"]
        # They were still being waited for, and each is answered once it finishes.
        for connection in stalled:
            connection.sendall(b"Anna")
            assert reply_on(connection)[0] == 403


def test_too_large_a_body_is_refused_before_it_is_sent(site, referee):
    with begin_post(site, "/campaigns/import", 2 * limits.CAMPAIGN_BYTES, Cookie=cookies_of(referee)) as connection:
        status, page = reply_on(connection)
    assert status == 413
    assert "limit of 100 MB" in page


def test_too_large_a_body_in_chunks_is_refused_as_it_grows(site):
    body = json.dumps({"name": "x" * limits.REQUEST_BYTES}).encode()
    reply = site.table.send("POST", "/characters", content=in_chunks(body, 50_000))
    assert reply.status_code == 413
    assert "limit of 2 MB" in reply.json()["detail"]


def test_a_signed_out_sender_may_send_only_what_fits_in_memory(site):
    size = limits.SMALL_REQUEST_BYTES + 1
    with begin_post(site, "/campaigns/import", size, Cookie="journeyman_session=guessed") as connection:
        status, page = reply_on(connection)
    assert status == 413
    assert "You are signed out" in page

    headers = {"Authorization": "Bearer guessed"}
    reply = site.http.post("/api/v1/campaigns/import", content=in_chunks(b"x" * size, 9_000), headers=headers)
    assert reply.status_code == 401
    assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_a_large_body_from_someone_signed_in_arrives_whole(site, referee):
    table = site.api.start()
    wren = table.add("Wren")
    notes = "龍" * limits.NOTES
    path = f"{table.url}characters/{wren}/notes"
    assert submit(referee, path, **values_of(referee.get(path).text) | {"notes": notes}).status_code == 302
    assert table.sheet(wren)["notes"] == notes

    padded_export = table.send("GET", "/export").content + b" " * (3 * limits.MEGABYTE)
    copy = site.api.at(site.api.upload("/campaigns/import", padded_export)["id"])
    assert copy.get("/characters")[0]["notes"] == notes
