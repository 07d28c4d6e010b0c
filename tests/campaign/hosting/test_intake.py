"""The intake and its connections, around a toy application on one thread, with the waits cut short."""

import errno
import socket
import threading
import tracemalloc
from contextlib import suppress
from tempfile import SpooledTemporaryFile

import httpx
import pytest
import uvicorn

from campaign import limits
from campaign.hosting import intake
from campaign.hosting.connections import ImpatientProtocol
from tests.server import eventually, free_port

PIECE = b"x" * 65_536
LONG_REPLY = [PIECE] * 500


def toy(environ, start_response):
    """Answers with the refusal, or else with how much it could read."""
    if refusal := environ.get(intake.REFUSAL):
        start_response(f"{refusal.status} Refused", [])
        return [refusal.message.encode()]
    start_response("200 OK", [])
    if environ["PATH_INFO"] == "/long":
        return LONG_REPLY
    pieces = iter(lambda: environ["wsgi.input"].read(len(PIECE)), b"")
    return [str(sum(map(len, pieces))).encode()]


@pytest.fixture
def server(monkeypatch):
    async def let_anyone_in(path, headers):
        pass

    monkeypatch.setattr(intake, "_must_be_signed_in", let_anyone_in)
    application = intake.Intake(toy, threads=1)
    config = uvicorn.Config(application, port=free_port(), http=ImpatientProtocol, lifespan="off", log_config=None)
    running = uvicorn.Server(config)
    thread = threading.Thread(target=running.run)
    thread.start()
    eventually(lambda: running.started)
    yield running
    running.should_exit = True
    thread.join()


def open_with(server, start):
    connection = socket.create_connection(("127.0.0.1", server.config.port), timeout=20)
    connection.sendall(start)
    return connection


def post(server, path, content):
    return httpx.post(f"http://127.0.0.1:{server.config.port}{path}", content=content, trust_env=False, timeout=20)


@pytest.mark.parametrize(("limit", "value"), [("SILENCE_SECONDS", 0.5), ("REQUEST_MINUTES", 0.001)])
def test_a_body_that_takes_too_long_is_refused(server, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with open_with(server, b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\nname=") as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_a_large_upload_is_not_held_in_memory(server):
    post(server, "/", b"loads whatever a first request loads")
    tracemalloc.start()
    try:
        reply = post(server, "/campaigns/import", iter([PIECE] * 640))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert int(reply.text) == 40 * limits.MEGABYTE
    assert peak < 5 * limits.MEGABYTE


def test_a_full_disk_is_named(server, monkeypatch):
    def fail(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SpooledTemporaryFile, "rollover", fail)
    reply = post(server, "/", PIECE * 2)
    assert reply.status_code == 507
    assert "No space left on device" in reply.text


def test_a_reply_that_nobody_reads_holds_no_thread(server):
    with open_with(server, b"GET /long HTTP/1.1\r\nHost: x\r\n\r\n") as connection:
        assert connection.recv(12) == b"HTTP/1.1 200"
        assert post(server, "/", b"hello").text == "5"


@pytest.mark.parametrize("start", [b"", b"GET / HTTP/1.1\r\nHo", b"GET / HTTP/1.1\r\nHost: x\r\n\r\nGET / HT"])
def test_a_connection_whose_headers_never_end_is_closed(server, monkeypatch, start):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.2)
    server.config.timeout_keep_alive = 600
    with open_with(server, start) as connection, suppress(ConnectionResetError):
        while connection.recv(1_000):
            pass
    eventually(lambda: not server.server_state.connections)


def test_a_connection_whose_reply_is_never_read_is_closed(server, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.5)
    with open_with(server, b"GET /long HTTP/1.1\r\nHost: x\r\n\r\n") as connection:
        assert connection.recv(12) == b"HTTP/1.1 200"
        eventually(lambda: not server.server_state.connections)
