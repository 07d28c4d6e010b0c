"""An amendment judges the same dice again, everywhere that they were used."""


def hides(character, face=None):
    return {"character": character, "skill": "Lore", "faces": face and [face]}


def foe(name, face):
    return {"name": name, "faces": [face]}


def text_of(person, roll):
    return person.get(f"/rolls/{roll['id']}")["text"]


def test_a_ruling_stands_through_an_amendment(cast):
    roll = cast.referee.roll(cast.wren, "Lore", "6+", faces=[1])["id"]
    cast.referee.form(f"rolls/{roll}/success")
    cast.referee.form(f"rolls/{roll}/1")
    amended = cast.referee.get(f"/rolls/{roll}")
    assert (amended["total"], amended["outcome"]) == (2, "success")


def test_an_opponent_s_modifier_changes_for_all_who_met_them(cast):
    checks = [hides(cast.wren, 4), hides(cast.odile, 5)]
    first, second = cast.referee.post("/rolls/group", checks=checks, opponents=[foe("Guard", 3)])
    cast.referee.patch(f"/rolls/{first['id']}", opponent_modifier=2)
    assert ": failure. " in text_of(cast.referee, first)
    assert text_of(cast.referee, first).endswith("Guard’s d6 shows 3, making 5 with a +2 modifier.")
    assert ": tie. " in text_of(cast.referee, second)
    assert text_of(cast.referee, second).endswith("Guard’s d6 shows 3, making 5 with a +2 modifier.")


def test_one_who_has_yet_to_answer_meets_the_amended_throw(cast):
    calls = cast.referee.post("/calls", checks=[hides(cast.wren), hides(cast.odile)], opponents=[foe("Guard", 3)])
    (first,) = cast.ann.post(f"/calls/{calls[0]['id']}/answer")
    cast.referee.patch(f"/rolls/{first['id']}", opponent_modifier=2)
    assert cast.ben.get("/calls")[0]["odds"].startswith("17% (1/6)")
    (second,) = cast.ben.post(f"/calls/{calls[1]['id']}/answer")
    assert "Guard’s d6 shows 3, making 5 with a +2 modifier" in second["text"]


def test_steps_on_either_row_of_one_throw_add_up(cast):
    rows = cast.referee.post("/rolls/group", checks=[hides(cast.odile, 1)], opponents=[foe("Guard", 3), foe("Dog", 6)])
    cast.referee.form(f"rolls/{rows[0]['id']}/2")
    cast.referee.form(f"rolls/{rows[1]['id']}/1")
    assert [cast.referee.get(f"/rolls/{row['id']}")["total"] for row in rows] == [4, 4]


def test_a_tie_that_was_rolled_again_takes_no_correction(cast):
    tie = cast.referee.roll(cast.odile, "Lore", faces=[3], opponent=foe("Guard", 3))["id"]
    cast.referee.post(f"/rolls/{tie}/reroll")
    cast.referee.refused(f"/rolls/{tie}", "PATCH", modifier=1)
    cast.referee.refused(f"/rolls/{tie}/overrule", outcome="success")


def test_clearing_a_lowered_bonus_gives_it_back_in_full(cast):
    roll = cast.referee.roll(cast.wren, "Hide", "50%", bonus=5)
    cast.referee.form(f"rolls/{roll['id']}/", bonus="")
    assert "needed 65 or less" in text_of(cast.referee, roll)
