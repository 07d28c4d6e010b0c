"""A course starts only on the price and the length that the referee's page showed."""

import pytest

from tests.client import HESK
from tests.forms import refused_page, values_of

COURSE = {"skill": "Lore", "teacher": "Hesk"}


@pytest.fixture(params=["Start training", "Terms…"])
def path(request, cast):
    if request.param == "Start training":
        return f"characters/{cast.wren}/train"
    asked = cast.ann.post("/requests", character=cast.wren, skill="Lore", teacher=HESK)
    return f"requests/{asked['id']}/terms"


def previewed(referee, path):
    return values_of(referee.form(path, **COURSE, preview=1).text)


def prices(referee):
    return [course["price"] for course in referee.get("/courses")]


def test_a_price_that_changed_after_the_preview_is_shown_before_it_is_charged(cast, path):
    stale = previewed(cast.referee, path)
    cast.referee.patch("", settings={"skilled_price": 1_500})
    told = cast.referee.form(path, **stale)
    assert "1,500 gp and 30 days" in refused_page(told)
    assert prices(cast.referee) == []
    cast.referee.form(path, **values_of(told.text))
    assert prices(cast.referee) == [1_500]


def test_a_length_that_changed_after_the_preview_is_refused(cast, path):
    stale = previewed(cast.referee, path)
    cast.referee.patch("", settings={"month_days": 45})
    assert "1,000 gp and 45 days" in cast.referee.form(path, **stale).text
    assert prices(cast.referee) == []


def test_a_price_typed_since_the_preview_is_charged_at_once(cast, path):
    cast.referee.form(path, **previewed(cast.referee, path) | {"price": "0"})
    assert prices(cast.referee) == [0]


def test_approve_refuses_terms_other_than_those_beside_its_button(cast):
    asked = cast.ann.post("/requests", character=cast.wren, skill="Lore", teacher=HESK)
    approve = f"requests/{asked['id']}/approve"
    assert "changed to 1,000 gp" in cast.referee.form(f"{approve}?price=900&days=30").text
    cast.referee.form(f"{approve}?price=1000&days=30")
    assert prices(cast.referee) == [1_000]
