"""The Rules page is drawn from the campaign's own rules."""

from html import unescape

import pytest
from django.utils.html import strip_tags

from skills.rules import PRESETS
from tests.conftest import Person

SCRIPT = "<script>alert(1)</script>"


def start(owner, preset, **fields):
    return Person(owner.user, owner.start(preset, **fields).get()["id"])


def words_on(person, path="rules"):
    spaced = person.page(path).replace("</t", " </t")
    return " ".join(unescape(strip_tags(spaced)).split())


def put_rules(person, **fields):
    assert person.send("PUT", "/rules", json=person.get("/rules") | fields).status_code == 200


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_shows_its_credit_and_marks_its_house_rulings(owner, preset):
    system = PRESETS[preset].rules.system
    words = words_on(start(owner, preset))
    assert f"After {system.credit}." in words
    assert "not affiliated" in words
    for note in system.notes:
        assert note.text in words
        assert (f"{note.text} house" in words) == note.house


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("middle-road", ["skilled 30 1,000 expert or better", "master +2 +3 +5 +8 +40", "always beats"], "A pick"),
        ("simple-2d6", ["Simple no roll Hard 9+", "1 more at levels 4, 7, 10", "1–8 9–12 13+"], "always beats"),
        ("by-the-book", ["the ability’s score", "the best always succeeds", "further under"], "Training"),
        ("pips", ["The number is 1", "throws two dice", "Specialist: 4 points at level 1"], "the higher total"),
        ("2d6-levels", ["Everyone else: 3 points at levels 2, 3, 4", "level 4 5 9"], "Own chances"),
    ],
)
def test_the_page_says_what_the_system_has_and_no_more(owner, preset, said, unsaid):
    words = words_on(start(owner, preset))
    assert [phrase for phrase in said if phrase not in words] == []
    assert unsaid not in words


def test_a_book_is_credited_and_set_out_as_tables(owner):
    words = words_on(start(owner, "by-the-book", book="bx"))
    assert "The tables hold figures from B/X." in words
    assert "6 92% 40% 3-in-6 36% 45% 45% 45% 80%" in words
    assert "STR Open Doors 1–8 1-in-6 9–12 2-in-6" in words


def test_players_see_no_table_of_an_unlisted_skill(cast):
    skills = [*cast.referee.get("/rules")["skills"], {"name": "Soul Theft", "listed": False}]
    put_rules(cast.referee, skills=skills, tables=[{"skill": "Soul Theft", "for": "Lich", "steps": {"1": "9%"}}])
    assert "Lich: chances Soul Theft 9%" in words_on(cast.referee)
    assert "Lich" not in words_on(cast.ann)


def test_players_learn_of_no_unlisted_skill_from_certain_faces_or_from_what_it_resists(cast):
    secret = {"name": "Soul Theft", "listed": False, "fallback": "9%", "resisted_by": "Lore", "also": ["Reaping"]}
    skills = [*cast.referee.get("/rules")["skills"], secret, {"name": "Prayer", "resisted_by": "Soul Theft"}]
    put_rules(cast.referee, skills=skills, certain=[{"die": 100, "fails": 5, "skill": "Soul Theft"}])
    assert "On a d100 in Soul Theft, the 5 worst faces always fail." in words_on(cast.referee)
    printed = cast.referee.member.campaign.url("print-sheet", cast.wren).removeprefix(cast.ann.url)
    for seen in (cast.ann.page("rules"), cast.ann.page(printed), str(cast.ann.get("/skills")), str(cast.ann.log())):
        assert "Soul Theft" not in seen and "Reaping" not in seen
    assert "No roll succeeds or fails by itself." in words_on(cast.ann)


@pytest.mark.parametrize(
    ("preset", "book", "said", "unsaid"),
    [
        (
            "middle-road",
            "",
            [
                "the check is Fair (5+).",
                "Hear Noise on 1-in-6.",
                "Watchfulness resists Hide and Pick Pockets.",
                "Also called Open Locks.",
                "With disadvantage, count the worse.",
            ],
            "A contest of own chances",
        ),
        (
            "middle-road",
            "bx",
            ["A chance from a table or a sheet plays no part", "Read Languages on 5%"],
            "No roll succ",
        ),
        ("simple-2d6", "", ["A contest of own chances", "Focus resists Hide", "is Hard (9+)."], "Watchfulness"),
        ("by-the-book", "", ["On a d20, the best face always succeeds and the worst face always fails."], "fallback"),
        ("by-the-book", "bx", ["the tables give to others, the check is 5%."], "plays no part"),
        ("pips", "bx", ["the check is 1 or less on the rank’s dice."], "plays no part"),
        ("roll-under", "", ["4 points at level 1, plus the INT modifier if it is above 0"], "Who resists whom"),
    ],
)
def test_the_page_says_which_chance_is_rolled_and_how_a_contest_is_settled(owner, preset, book, said, unsaid):
    words = words_on(start(owner, preset, book=book))
    assert [phrase for phrase in said if phrase not in words] == []
    assert unsaid not in words


def test_help_rows_costs_and_a_fallback_s_odds_are_explained_once_there_are_some(simple):
    assert "table’s help" not in words_on(simple) and "Costs" not in words_on(simple)
    put_rules(
        simple,
        fallback="7",
        skills=[{"name": "Arcana", "cost": {"Cleric": 1, "": 2}}],
        tables=[{"skill": "Arcana", "for": "Elf", "gives": "help", "steps": {"1": 1}}],
    )
    words = words_on(simple)
    assert "A table’s help adds to the rank’s dice" in words
    assert "Costs 2 points, or 1 point for Cleric." in words
    assert "Hard 9+ Difficult 12+ 7+" in words


def test_the_printed_party_carries_the_fallbacks_and_who_resists_whom(table):
    words = words_on(table, "print")
    assert "With no other number Fair (5+); 1-in-6 in Hear Noise." in words
    assert "Hear Noise resists Move Silently." in words


def test_names_in_the_rules_stay_text(table):
    put_rules(
        table,
        title=SCRIPT,
        credit=SCRIPT,
        ranks=[{"name": SCRIPT, "dice": "d6"}],
        difficulties={SCRIPT: 5},
        points=[{"for": SCRIPT}],
        fallback=SCRIPT,
        certain=[{"die": 6, "fails": 1, "skill": SCRIPT}],
        skills=[
            {"name": SCRIPT},
            {"name": "Odd", "resisted_by": SCRIPT, "fallback": SCRIPT, "cost": {SCRIPT: 1}, "also": [f"{SCRIPT}s"]},
        ],
        notes=[{"text": SCRIPT}],
        tables=[{"skill": SCRIPT, "for": SCRIPT, "steps": {"1": "9%"}}],
    )
    editors = [f"settings/rules/edit/{part}" for part in ("roll", "ranks", "points", "notes")]
    for path in ("rules", "print", "settings/", "settings/lists/skills/", "settings/rules/tables/", *editors):
        assert SCRIPT not in table.page(path)
        assert "&lt;script&gt;" in table.page(path)


def test_the_printed_party_carries_the_bonuses_or_the_difficulties(table, simple):
    assert "master +2 +3 +5 +8 +40" in words_on(table, "print")
    assert "Simple no roll · Hard 9+ · Difficult 12+" in words_on(simple, "print")


def test_only_the_pages_about_rules_load_their_styles(cast):
    assert "css/rules" in cast.ann.page("rules")
    assert "css/rules" not in cast.ann.page()
