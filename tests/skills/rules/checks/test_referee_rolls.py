import pytest

from skills.rules import (
    ListedResult,
    RefereeRollRequest,
    Visibility,
    read_result_lines,
    read_results_by_total,
    throw_referee_roll,
)
from tests.factories import dice, refused

REACTIONS = read_result_lines("2: Attacks\n3-5 Hostile\n6 Unsure\n12+ Glad")


def thrown(roll, *faces, **terms):
    """No character lends a modifier, so no roster is needed."""
    return throw_referee_roll(None, RefereeRollRequest("Test", roll, **terms), dice(*faces))


@pytest.mark.parametrize(
    ("roll", "modifier", "faces", "verdict"),
    [
        ("1-in-6", 0, [1], "Yes"),
        ("1-in-6", 0, [2], "No"),
        ("1-in-6", 1, [2], "Yes"),
        ("1-in-6", -1, [1], "No"),
        ("25%", 5, [30], "Yes"),
        ("25%", 5, [31], "No"),
        ("2d6 9+", 0, [4, 4], "No"),
        ("2d6 9+", 1, [4, 4], "Yes"),
    ],
)
def test_a_positive_modifier_makes_a_chance_likelier(roll, modifier, faces, verdict):
    made = thrown(roll, *faces, modifier=modifier)
    assert (made.verdict, made.happens, made.outcome) == (verdict, verdict == "Yes", None)


@pytest.mark.parametrize(
    ("total", "verdict"), [(-5, "Attacks"), (2, "Attacks"), (3, "Hostile"), (11, "Unsure"), (12, "Glad"), (40, "Glad")]
)
def test_a_result_holds_until_the_next_and_the_ends_hold_beyond_the_list(total, verdict):
    made = thrown("2d6+1", 3, 3, results=REACTIONS, modifier=total - 7)
    assert (made.total, made.verdict, made.happens) == (total, verdict, None)


def test_dice_with_no_list_give_only_a_total():
    made = thrown("3d6", 1, 2, 3)
    assert (made.total, made.verdict) == (6, "")


@pytest.mark.parametrize(
    ("line", "total", "text"),
    [
        ("2:Attacks", 2, "Attacks"),
        ("  3–5   Hostile — for now", 3, "Hostile — for now"),
        ("3 to 5: Hostile", 3, "Hostile"),
        ("2 or less: Attacks", 2, "Attacks"),
        ("−1. Flees", -1, "Flees"),
        ("1) 2d4 wolves", 1, "2d4 wolves"),
        ("1 - 1d6 orcs", 1, "1d6 orcs"),
        ("96-00 A dragon", 96, "A dragon"),
    ],
)
def test_a_line_is_read_as_tables_print_it(line, total, text):
    assert read_result_lines(line) == (ListedResult(total, text),)


def test_a_list_is_put_in_order_however_it_is_given():
    in_order = (ListedResult(9, "Calm"), ListedResult(12, "Glad"))
    assert (
        read_result_lines("12 Glad\r\n\r\n9-11 Calm") == read_results_by_total({"12": "Glad", "9": "Calm"}) == in_order
    )


@pytest.mark.parametrize(
    "typed",
    [
        "Attacks",
        "2d6 orcs",
        "2:",
        "2 -",
        "2 Yes\n2 No",
        "2-6 Yes\n6 No",
        "2-4 Yes\n6 No",
        "5-3 Yes",
        "10001 Yes",
        pytest.param("2 " + "x" * 301, id="a long result"),
        pytest.param("\n".join(f"{total} Yes" for total in range(101)), id="many results"),
        pytest.param("x" * 40_001, id="a long list"),
    ],
)
def test_a_faulty_list_is_refused(typed):
    with refused(field="results"):
        read_result_lines(typed)


def test_a_total_that_is_not_a_number_is_refused():
    with refused(field="results", naming=["“two”"]):
        read_results_by_total({"two": "Attacks"})


@pytest.mark.parametrize(
    ("roll", "terms"),
    [
        ("", {}),
        ("10+", {}),
        ("d20 <= dex", {}),
        ("11d6", {}),
        ("1-in-6", {"results": REACTIONS}),
        ("d6", {"modifier": 101}),
        ("d6", {"faces": (7,)}),
        ("d6", {"visibility": Visibility.BLIND}),
        ("d6", {"ability": "luck"}),
        ("d6", {"note": "x" * 301}),
    ],
)
def test_a_faulty_roll_is_refused(roll, terms):
    with refused():
        thrown(roll, **terms)
