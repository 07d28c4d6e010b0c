import icepool
import pytest

from campaign.errors import Refusal
from skills.forms.dice import RealDice
from skills.rules.checks.dice import Dice


@pytest.mark.parametrize("sides", [2, 6, 8, 10, 12, 20, 100])
def test_thrown_dice_show_every_face_and_no_other(sides):
    """The real source of chance cannot be seeded. A fair d100 fails this less than once in 10**41 runs."""
    seen = {face for _ in range(1_000) for face in Dice(10, sides).throw()}
    assert seen == set(range(1, sides + 1))


@pytest.mark.parametrize(
    ("dice", "typed", "faces"),
    [
        (Dice(1, 10), "0", (10,)),
        (Dice(2, 10), "0 7", (10, 7)),
        (Dice(1, 100), "90 0", (90,)),
        (Dice(1, 100), "30 7", (37,)),
        (Dice(1, 100), "00 5", (5,)),
        (Dice(1, 100), "00 0", (100,)),
        (Dice(1, 100), "0 0", (100,)),
        (Dice(1, 100), "00", (100,)),
    ],
)
def test_real_ten_sided_dice_are_read_as_they_are_marked(dice, typed, faces):
    assert dice.accept(RealDice().clean(typed)) == faces


@pytest.mark.parametrize(
    ("dice", "faces"), [(Dice(1, 6), (0,)), (Dice(1, 100), (0,)), (Dice(1, 100), (35, 2)), (Dice(1, 100), (30, 12))]
)
def test_faces_that_the_dice_could_not_show_are_refused(dice, faces):
    with pytest.raises(Refusal):
        dice.accept(faces)


@pytest.mark.parametrize(("count", "sides", "keep"), [(2, 2, 1), (2, 100, 1), (4, 6, 3), (6, 33, 5), (10, 20, 10)])
def test_the_ways_to_throw_each_total_agree_with_icepool(count, sides, keep):
    die = icepool.d(sides)
    assert Dice(count, sides, keep=keep).ways() == dict(die.highest(count, keep))
    assert Dice(count, sides, keep=keep, keeps_lowest=True).ways() == dict(die.lowest(count, keep))
