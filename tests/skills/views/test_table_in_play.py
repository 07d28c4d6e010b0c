"""What the table and a sheet offer while checks are made: skills, difficulties, queries, results and calls."""

import pytest
from bs4 import BeautifulSoup

from skills.models import SavedCheck, SavedRoll, Skill
from skills.rules import PRESETS
from skills.services.setup import catalogue
from tests.conftest import Person, make_table
from tests.forms import refused_page, values_of


def found(page, selector):
    return BeautifulSoup(page, "html.parser").select(selector)


def texts(page, selector):
    return [" ".join(each.text.split()) for each in found(page, selector)]


def rolls(person):
    return [each for each in reversed(person.get("/log", kind="roll")["items"]) if each["kind"] != "correction"]


def judgements(referee):
    """The address of each button that judges the newest result again, by its word."""
    return {each.text: each["formaction"] for each in found(referee.page(), ".judge-again button")}


def roll_saved(cast, name, **fields):
    cast.referee.form("roll", character=cast.odile, saved=SavedCheck.objects.get(name=name).uid, **fields)


# Difficulty


def test_a_named_difficulty_is_one_tap_on_a_result_and_one_tap_back(cast):
    referee = cast.referee
    referee.roll(cast.odile, "Knots", faces=[5])
    assert list(judgements(referee)) == ["easy", "hard", "daunting"]
    referee.browser.post(judgements(referee)["hard"])
    assert (rolls(referee)[0]["outcome"], list(judgements(referee))) == ("failure", ["easy", "fair", "daunting"])
    referee.browser.post(judgements(referee)["fair"])
    assert rolls(referee)[0]["outcome"] == "success"
    assert found(cast.ben.page(), ".judge-again") == []


def test_where_the_usual_difficulty_has_no_name_there_is_still_a_way_back(cast):
    referee = cast.referee
    rules = referee.get("/rules")
    rules["target"] = 4
    assert referee.send("PUT", "/rules", json=rules).status_code == 200
    referee.roll(cast.odile, "Knots", faces=[4])
    assert "usual" not in judgements(referee)
    referee.browser.post(judgements(referee)["hard"])
    referee.browser.post(judgements(referee)["usual"])
    assert "needed 4 or more" in rolls(referee)[0]["text"]


def test_a_step_from_a_stale_page_does_not_count(cast):
    referee = cast.referee
    referee.roll(cast.odile, "Knots", "50%", faces=[45])
    stale = judgements(referee)
    assert list(stale) == ["easier", "harder"]
    referee.browser.post(stale["harder"])
    refused_page(referee.browser.post(stale["harder"]), 409)
    assert "40 or less" in rolls(referee)[0]["text"]
    referee.browser.post(judgements(referee)["easier"])
    assert rolls(referee)[0]["outcome"] == "success"


def test_the_roller_and_the_api_take_a_difficulty(cast):
    cast.referee.form("roll", character=cast.odile, roll_skill="Knots", difficulty="hard")
    cast.ben.roll(cast.odile, "Knots", difficulty="hard")
    cast.ben.roll(cast.odile, "Knots", "50%", difficulty="easier")
    tapped, named, stepped = (each["text"] for each in rolls(cast.referee))
    assert "8 or more (Hard)" in tapped and "8 or more (Hard)" in named and "60 or less" in stepped
    cast.ben.refused("/rolls", character=cast.odile, skill="Knots", difficulty="fiendish")


def test_a_waiting_call_s_difficulty_and_a_rerolled_tie_survive_export_and_import(cast, owner):
    referee = cast.referee
    referee.post("/calls", checks=[{"character": cast.odile, "skill": "Knots", "difficulty": "hard"}])
    referee.form("roll", character=cast.odile, skill="Knots", against="Guard", faces="3", **{"foe1-guard-faces": "3"})
    referee.post(f"/rolls/{rolls(referee)[-1]['id']}/reroll")
    copy = Person(owner.user, owner.upload("/campaigns/import", referee.send("GET", "/export").content)["id"])
    copy.post(f"/rolls/{rolls(copy)[-1]['id']}/void")
    assert "rerolled" not in rolls(copy)[-2]["marks"] and "rerolled" in rolls(referee)[-2]["marks"]
    copy.post(f"/calls/groups/{rolls(copy)[0]['group']}/roll")
    assert "8 or more (Hard)" in rolls(copy)[-1]["text"]


