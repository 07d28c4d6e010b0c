import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Entry


def told(page):
    section = re.search(r'id="missed".*?</section>', page, re.DOTALL)
    return re.findall(r"<(?:li|summary[^>]*)>([^<]+)</", section[0]) if section else []


def dismissal(page):
    return re.search(r'formaction="([^"]+/dismiss)"', page)[1]


def refresh(player):
    return player.browser.get(player.url, headers={"Held-Parts": "none"}).text


def pay(cast, amount, character=None):
    cast.referee.post(f"/characters/{character or cast.wren}/gold", amount=amount)


@pytest.fixture
def ann(cast):
    """She has looked once, and the first look tells of nothing."""
    assert told(cast.ann.page()) == []
    return cast.ann


def test_a_returning_player_is_told_of_their_own_characters_until_they_dismiss_it(cast, ann):
    cast.referee.enrol(cast.wren)
    cast.referee.to_day(30)
    cast.referee.patch(f"/characters/{cast.wren}", level=5)
    cast.referee.roll(cast.wren)
    pay(cast, 7, cast.odile)
    lines = told(ann.page())
    assert {"Wren is now skilled in Tracking.", "Wren reaches level 5."} <= set(lines)
    assert not any("Odile" in line or "shows" in line for line in lines)
    assert told(refresh(ann)) == told(ann.page()) == lines
    button = dismissal(ann.page())
    for _ in range(2):
        ann.browser.post(button)
    assert told(ann.page()) == []


def test_what_an_open_page_showed_and_what_the_player_did_are_no_news(cast, ann):
    pay(cast, 7)
    assert told(refresh(ann)) == []
    ann.post(f"/characters/{cast.wren}/gold", amount=1)
    assert told(ann.page()) == []


def test_a_page_that_slept_is_told_when_it_wakes(cast, ann):
    pay(cast, 7)
    Entry.objects.update(written=timezone.now() - timedelta(hours=1))
    assert told(refresh(ann)) == ["Wren gains 7 gp."]


def test_a_stale_page_dismisses_only_what_it_showed(cast, ann):
    pay(cast, 7)
    stale = ann.page()
    pay(cast, 8)
    ann.page()
    ann.browser.post(dismissal(stale))
    assert told(ann.page()) == ["Wren gains 8 gp."]


def test_what_is_undone_is_told_no_more(cast, ann):
    pay(cast, 7)
    ann.page()
    cast.referee.post("/undo")
    assert "Since you last looked" not in ann.page()


def test_a_referee_viewing_as_the_player_sees_it_and_uses_nothing_up(cast, ann):
    pay(cast, 7)
    borrowed = f"?as={ann.member.uid}"
    assert told(cast.referee.page(borrowed)) == ["Wren gains 7 gp."]
    cast.referee.browser.get(cast.referee.url + borrowed, headers={"Held-Parts": "none"})
    page = ann.page()
    assert cast.referee.browser.post(dismissal(page) + borrowed).status_code == 403
    assert told(ann.page()) == ["Wren gains 7 gp."]


def test_a_refresh_after_a_roll_neither_writes_nor_looks_for_news(cast, ann):
    pay(cast, 7)
    ann.page()
    refresh(ann)
    cast.referee.roll(cast.wren)
    with CaptureQueriesContext(connection) as queries:
        refresh(ann)
    assert not [query for query in queries if re.search(r"UPDATE|MIN\(|COUNT\(", query["sql"])]
