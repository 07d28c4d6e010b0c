"""Again repeats the last check as it was asked, and never more openly."""

import pytest

from tests.forms import refused_page


def press_again(person, **fields):
    return person.form("roll", again=1, **fields)


def newest(person):
    return person.get("/log", kind="roll")["items"][0]


@pytest.mark.parametrize("visibility", ["private", "blind", "secret"])
def test_again_is_as_closed_as_now_chosen(cast, visibility):
    cast.referee.roll(cast.wren, "Hide")
    press_again(cast.referee, visibility=visibility)
    assert newest(cast.referee)["visibility"] == visibility


def test_again_hides_the_target_if_that_is_now_ticked(cast):
    cast.referee.roll(cast.wren, "Hide", "77+")
    press_again(cast.referee, hide_target="on")
    assert "hidden target" in newest(cast.ben)["text"]


def test_a_secret_check_is_repeated_in_secret_after_it_was_revealed(cast):
    roll = cast.referee.roll(cast.wren, "Hide", visibility="secret")
    cast.referee.post(f"/rolls/{roll['id']}/reveal")
    press_again(cast.referee, visibility="public")
    assert newest(cast.referee)["visibility"] == "secret"


def test_again_uses_real_dice_and_a_note(cast):
    cast.referee.roll(cast.wren, "Lore", "d100", note="first")
    press_again(cast.referee, faces="73", note="second")
    assert (newest(cast.referee)["faces"], newest(cast.referee)["note"]) == ([73], "second")


@pytest.mark.parametrize(
    ("typed", "named"),
    [({"modifier": "2"}, "a modifier"), ({"skill": "Climb"}, "a skill"), ({"against": "Guard"}, "an opponent")],
)
def test_again_refuses_what_it_would_not_use(cast, typed, named):
    cast.referee.roll(cast.wren, "Hide")
    reply = press_again(cast.referee, **typed)
    assert named in refused_page(reply)
    assert len(cast.referee.log(kind="roll")) == 1


def test_after_a_call_the_button_says_so_and_calls_again(cast):
    cast.referee.roll(cast.odile, "Lore")
    (call,) = cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide", "chance": "2-in-6"}])
    cast.ann.post(f"/calls/{call['id']}/answer")
    page = cast.referee.page()
    assert "Call again" in page and "Wren · Hide, 2-in-6" in page
    press_again(cast.referee)
    assert [call["skill"] for call in cast.ann.get("/calls")] == ["Hide"]


def test_again_ignores_an_amendment(cast):
    roll = cast.referee.roll(cast.wren, "Lore", "4+")
    cast.referee.patch(f"/rolls/{roll['id']}", modifier=3, chance="6+")
    press_again(cast.referee, faces="2")
    assert newest(cast.referee)["text"] == "Wren, Lore: failure. The d6 shows 2, and it needed 4 or more."


def test_rerolling_one_tie_leaves_again_on_the_whole_check(cast):
    check = {"character": cast.odile, "skill": "Hide", "faces": [3]}
    foes = [{"name": "Guard", "faces": [3]}, {"name": "Dog", "faces": [1]}]
    tie, _ = cast.referee.post("/rolls/group", checks=[check], opponents=foes)
    cast.referee.post(f"/rolls/{tie['id']}/reroll")
    assert len(cast.referee.post("/rolls/repeat")) == 2


def test_one_character_s_modifier_is_not_passed_to_another(cast):
    pip = cast.referee.add("Pip")
    checks = [{"character": cast.wren, "skill": "Lore", "modifier": -3}, {"character": cast.odile, "skill": "Lore"}]
    cast.referee.post("/rolls/group", checks=checks)
    newcomer, wren = cast.referee.post("/rolls/repeat", characters=[pip, cast.wren])
    assert "−3" not in newcomer["text"] and "−3" in wren["text"]


def test_a_modifier_given_to_the_whole_group_is_passed_on(cast):
    pip = cast.referee.add("Pip")
    own_row = {f"{cast.wren}-modifier": "-3"}
    cast.referee.form("roll", character=[cast.wren, cast.odile], skill="Lore", chance="3+", modifier="1", **own_row)
    assert "+1 modifier" in cast.referee.post("/rolls/repeat", characters=[pip])[0]["text"]


def test_a_lowered_bonus_is_repeated_and_does_not_hold_up_someone_unskilled(cast):
    cast.referee.roll(cast.wren, "Hide", "50%", bonus=5)
    assert "needed 55 or less" in cast.referee.post("/rolls/repeat")[0]["text"]
    assert "needed 50 or less" in cast.referee.post("/rolls/repeat", characters=[cast.odile])[0]["text"]