# Modifiers that may be slips


def test_a_percentage_is_refused_on_other_dice_in_the_roller_and_in_an_amendment(cast):
    reply = cast.referee.form("roll", character=cast.odile, skill="Knots", chance="4-in-6", modifier="-10%")
    assert "d6" in refused_page(reply) and rolls(cast.referee) == []
    path = f"rolls/{cast.referee.roll(cast.odile, 'Knots', '4-in-6')['id']}/"
    reply = cast.referee.form(path, **values_of(cast.referee.page(path)) | {"modifier": "-10%"})
    refused_page(reply, field="modifier")


def test_a_modifier_that_leaves_no_chance_is_queried_and_then_rolled_if_it_is_meant(cast):
    fields = {"character": cast.odile, "roll_skill": "Knots", "chance": "3-in-6", "modifier": "-10"}
    reply = cast.referee.form("roll", **fields)
    assert "leaves no chance" in refused_page(reply) and rolls(cast.referee) == []
    assert [each["value"] for each in found(reply.text, "#error-rest button")] == ["Knots"]
    queried = values_of(reply.text)["queried"]
    refused_page(cast.referee.form("roll", **fields | {"modifier": "-20"}, queried=queried))
    cast.referee.form("roll", **fields, queried=queried)
    assert [each["outcome"] for each in rolls(cast.referee)] == ["failure"]


@pytest.mark.parametrize(("chance", "modifier"), [("3-in-6", "-2"), ("9+", "-1")])
def test_a_modifier_is_not_queried_if_it_leaves_a_chance_or_there_was_none(cast, chance, modifier):
    cast.referee.form("roll", character=cast.odile, skill="Knots", chance=chance, modifier=modifier)
    assert len(rolls(cast.referee)) == 1


# The roller's rows


def test_a_foe_keeps_their_own_terms_when_the_one_before_is_deleted(cast):
    terms = {"foe1-captain-rank": "master", "foe1-captain-modifier": "3", "foe1-dog-modifier": "-1"}
    both = cast.referee.form("roll", preview=1, character=cast.odile, against="Captain, Dog", **terms)
    assert terms.keys() <= values_of(both.text).keys()
    cast.referee.form("roll", character=cast.odile, skill="Knots", against="Dog", **terms, **{"foe1-dog-faces": "4"})
    assert "Dog’s d6 shows 4, making 3" in rolls(cast.referee)[0]["text"]


def test_one_who_is_left_alone_keeps_the_modifier_and_die_of_their_row(cast):
    row = {f"{cast.odile}-modifier": "2", f"{cast.odile}-faces": "3"}
    assert row.items() <= values_of(cast.referee.form("roll", preview=1, character=cast.odile, **row).text).items()
    cast.referee.form("roll", character=cast.odile, roll_skill="Knots", **row)
    (roll,) = rolls(cast.referee)
    assert (roll["faces"], roll["total"], roll["marks"]) == ([3], 5, ["real dice"])


def test_after_a_wandering_check_again_repeats_the_character_s_check_for_whoever_is_chosen(cast):
    referee = cast.referee
    referee.roll(cast.wren, "Knots")
    referee.form("roll", own_roll=SavedRoll.objects.get(name="Wandering monsters").uid)
    idle, chosen = texts(referee.page(), "#again small")
    assert "Wandering monsters" in idle and chosen == "Wren · Knots"
    referee.form("roll", again=1)
    referee.form("roll", again=1, character=cast.odile)
    assert [each["name"] for each in rolls(referee)] == ["Wren", "Wandering monsters", "Wandering monsters", "Odile"]
    assert rolls(referee)[-1]["skill"] == "Knots"


