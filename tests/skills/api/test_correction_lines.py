"""One throw against several foes is corrected in lines that can be told apart, and that count no hidden foe."""

import pytest


def contest(cast, *opponents, **options):
    check = {"character": cast.odile, "skill": "Lore", "faces": [3]}
    return [row["id"] for row in cast.referee.post("/rolls/group", checks=[check], opponents=opponents, **options)]


def foe(name, face=2):
    return {"name": name, "faces": [face]}


def corrections(person):
    newest_first = person.get("/log")["items"]
    return [item["text"] for item in reversed(newest_first) if item["kind"] == "correction"]


def test_voiding_and_restoring_a_throw_each_take_one_line(cast):
    rows = contest(cast, foe("Guard"), foe("Dog"))
    cast.referee.post(f"/rolls/{rows[1]}/void")
    assert [cast.ben.get(f"/rolls/{row}")["void"] for row in rows] == [True, True]
    cast.referee.post(f"/rolls/{rows[0]}/restore")
    assert [cast.ben.get(f"/rolls/{row}")["void"] for row in rows] == [False, False]
    for person in (cast.referee, cast.ben):
        assert corrections(person) == ["Odile’s Lore roll is void.", "Odile’s Lore roll is restored."]


def test_an_amendment_names_each_foe_and_numbers_those_of_one_name(cast):
    rows = contest(cast, foe("Guard"), foe("Guard"), foe("Dog", 6))
    cast.referee.patch(f"/rolls/{rows[0]}", modifier=1)
    for person in (cast.referee, cast.ben):
        assert corrections(person) == [
            "Odile’s Lore roll against Guard 1 is amended (modifier from +0 to +1), and is a success.",
            "Odile’s Lore roll against Guard 2 is amended (modifier from +0 to +1), and is a success.",
            "Odile’s Lore roll against Dog is amended (modifier from +0 to +1), and is a failure.",
        ]


def test_a_ruling_names_the_foe_that_it_is_against(cast):
    rows = contest(cast, foe("Guard"), foe("Dog"))
    cast.referee.post(f"/rolls/{rows[1]}/overrule", outcome="failure")
    assert corrections(cast.ben) == ["Odile’s Lore roll against Dog is overruled as a failure."]


def lines_after_correcting(cast, rows):
    earlier = len(corrections(cast.ben))
    cast.referee.patch(f"/rolls/{rows[-1]}", modifier=1)
    cast.referee.post(f"/rolls/{rows[-1]}/void")
    return corrections(cast.ben)[earlier:]


def test_a_player_reads_the_same_however_many_foes_are_hidden(cast):
    against_one = lines_after_correcting(cast, contest(cast, foe("Guard"), hide_target=True))
    against_two = lines_after_correcting(cast, contest(cast, foe("Guard"), foe("Dog"), hide_target=True))
    assert against_one == against_two == ["Odile’s Lore roll is amended.", "Odile’s Lore roll is void."]
    assert corrections(cast.referee)[-2].startswith("Odile’s Lore roll against Dog is amended")


@pytest.mark.parametrize("hidden_from_the_start", [True, False])
def test_a_hidden_character_among_the_foes_changes_nothing_that_a_player_reads(cast, hidden_from_the_start):
    against_one = lines_after_correcting(cast, contest(cast, foe("Guard")))
    rival = cast.referee.add("Rival", hidden=hidden_from_the_start)
    rows = contest(cast, {"character": rival, "skill": "Lore"}, foe("Guard"))
    cast.referee.patch(f"/characters/{rival}", hidden=True)
    assert lines_after_correcting(cast, rows) == against_one
