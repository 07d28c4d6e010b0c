"""Whatever one tap can do by mistake, another can take back."""

from tests.client import HESK


def ask_to_train(cast):
    return cast.ann.post("/requests", character=cast.wren, skill="Tracking", teacher=HESK)["id"]


def call_on_wren(cast):
    return cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide"}])[0]


def newest(cast, **filters):
    return cast.referee.get("/log", **filters)["items"][0]["id"]


def test_undoing_an_approval_leaves_the_request_waiting_and_redo_grants_it_again(cast):
    request = ask_to_train(cast)
    cast.referee.post(f"/requests/{request}/approve")
    cast.referee.post("/undo")
    assert [each["id"] for each in cast.ann.get("/requests")] == [request]
    assert cast.ann.sheet(cast.wren)["gold"] == 5_000
    cast.referee.post("/redo")
    assert (cast.ann.get("/requests"), cast.ann.sheet(cast.wren)["gold"]) == ([], 4_000)


def test_each_undo_can_be_redone_in_turn(cast):
    states = [cast.referee.get("/characters")]
    for act in (
        lambda: cast.referee.enrol(cast.odile),
        lambda: cast.referee.to_day(30),
        lambda: cast.referee.patch(f"/characters/{cast.wren}", gold=None),
        lambda: cast.referee.post("/absences", characters=[cast.wren], status="dead"),
        lambda: cast.referee.to_day(10),
    ):
        act()
        states.append(cast.referee.get("/characters"))
    for state in reversed(states[:-1]):
        cast.referee.post("/undo")
        assert cast.referee.get("/characters") == state
    for state in states[1:]:
        cast.referee.post("/redo")
        assert cast.referee.get("/characters") == state
    cast.referee.refused("/redo")


def test_after_another_change_an_undone_entry_is_restored_from_the_log(cast):
    cast.referee.post(f"/characters/{cast.wren}/gold", amount=70)
    payment = newest(cast)
    cast.referee.post("/undo")
    cast.referee.post("/time", days=1)
    cast.referee.refused("/redo")
    cast.referee.post(f"/log/{payment}/restore")
    assert cast.ann.sheet(cast.wren)["gold"] == 5_070


def test_a_void_course_is_restored_with_its_fee_unless_another_has_taken_its_days(cast):
    cast.referee.enrol(cast.odile)
    course = newest(cast, kind="training")
    cast.referee.post(f"/log/{course}/void")
    cast.referee.enrol(cast.odile, "Lore")
    cast.referee.refused(f"/log/{course}/restore")
    cast.referee.post("/undo")
    cast.referee.post(f"/log/{course}/restore")
    sheet = cast.ben.sheet(cast.odile)
    assert (sheet["course"]["skill"], sheet["gold"]) == ("Tracking", 4_000)


def test_a_void_roll_is_restored_once(cast):
    roll = cast.ann.roll(cast.wren, "Hide")["id"]
    cast.referee.post(f"/rolls/{roll}/void")
    assert cast.referee.post(f"/rolls/{roll}/restore")["void"] is False
    cast.referee.refused(f"/rolls/{roll}/restore")


def test_a_declined_request_is_restored(cast):
    request = ask_to_train(cast)
    cast.referee.post(f"/requests/{request}/decline")
    cast.referee.post(f"/log/{newest(cast)}/restore")
    assert [each["id"] for each in cast.ann.get("/requests")] == [request]


def test_a_withdrawn_call_is_restored(cast):
    call = call_on_wren(cast)
    cast.referee.post(f"/calls/groups/{call['group']}/withdraw")
    cast.referee.post(f"/log/{call['id']}/restore")
    assert cast.ann.post(f"/calls/{call['id']}/answer")[0]["skill"] == "Hide"


def test_a_death_withdraws_what_waited_on_the_character_until_it_is_undone(cast):
    call, request = call_on_wren(cast), ask_to_train(cast)
    cast.referee.post("/absences", characters=[cast.wren], status="dead")
    assert (cast.referee.get("/calls"), cast.referee.get("/requests")) == ([], [])
    cast.ann.refused(f"/calls/{call['id']}/answer")
    cast.referee.refused("/calls", checks=[{"character": cast.wren, "skill": "Hide"}])
    cast.referee.post("/undo")
    assert [each["id"] for each in (*cast.ann.get("/calls"), *cast.ann.get("/requests"))] == [call["id"], request]


def test_the_roller_asks_about_a_likely_typo(cast):
    reply = cast.referee.form("roll", character=cast.wren, other_skill="Trackng", preview=1)
    assert "Did you mean Tracking?" in reply.text
