"""The cache holds only what was committed, and only so much of it."""

from unittest.mock import Mock

from campaign.cache import SLOT_BYTES, Cache, cache
from skills.selectors import parties


def test_a_write_that_is_rolled_back_never_shows(cast):
    body = {"checks": [{"character": cast.wren, "skill": "Hide"}]}
    (call,) = cast.referee.send("POST", "/calls", key="k", json=body).json()
    assert cast.referee.send("POST", f"/calls/groups/{call['group']}/withdraw", key="k").status_code == 422
    cast.referee.roll(cast.odile, "Juggling")
    page = cast.referee.page()
    assert "Waiting on Hide" in page and "Odile, Juggling" in page and "withdrawn" not in page


def test_a_preview_leaves_nothing_in_the_cache(cast):
    cast.referee.enrol(cast.odile)
    assert cast.referee.get("/time/preview", days=30)["ranks"]
    cast.referee.post("/time", days=1)
    assert cast.ben.rank(cast.odile) is None and "is now skilled" not in cast.ben.page()


def test_a_value_is_made_again_only_under_another_version():
    cache, made = Cache(10_000), []
    for version in ("a", "a", "b", "b", "", ""):
        cache.get("key", version, lambda version=version: made.append(version))
    assert made == ["a", "b", "", ""]


def test_a_full_cache_drops_what_has_gone_unused_the_longest():
    cache, made = Cache(2 * (SLOT_BYTES + 100)), []
    for key in ("a", "b", "a", "c", "a", "b"):
        cache.get(key, 1, lambda key=key: made.append(key), weigh=lambda value: 100)
        assert cache.size <= cache.most_bytes
    assert made == ["a", "b", "c", "b"]


def test_a_value_too_large_for_the_cache_pushes_nothing_out():
    cache, made = Cache(SLOT_BYTES + 100), []
    for key, size in (("small", 100), ("large", 101), ("small", 100), ("large", 101)):
        cache.get(key, 1, lambda key=key: made.append(key), weigh=lambda value, size=size: size)
    assert made == ["small", "large", "large"]


def test_a_request_loads_its_party_once_though_the_cache_has_no_room(cast, monkeypatch):
    loading = Mock(wraps=parties.load_party)
    monkeypatch.setattr(parties, "load_party", loading)
    monkeypatch.setattr(parties, "cache", Cache(0))
    requests = [
        lambda: cast.ann.get("/characters"),
        lambda: cast.ann.roll(cast.wren),
        lambda: cast.ann.send("PATCH", f"/characters/{cast.wren}", key="k", json={"gold": 1}),
        lambda: cast.ann.page(f"characters/{cast.wren}/planner"),
        lambda: cast.referee.get("/time/preview", days=30),
        cast.referee.page,
    ]
    for request in requests:
        loading.reset_mock()
        request()
        assert loading.call_count == 1


def test_playing_on_adds_nothing_to_the_cache_but_the_log_s_new_lines(cast):
    def weight_after(levels):
        for level in levels:
            cast.referee.patch(f"/characters/{cast.wren}", level=level)
            cast.referee.page()
        return cache.size

    before = weight_after([5, 6] * 5)
    assert weight_after([5, 6] * 5) - before < 10 * 3_000
