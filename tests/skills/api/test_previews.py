"""What a preview promises is what the act then does."""

import re

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.client import HESK


def words(reply):
    return " ".join(re.sub(r"<[^>]+>", "", reply.text).split())


def previewed(person, path, **fields):
    return person.browser.post(person.url + path, fields | {"preview": 1}, headers={"HX-Request": "true"})


def send_away(referee, character, until=None, **fields):
    return referee.post("/absences", characters=[character], status="away", until=until, **fields)


def test_a_request_for_two_ranks_is_quoted_and_charged_alike(cast):
    preview = previewed(cast.ann, f"characters/{cast.wren}/train", skill="Tracking", rank="expert", teacher="Hesk")
    assert "120 days with Hesk, and 4,000 gp" in words(preview)
    request = cast.ann.post("/requests", character=cast.wren, skill="Tracking", rank="expert", teacher=HESK)
    assert cast.referee.get("/requests")[0]["terms"].startswith("4,000 gp and 120 days")
    course = cast.referee.post(f"/requests/{request['id']}/approve")
    assert (course["price"], course["days_needed"], cast.ann.sheet(cast.wren)["gold"]) == (4_000, 120, 1_000)


def test_a_request_in_an_unlisted_skill_with_an_obstacle_still_has_its_terms(cast):
    cast.ann.patch(f"/characters/{cast.wren}", gold=10)
    cast.ann.post("/requests", character=cast.wren, skill="Knots", teacher=HESK)
    for person in (cast.ann, cast.referee):
        (request,) = person.get("/requests")
        assert request["terms"].startswith("1,000 gp and 30 days, ending 1 Thaw 1000.")
        assert "990 gp short" in request["obstacle"]


def test_a_stale_approve_button_does_not_charge_a_newer_price(cast):
    request = cast.ann.post("/requests", character=cast.wren, skill="Tracking", teacher=HESK)
    cast.referee.patch("", settings={"skilled_price": 1_500})
    reply = cast.referee.form(f"requests/{request['id']}/approve?price=1000&days=30")
    assert "changed to 1,500 gp" in reply.text and cast.referee.get("/courses") == []


def climbing_plan(cast):
    sections = cast.ben.browser.get(f"{cast.ben.url}characters/{cast.odile}/planner").context["sections"]
    return next(plan.courses[0] for _, plans in sections for plan in plans if plan.skill.name == "Climb")


def test_the_planner_counts_the_pupil_s_and_the_teacher_s_absences(cast):
    cast.referee.patch(f"/characters/{cast.wren}", level=5)
    send_away(cast.referee, cast.odile, until=16)
    assert climbing_plan(cast).quote.end == 46
    send_away(cast.referee, cast.wren, until=20)
    assert climbing_plan(cast).quote.end == 50
    assert cast.referee.enrol(cast.odile, "Climb", teacher={"character": cast.wren})["end_day"] == 50


def test_the_planner_waits_for_a_teacher_who_is_training(cast):
    cast.referee.patch(f"/characters/{cast.wren}", level=5)
    cast.referee.enrol(cast.wren)
    quote = climbing_plan(cast).quote
    assert (quote.later_start, quote.end) == (30, 60)


def test_the_preview_names_the_clash_of_an_absent_teacher_s_own_course(cast):
    cast.referee.patch(f"/characters/{cast.wren}", level=5)
    cast.referee.enrol(cast.odile, "Climb", teacher={"character": cast.wren})
    send_away(cast.referee, cast.wren, until=5)
    refusal = cast.referee.refused("/courses", character=cast.wren, skill="Tracking", teacher=HESK)
    clash = cast.ann.post("/requests", character=cast.wren, skill="Tracking", teacher=HESK)["obstacle"]
    assert "Odile’s course" in clash and refusal.startswith(clash)
    assert "(day 35)" in refusal.removeprefix(clash)
    assert clash in words(previewed(cast.referee, f"characters/{cast.wren}/train", skill="Tracking", teacher="Hesk"))


def test_a_called_contest_gives_odds_against_the_die_that_will_be_used(cast):
    checks = [{"character": each, "skill": "Lore"} for each in (cast.wren, cast.odile)]
    first, second = cast.referee.post("/calls", checks=checks, opponents=[{"name": "Guard"}])
    (answer,) = cast.ann.post(f"/calls/{first['id']}/answer")
    (face,) = answer["opponent_faces"]
    against_that_die = cast.referee.post("/odds", **checks[1], opponent={"name": "Guard", "faces": [face]})
    assert cast.ben.get("/calls")[0]["reading"] == against_that_die["reading"]
    assert cast.ben.post(f"/calls/{second['id']}/answer")[0]["opponent_faces"] == [face]


def test_the_odds_count_an_opponent_s_real_die(cast):
    odds = cast.referee.post("/odds", character=cast.odile, skill="Lore", opponent={"name": "Guard", "faces": [5]})
    assert (odds["success"], odds["tie"]) == ("1/6", "1/6")


