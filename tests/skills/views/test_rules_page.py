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


def test_names_in_the_rules_stay_text(table):
    put_rules(
        table,
        title=SCRIPT,
        credit=SCRIPT,
        ranks=[{"name": SCRIPT, "dice": "d6"}],
        difficulties={SCRIPT: 5},
        points=[{"for": SCRIPT}],
        notes=[{"text": SCRIPT}],
        tables=[{"skill": SCRIPT, "for": SCRIPT, "steps": {"1": "9%"}}],
    )
    editors = [f"settings/rules/edit/{part}" for part in ("roll", "ranks", "points", "notes")]
    for path in ("rules", "settings/", "settings/rules/tables/", *editors):
        assert SCRIPT not in table.page(path)
        assert "&lt;script&gt;" in table.page(path)


def test_the_printed_party_carries_the_bonuses_or_the_difficulties(table, simple):
    assert "master +2 +3 +5 +8 +40" in words_on(table, "print")
    assert "Simple no roll · Hard 9+ · Difficult 12+" in words_on(simple, "print")


def test_only_the_pages_about_rules_load_their_styles(cast):
    assert "css/rules" in cast.ann.page("rules")
    assert "css/rules" not in cast.ann.page()
