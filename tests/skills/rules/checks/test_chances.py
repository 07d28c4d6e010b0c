import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.errors import Refusal
from skills.rules import PRESETS
from skills.rules.checks.dice import Dice
from skills.rules.checks.phrases import read_phrase
from tests.factories import refused

READINGS = {
    (None, None, False): ["", "  "],
    (None, 10, False): ["10+", "10", "10 or better", "10 +"],
    (Dice(1, 100), 50, True): ["50%", "50 percent", "d% <= 50", "50/50", "d00 <= 50"],
    (Dice(1, 6), 2, True): [
        "2-in-6",
        "2 IN 6",
        "2:6",
        "2/6",
        "1-2 on d6",
        "1–2 on D6",
        "1 or 2 on a d6",
        "a 2 in 6 chance",
        "(2-in-6).",
        "2‑in‑6",
        "two in six",
        "2 in 1d6",
        "1-2 in 6",
        "on a roll of 1-2 on 1d6",
    ],
    (Dice(1, 6), 5, False): ["5-6 on d6", "5 or 6 on a d6"],
    (Dice(2, 6), 9, False): ["2d6 9+", "2d6 >= 9", "2D6≥9"],
    (Dice(3, 6, -2), 9, False): ["3d6−2 9+", "3d6+-2 9+", "3d6 - 2 9+"],
    (Dice(1, 20), 13, True): [
        "d20 <= 13",
        "d20 13 or less",
        "d20 ≤ DEX",
        "roll under Dexterity",
        "DEX check",
        "roll equal to or under DEX",
    ],
    (Dice(1, 20, 1), None, False): ["d20+1"],
    (Dice(2, 6, 4), None, False): ["2d6+3+1"],
    (Dice(1, 20, 1), 15, False): ["d20+1 15+"],
    (Dice(1, 20), 15, False): ["15+ on 1d20", "equal to or greater than 15 on a d20"],
    (Dice(2, 6), 7, True): ["7 or less on 2d6"],
    (Dice(1, 8), 3, True): ["1 to 3 on d8", "1, 2 or 3 on a d8"],
    (Dice(1, 100), 71, False): ["71-00 on d%", "71–00 on d00"],
    (Dice(1, 100), 60, True): ["60/40", "a 60% chance", "01-60 on d%"],
    (Dice(4, 6), 13, True): ["4d6 under DEX"],
}


@pytest.mark.parametrize(("text", "meaning"), [(text, key) for key, texts in READINGS.items() for text in texts])
def test_chances_as_people_type_them(text, meaning):
    chance = read_phrase(text, {"dex": 13})
    assert (chance.dice, chance.number, chance.low) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "2d6 9+ twice",
        "4d6r1",
        "hard",
        "d20 <= str",
        "11d6",
        "1-in-1",
        "d6+101",
        "3-4 on d6",
        "2 or 5 on a d6",
        "1-7 on d6",
        "d66 40+",
        "2 in 6 per turn unless lit",
        "luck check",
        "10 or less",
        "9" * 101,
    ],
)
def test_a_refusal_names_the_part_not_understood(text):
    with refused(field="chance"):
        read_phrase(text, {"dex": 13})


@given(st.text() | st.text("0123456789d%+-<=:/ ion", max_size=14))
def test_any_text_is_refused_or_reads_the_same_twice(text):
    try:
        chance = read_phrase(text, {})
    except Refusal as refusal:
        assert refusal.field == "chance"
    else:
        assert read_phrase(chance.text, {}) == chance


@given(st.sampled_from([text for texts in READINGS.values() for text in texts]), st.text("xyzq!*", min_size=1))
def test_no_suffix_is_dropped(text, suffix):
    with pytest.raises(Refusal):
        read_phrase(f"{text} {suffix}", {"dex": 13})


@pytest.mark.parametrize("text", ["-", ".", "totals"])
def test_only_nothing_and_the_word_total_ask_for_a_total(text):
    system = PRESETS["middle-road"].rules.system
    assert system.read_chance("Total", {}).number is None
    with refused(field="chance"):
        system.read_chance(text, {})


def test_a_bare_number_goes_the_way_that_the_system_rolls():
    assert read_phrase("12", {}, rolls_low=True).low
    with refused(field="chance"):
        read_phrase("12+", {}, rolls_low=True)