def test_the_result_of_one_against_two_shows_both_verdicts(cast):
    fields = {"character": cast.odile, "other_skill": "Lore", "faces": "3", "against": "Guard, Dog"}
    fields |= {"foe1-guard-faces": "5", "foe1-dog-faces": "2"}
    reply = cast.referee.browser.post(f"{cast.referee.url}roll", fields, headers={"HX-Request": "true"})
    assert re.findall(r'class="verdict">(\w+)', reply.text) == ["failure", "success"]


def test_a_call_with_a_hidden_target_names_the_dice_to_throw(cast):
    cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": "Hide", "chance": "50%"}], hide_target=True)
    (call,) = cast.ann.get("/calls")
    assert (call["dice"], call["reading"], call["odds"]) == ("d100", "Roll d100, against a hidden target.", "")


def test_sending_away_someone_who_is_away_sets_their_new_day(cast):
    course = cast.referee.enrol(cast.wren)["id"]
    for until in (23, 17, 29, None, 4):
        send_away(cast.referee, cast.wren, until)
        roster = cast.referee.browser.get(cast.referee.url).context["roster"]
        assert [(each.start, each.end) for each in roster.absences(cast.wren)] == [(0, until)]
        assert cast.referee.get(f"/courses/{course}")["end_day"] == (until and until + 30)


def test_a_backdated_absence_first_says_which_rank_it_takes_back(cast):
    cast.referee.enrol(cast.odile)
    cast.referee.to_day(30)
    fields = {"characters": cast.odile, "status": "away", "day": "21 Frostwane 1000"}
    assert "Odile loses Tracking." in words(previewed(cast.referee, "absence", **fields))
    assert cast.referee.rank(cast.odile) == "skilled"
    cast.referee.form("absence", **fields)
    assert cast.referee.rank(cast.odile) is None


NAMES = ("Ash", "Birch", "Cedar")
people = st.sampled_from(range(len(NAMES)))
courses = st.fixed_dictionaries(
    {
        "pupil": people,
        "skill": st.sampled_from(["Lore", "Riding", "Knots"]),
        "rank": st.sampled_from(["", "", "expert", "master"]),
        "teacher": st.sampled_from(["", "Hesk", "Hesk", *NAMES]),
    }
)
steps = st.one_of(
    st.tuples(st.just("course"), courses),
    st.tuples(st.just("days"), st.integers(1, 40)),
    st.tuples(st.just("away"), st.tuples(people, st.none() | st.integers(1, 50))),
)


def test_over_random_campaigns_a_preview_gives_the_price_the_dates_and_the_refusal_of_the_act(table):
    ranks = ({"Lore": "master"}, {"Riding": "expert"}, {})
    ids = [table.add(name, gold=5_000, skills=skills) for name, skills in zip(NAMES, ranks, strict=True)]
    outcomes = set()

    def train(pupil, **fields):
        path = f"characters/{ids[pupil]}/train"
        shown = previewed(table, path, **fields).context
        done = table.form(path, **fields)
        if done.status_code == 302:
            quote, course = shown["preview"]["quote"], table.sheet(ids[pupil])["course"]
            assert shown["preview"]["refusal"] is None
            promised = (quote.course.price, quote.course.days, quote.course.day, quote.end)
            assert promised == (course["price"], course["days_needed"], course["start_day"], course["end_day"])
        else:
            promised = shown["hindrance"] if "hindrance" in shown else shown["preview"]["refusal"].message
            assert [promised] == [error for errors in done.context["form"].errors.values() for error in errors]
        outcomes.add(done.status_code)

    @settings(max_examples=20)
    @given(st.lists(steps, min_size=4, max_size=8))
    def play(script):
        with transaction.atomic():
            for what, details in script:
                if what == "course":
                    train(**details)
                elif what == "days":
                    table.post("/time", days=details)
                else:
                    who, days = details
                    send_away(table, ids[who], days and table.get()["day"] + days)
            transaction.set_rollback(True)

    play()
    assert outcomes == {302, 422}


def test_previews_of_a_death_and_its_undoing_name_the_call_and_the_request(cast):
    cast.referee.post("/calls", checks=[{"character": each, "skill": "Lore"} for each in (cast.wren, cast.odile)])
    cast.ann.post("/requests", character=cast.wren, skill="Tracking", teacher=HESK)
    call = "The call for Wren to roll Lore"
    request = "Wren’s request to train to skilled Tracking"

    death = words(previewed(cast.referee, "absence", characters=[cast.wren], status="dead"))
    assert f"{call} is withdrawn." in death and f"{request} is withdrawn." in death
    assert "call for Odile" not in death
    assert len(cast.referee.get("/calls")) == 2

    cast.referee.post("/absences", characters=[cast.wren], status="dead")
    undo = cast.referee.page("time/undo")
    assert f"{call} waits for an answer again." in undo and f"{request} waits for an answer again." in undo


def test_the_preview_of_redoing_an_approval_does_not_call_it_a_withdrawal(cast):
    request = cast.ann.post("/requests", character=cast.wren, skill="Tracking", teacher=HESK)
    cast.referee.post(f"/requests/{request['id']}/approve")
    assert "Tracking waits for an answer again." in cast.referee.page("time/undo")
    cast.referee.post("/undo")
    assert "Wren’s request to train to skilled Tracking is approved." in cast.referee.page("time/redo")
