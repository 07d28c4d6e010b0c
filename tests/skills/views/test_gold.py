import pytest

from tests.forms import values_of


def purses(cast):
    return [cast.referee.sheet(each)["gold"] for each in (cast.wren, cast.odile)]


@pytest.mark.parametrize(
    ("typed", "gets"), [("0.5", 100), ("½", 100), ("1/2", 100), ("Half", 100), ("0,5", 100), ("1 1/2", 180), ("", 0)]
)
def test_a_share_is_read_as_people_write_it(cast, typed, gets):
    cast.referee.form("homecoming", amount="300", **{f"share-{cast.wren}": "1", f"share-{cast.odile}": typed})
    assert purses(cast) == [5_300 - gets, 5_000 + gets]


@pytest.mark.parametrize("typed", ["lots", "-1", "1e9", "1/3", "11/2"])
def test_a_share_that_cannot_be_read_pays_nobody(cast, typed):
    reply = cast.referee.form("homecoming", amount="300", **{f"share-{cast.wren}": "1", f"share-{cast.odile}": typed})
    assert (reply.status_code, purses(cast)) == (422, [5_000, 5_000])


def test_the_table_shares_out_once_however_often_its_form_is_sent(cast):
    for _ in range(2):
        cast.referee.form("treasure/as-usual", everyone="on", treasure="1,000", key="one page")
    assert purses(cast) == [5_500, 5_500]


def test_a_player_gives_from_their_sheet_and_is_offered_no_hidden_character(cast):
    cast.referee.add("Vesper", hidden=True)
    assert "Give to someone" in cast.ann.page(f"characters/{cast.wren}/gold")
    assert "Vesper" not in cast.ann.page(f"characters/{cast.wren}/give")
    cast.ann.form(f"characters/{cast.wren}/give", taker=cast.odile, amount="150")
    assert purses(cast) == [4_850, 5_150]


def test_a_hidden_character_is_offered_no_share_and_a_share_of_0_is_remembered(cast):
    rival = cast.referee.add("Sable", hidden=True, gold=0)
    page = cast.referee.page("homecoming")
    assert not values_of(page).get(f"share-{rival}")
    cast.referee.form("homecoming", **values_of(page) | {"amount": 90, f"share-{cast.odile}": "0"})
    assert [cast.referee.sheet(each)["gold"] for each in (cast.wren, cast.odile, rival)] == [5_090, 5_000, 0]
    cast.referee.patch(f"/characters/{rival}", hidden=False)
    shares = values_of(cast.referee.page("homecoming"))
    assert [shares[f"share-{each}"] for each in (cast.wren, cast.odile, rival)] == ["1", "0", "1"]


def test_coming_home_ends_the_expedition_and_one_undo_takes_back_both(cast):
    referee = cast.referee
    referee.put("/expedition", place="Woods")
    referee.form("homecoming", **values_of(referee.page("homecoming")) | {"amount": 90})
    assert (referee.get("/expedition")["place"], purses(cast)) == (None, [5_045, 5_045])
    referee.post("/undo")
    assert (referee.get("/expedition")["place"], purses(cast)) == ("Woods", [5_000, 5_000])
