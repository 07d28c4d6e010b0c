import pytest

from skills.rules.checks.dice import Dice


@pytest.mark.parametrize("sides", [2, 6, 8, 10, 12, 20, 100])
def test_thrown_dice_show_every_face_and_no_other(sides):
    """The real source of chance cannot be seeded. A fair d100 fails this less than once in 10**41 runs."""
    seen = {face for _ in range(1_000) for face in Dice(10, sides).throw()}
    assert seen == set(range(1, sides + 1))