@pytest.mark.parametrize("preset", PRESETS)
def test_each_roll_is_offered_once(owner, preset):
    referee = Person(owner.user, owner.start(preset, book="bx").get()["id"])
    page = referee.form("roll", preview=1, character=referee.add("Wren", "Thief", level=4)).text
    names = texts(page, ".offer .name")
    assert len(names) == len(set(names)) > 3
    assert "Listen" in names and "Search" in names
    assert not {"Hear Noise", "Find Secret Doors", "Woodcraft"} & set(names)


def test_a_saved_check_with_terms_of_its_own_is_offered_beside_its_skill(owner):
    referee = make_table(owner)
    ranger = referee.add("Pip", skills={"Woodcraft": "expert"})
    assert {"Woodcraft", "Lost"} <= set(texts(referee.form("roll", preview=1, character=ranger).text, ".offer .name"))


# Results


@pytest.mark.parametrize(("face", "verdict"), [("2", "Lost"), ("3", "Not lost")])
def test_a_saved_hazard_reads_as_what_happened(cast, face, verdict):
    roll_saved(cast, "Lost", faces=face)
    assert texts(cast.referee.page(), ".newest .subject, .newest .outcome") == ["Odile · Lost", verdict]
    (row,) = [line for line in cast.referee.page("rolls.csv").splitlines() if '"Odile","Woodcraft"' in line]
    assert row.endswith(',"Lost",""')
    assert "Lost" not in cast.ben.page("rolls.csv")


def test_the_log_s_search_finds_a_roll_by_its_saved_check_for_those_who_see_it(cast):
    roll_saved(cast, "Forage", faces="1")
    roll_saved(cast, "Lost", faces="1")
    catalogue.save(
        member=cast.referee.member,
        model=SavedCheck,
        id=SavedCheck.objects.get(name="Forage").uid,
        changes={"name": "Hunt"},
    )
    (forage,) = cast.ann.log(q="forage")
    assert forage.startswith("Odile, Forage (Woodcraft): success.")
    assert (len(cast.referee.log(q="lost")), cast.ben.log(q="lost")) == (1, [])


def test_the_picture_shows_every_die_and_which_were_kept(cast):
    rules = cast.referee.get("/rules")
    rules["ranks"][0] |= {"dice": "3d6", "keep": 2}
    assert cast.referee.send("PUT", "/rules", json=rules).status_code == 200
    cast.referee.roll(cast.odile, "Knots", faces=[1, 2, 6])
    labels = [each["aria-label"] for each in found(cast.referee.page(), ".newest .faces [aria-label]")]
    assert labels == ["d6 showing 1, not counted", "d6 showing 2", "d6 showing 6"]


@pytest.mark.parametrize(
    ("visibility", "readers"),
    [("public", "referee ann ben"), ("private", "referee ann"), ("blind", "referee"), ("secret", "referee")],
)
def test_the_newest_result_shows_the_referee_s_note_to_those_who_may_read_it(cast, visibility, readers):
    cast.referee.roll(cast.wren, "Knots", visibility=visibility, note="The rope is rotten")
    for name in ("referee", "ann", "ben"):
        page = getattr(cast, name).page()
        may_read = name in readers.split()
        assert texts(page, ".newest .note") == ["“The rope is rotten”"] * may_read
        assert ("rotten" in page) == may_read


# A player's sheet


def test_a_sheet_lists_what_its_character_is_best_at_first(cast):
    catalogue.save(member=cast.referee.member, model=Skill, id=None, changes={"name": "Zither"})
    pip = cast.referee.add("Pip", skills={"Lore": "skilled", "Zither": "master", "Riding": "expert"})
    page = cast.referee.page(f"characters/{pip}/")
    assert texts(page, "label.skill .name")[:3] == ["Zither", "Riding", "Lore"]
    assert texts(page, "label.skill .odds")[:3] == ["67%", "60%", "50%"]


def test_two_waiting_calls_each_have_their_own_button(cast):
    for skill in ("Hide", "Climb"):
        cast.referee.post("/calls", checks=[{"character": cast.wren, "skill": skill}])
    assert texts(cast.ann.page(), "#calls button.primary") == ["Roll Hide", "Roll Climb"]
    assert found(cast.ben.page(), "#calls") == []
