"""Against the real server: nothing answered is lost, and racing writes act once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.client import HESK
from tests.server import eventually, submit


def race(act, runners=8):
    with ThreadPoolExecutor(runners) as pool:
        return sorted(reply.status_code for reply in pool.map(lambda _: act(), range(runners)))


@pytest.mark.slow
def test_kill_9_under_sixteen_writers_loses_no_answered_roll(sample_server):
    with sample_server() as server:
        table, answered = server.start().api.start(), []
        pip = table.add("Pip")

        def write():
            with suppress(httpx.TransportError):
                while True:
                    answered.append(table.roll(pip)["id"])

        with ThreadPoolExecutor(16) as pool:
            writers = [pool.submit(write) for _ in range(16)]
            try:
                eventually(lambda: len(answered) >= 150)
            finally:
                server.kill()
        assert [writer.result() for writer in writers] == [None] * 16
        server.start()
        assert {item["id"] for item in table.get("/log", limit=1_000)["items"]} >= set(answered)


def test_racing_enrolments_charge_once(site):
    table = site.api.start()
    body = {"character": (pip := table.add("Pip", gold=9_000)), "skill": "Lore", "teacher": HESK}
    assert race(lambda: table.send("POST", "/courses", json=body)) == [200] + [422] * 7
    assert table.sheet(pip)["gold"] == 8_000


def test_racing_date_changes_act_once(site):
    table, browser = site.api.start(), site.signed_in(site.sample["referee"]["link"])
    assert race(lambda: table.send("POST", "/time", key="jump", json={"days": 5})) == [200] * 8
    assert race(lambda: submit(browser, f"{table.url}time/next", table.url, from_day=5)) == [302] + [422] * 7
    assert table.get()["day"] == 6


def test_racing_picks_act_once(site):
    table, skills = site.api.start("simple-2d6"), ["Arcana", "Focus", "Social", "Technical"]
    pip = table.add("Pip")
    assert race(lambda: table.send("POST", f"/characters/{pip}/picks", json={"skill": skills.pop()}), 4) == [
        200,
        422,
        422,
        422,
    ]
    assert len(table.sheet(pip)["skills"]) == 1
