import pytest

from skills.services import resolve_check
from skills.transfer.rosters import downloads
from tests.factories import check


@pytest.mark.parametrize("batch", [1, 2, 5, 6])
def test_every_roll_is_listed_once_and_in_order_whatever_the_batch(game, monkeypatch, batch):
    monkeypatch.setattr(downloads, "ROLLS_AT_A_TIME", batch)
    for face in range(1, 6):
        resolve_check(member=game.referee, request=check(game.wren, chance="4+", faces=(face,)))
    heading, *rows = downloads.rolls(game.referee)
    assert [row[heading.index("Dice")] for row in rows] == ["1", "2", "3", "4", "5"]
