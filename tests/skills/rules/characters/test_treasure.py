"""Sharing out treasure, and experience for gold. Shares and rates are in hundredths."""

import pytest

from skills.rules import divide, experience_for


def test_each_portion_is_rounded_down_and_the_rest_is_left():
    # Two and a half shares of 1,004 gp are 401.6 gp each.
    division = divide(1_004, {"Wren": 100, "Odile": 100, "Porter": 50, "Mule": 0})
    assert (division.portions, division.left) == ({"Wren": 401, "Odile": 401, "Porter": 200}, 2)


@pytest.mark.parametrize(("gold", "rate", "experience"), [(1_000, 100, 1_000), (999, 50, 499), (-999, 50, -499)])
def test_experience_is_rounded_towards_nothing_so_a_refund_takes_back_what_was_given(gold, rate, experience):
    assert experience_for(gold, rate) == experience
