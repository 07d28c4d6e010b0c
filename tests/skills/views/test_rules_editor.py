"""The editor of the rules, used as a browser without scripts would use it."""

import re
from html import unescape

import pytest

from skills.rules import PRESETS
from tests.conftest import Person
from tests.forms import refused_page, values_of

pytestmark = pytest.mark.slow

ROLL, RANKS, POINTS, NOTES = (f"settings/rules/edit/{part}" for part in ("roll", "ranks", "points", "notes"))
NEW_TABLE = "settings/rules/tables/edit"
THIEF_RANKS = f"{NEW_TABLE}?who=Thief&by=level&gives=rank"


class Editor:
    """One open page. Fields are named as on it, with `__` for a hyphen."""

    def __init__(self, person, path):
        self.person = person
        self.path = path
        self.text = person.page(path)
        self.values = values_of(self.text)

    def send(self, **typed):
        return self._submit(typed).status_code

    def refused(self, field=None, /, **typed):
        return refused_page(self._submit(typed), field=field)

    def _submit(self, typed):
        sent = self.values | {name.replace("__", "-"): value for name, value in typed.items()}
        reply = self.person.form(self.path, **{name: value for name, value in sent.items() if value is not None})
        if reply.status_code != 302:
            self.text = unescape(reply.text)
            self.values = values_of(reply.text)
        return reply

    def press(self, button, **typed):
        assert self.send(preview=button, **typed) == 200

    def save(self, **typed):
        """Previews first, so that any warning has been seen."""
        self.press("1", **typed)
        assert self.send() == 302, re.findall('class="error"[^>]*>([^<]*)', self.text)


def rows_for(person, who):
    return {row["skill"]: row["steps"] for row in person.get("/rules")["tables"] if row["for"] == who}


@pytest.mark.parametrize("preset", PRESETS)
def test_saving_an_untouched_page_changes_nothing(owner, preset):
    referee = Person(owner.user, owner.start(preset, book="swords-wizardry").get()["id"])
    before = referee.get("/rules"), referee.log()
    links = re.findall(r'href="/c/\w+/(settings/rules/tables/edit[^"]*)"', referee.page("settings/rules/tables/"))
    assert len(links) > 5
    for path in (ROLL, RANKS, POINTS, NOTES, *map(unescape, links)):
        assert Editor(referee, path).send() == 302, path
    assert (referee.get("/rules"), referee.log()) == before


def test_the_roll_is_changed_field_by_field(table):
    editor = Editor(table, ROLL)
    for _ in range(4):
        editor.press("remove difficulties 0")
    for _ in range(3):
        editor.press("add difficulties")
    editor.press("remove modifiers 0")
    editor.save(
        title="Ours",
        direction="low",
        under_score="on",
        naturals="both",
        fallback="grim",
        own_chances_in_contests="on",
        top_face=None,
        half_level="on",
        origins_teach=None,
        difficulties__0__key="grim",
        difficulties__0__value="3",
        difficulties__2__key="plain",
        modifiers__0__value="−4",
    )
    wanted = {
        "title": "Ours",
        "direction": "low",
        "target": "score",
        "naturals": "both",
        "fallback": "grim",
        "own_chances_in_contests": True,
        "top_face": False,
        "half_level": True,
        "origins_teach": False,
        "difficulties": {"grim": 3, "plain": None},
        "modifiers": {"4": -4, "6": -1, "9": 0, "13": 1, "16": 2, "18": 3},
    }
    assert table.get("/rules").items() >= wanted.items()


def test_a_change_that_would_spoil_a_saved_check_names_it(table):
    editor = Editor(table, ROLL)
    assert "Lost" in editor.refused(direction="low", claims_own_dice="on")


def test_tables_and_teachers_keep_their_places_when_ranks_swap_names(cast):
    Editor(cast.referee, RANKS).save(ranks__1__name="expert", ranks__2__name="skilled")
    assert [rank["teacher"] for rank in cast.referee.get("/rules")["ranks"]] == [None, "skilled", "master", None]
    assert rows_for(cast.referee, "Thief")["Hide"] == {"1": "expert", "5": "skilled", "9": "master"}
    assert cast.referee.rank(cast.wren, "Hide") == "expert"


def test_a_rank_is_added_with_all_its_terms(table):
    editor = Editor(table, RANKS)
    editor.press("add ranks")
    terms = {"name": "sage", "dice": "3d8", "add": 1, "points": 4, "level": 9, "days": 7, "price": 50}
    editor.save(
        **{f"ranks__4__{name}": value for name, value in terms.items()},
        ranks__4__kept=2,
        ranks__4__teacher=4,
        ranks__4__bonuses_4=60,
    )
    assert table.get("/rules")["ranks"][4] == terms | {"keep": 2, "teacher": "sage", "bonuses": [0, 0, 0, 0, 60]}


def test_the_new_top_rank_stands_in_for_one_that_is_removed(table):
    editor = Editor(table, RANKS)
    editor.press("remove ranks 3")
    editor.save()
    assert [rank["teacher"] for rank in table.get("/rules")["ranks"]] == [None, "expert", "expert"]
    assert rows_for(table, "Thief")["Hide"]["9"] == "expert"


def test_a_rank_that_someone_holds_cannot_be_removed(table):
    table.add("Hesk", skills={"Lore": "master"})
    editor = Editor(table, RANKS)
    editor.press("remove ranks 3")
    assert "Hesk is master in Lore" in editor.text
    assert editor.send() == 422
    assert len(table.get("/rules")["ranks"]) == 4


def test_points_and_notes_are_added(table):
    points = Editor(table, POINTS)
    points.press("add points")
    points.save(
        points__0__who="Elf", points__0__first=2, points__0__then=1, points__0__from_level=3, points__0__ability="int"
    )
    notes = Editor(table, NOTES)
    notes.press("add notes")
    last = int(notes.values["notes-TOTAL_FORMS"]) - 1
    notes.save(credit="Gran’s game", **{f"notes__{last}__text": "Cocked dice count.", f"notes__{last}__house": "on"})
    rules = table.get("/rules")
    assert rules["points"] == [{"for": "Elf", "first": 2, "then": 1, "from": 3, "every": 1, "ability": "int"}]
    assert rules["credit"] == "Gran’s game"
    assert rules["notes"][-1] == {"topic": "checks", "text": "Cocked dice count.", "house": True}


def test_a_table_is_written_widened_cut_and_removed(table):
    editor = Editor(table, NEW_TABLE)
    editor.press("1", who="Bard", tables__0__skill="Lore", tables__0__steps_1="10%", more_columns="15 - 16, 20")
    editor.save(tables__0__steps_20="95%", tables__2__skill="Juggling", tables__2__steps_3="2-in-6")
    assert rows_for(table, "Bard") == {"Lore": {"1": "10%", "20": "95%"}, "Juggling": {"3": "2-in-6"}}

    path = f"{NEW_TABLE}?who=Bard&by=level&gives=chance"
    editor = Editor(table, path)
    editor.press("remove column 20")
    editor.press("remove tables 0")
    editor.save()
    assert rows_for(table, "Bard") == {"Lore": {"1": "10%"}}

    editor = Editor(table, path)
    editor.press("remove tables 0")
    editor.save()
    assert rows_for(table, "Bard") == {}
    assert len(rows_for(table, "Thief")) == 7


def test_a_long_table_is_edited_a_part_at_a_time(table):
    rows = [{"skill": f"Skill {number:02}", "for": "Sage", "steps": {"1": "5%"}} for number in range(45)]
    assert table.send("PUT", "/rules", json=table.get("/rules") | {"tables": rows}).status_code == 200
    Editor(table, f"{NEW_TABLE}?who=Sage&by=level&gives=chance&part=2").save(tables__0__steps_1="6%")
    saved = rows_for(table, "Sage")
    assert len(saved) == 45
    assert [skill for skill, steps in saved.items() if steps != {"1": "5%"}] == ["Skill 30"]


@pytest.mark.parametrize(
    ("path", "field", "typed"),
    [
        (ROLL, "title", ""),
        (ROLL, "target", "10001"),
        (ROLL, "fallback", "2d6"),
        (RANKS, "ranks-2-dice", "7d6"),
        (RANKS, "ranks-2-name", "Skilled"),
        (RANKS, "ranks-1-kept", "2"),
        (RANKS, "ranks-1-days", "soon"),
        (RANKS, "ranks-1-bonuses_3", "101"),
        (NOTES, "notes-1-text", "x" * 501),
        (THIEF_RANKS, "tables-3-steps_5", "grand"),
        (THIEF_RANKS, "tables-3-skill", "Climb"),
        (THIEF_RANKS, "more_columns", "90-101"),
    ],
)
def test_a_fault_stands_beside_its_field_and_keeps_what_was_typed(table, path, field, typed):
    before = table.get("/rules")
    editor = Editor(table, path)
    editor.refused(field, **{field: typed})
    assert editor.values[field] == typed
    assert table.get("/rules") == before


def test_two_modifiers_from_one_score_are_refused(table):
    editor = Editor(table, ROLL)
    editor.refused(modifiers__1__key="1")


def test_a_roll_that_the_ranks_cannot_play_names_the_rank(simple):
    editor = Editor(simple, ROLL)
    editor.refused(naturals="second-die")


def test_a_new_table_may_not_repeat_a_line_of_another(table):
    editor = Editor(table, NEW_TABLE)
    assert "Hide" in editor.refused(
        "who", who="thief", gives="rank", tables__0__skill="Hide", tables__0__steps_1="master"
    )


def test_a_save_first_says_whose_odds_change_and_can_be_undone(cast):
    before = cast.referee.get("/rules")
    editor = Editor(cast.referee, RANKS)
    assert editor.send(ranks__1__dice="d10", ranks__2__dice="d4") == 422
    assert "The odds at skilled change for Wren: Easy 3+ from 75% to 80%, Fair 5+ from 50% to 60%," in editor.text
    assert "The odds at expert" not in editor.text
    assert cast.referee.get("/rules") == before
    assert editor.send() == 302
    assert cast.referee.get("/rules")["ranks"][1]["dice"] == "d10"
    cast.referee.post("/undo")
    assert cast.referee.get("/rules") == before


def test_a_preview_names_changed_modifiers_and_a_misspelt_skill(cast):
    roll = Editor(cast.referee, ROLL)
    roll.press("1", modifiers__5__value="1")
    assert "Wren’s modifiers change: DEX from +2 to +1." in roll.text
    ranks = Editor(cast.referee, THIEF_RANKS)
    ranks.press("1", tables__0__skill="Clmb")
    assert "Wren loses Climb." in ranks.text
    assert "The skills gain Clmb." in ranks.text


def test_a_stale_page_keeps_a_newer_save(table):
    stale = Editor(table, THIEF_RANKS)
    newer = Editor(table, THIEF_RANKS)
    newer.press("remove tables 0", more_columns="12")
    newer.save(tables__2__steps_12="expert")
    stale.save(tables__3__steps_1="expert")
    rows = rows_for(table, "Thief")
    assert "Climb" not in rows
    assert rows["Hide"] == {"1": "expert", "5": "expert", "9": "master", "12": "expert"}


def test_a_clash_is_reported_once_and_keeps_what_was_typed(table):
    stale = Editor(table, RANKS)
    Editor(table, RANKS).save(ranks__2__price="2000", ranks__1__days="10")
    assert stale.send(ranks__2__price="2500") == 422
    assert "Rank 3, Price, gp: they saved “2000”." in stale.text
    assert stale.values["ranks-2-price"] == "2500"
    assert table.get("/rules")["ranks"][2]["price"] == 2_000
    assert stale.send() == 302
    ranks = table.get("/rules")["ranks"]
    assert (ranks[1]["days"], ranks[2]["price"]) == (10, 2_500)


def test_changing_a_row_that_someone_has_removed_is_a_clash(simple):
    stale = Editor(simple, ROLL)
    newer = Editor(simple, ROLL)
    newer.press("remove difficulties 1")
    newer.save(fallback="difficult")
    assert stale.send(difficulties__1__value="8") == 422
    assert "Difficulty “hard”: they removed it." in stale.text


@pytest.mark.parametrize(
    ("path", "typed"),
    [(ROLL, {"title": "Ours"}), (NEW_TABLE, {"tables__0__skill": "Lore", "tables__0__steps_1": "5%"})],
)
def test_a_page_that_is_sent_twice_acts_once(table, path, typed):
    lines = len(table.log())
    editor = Editor(table, path)
    editor.press("1", **typed)
    assert [editor.send(**typed), editor.send(**typed)] == [302, 302]
    assert len(table.log()) == lines + 1


def test_certain_faces_are_added_judged_and_removed(table):
    editor = Editor(table, ROLL)
    assert "<details open>" not in editor.text
    editor.press("add certain")
    assert "<details open>" in editor.text
    editor.refused("certain-0-fails", certain__0__die=6, certain__0__succeeds=4, certain__0__fails=3)
    assert "<details open>" in editor.text
    editor.press("1", certain__0__succeeds="", certain__0__skill="Clmb")
    assert "The list of skills lacks Clmb" in editor.text
    editor.save(certain__0__skill="Climb Walls")
    assert table.get("/rules")["certain"] == [{"die": 6, "succeeds": 0, "fails": 3, "skill": "Climb"}]
    editor = Editor(table, ROLL)
    editor.press("remove certain 0")
    editor.save()
    assert table.get("/rules")["certain"] == []


def test_a_difficulty_that_is_the_fallback_is_renamed_only_with_it(table):
    editor = Editor(table, ROLL)
    assert "“fair” would no longer be a difficulty" in editor.refused("fallback", difficulties__1__key="middling")
    editor.save(fallback="middling")
    assert table.get("/rules")["fallback"] == "middling"


def test_a_difficulty_that_skills_fall_back_on_stays_and_they_are_named(owner):
    referee = Person(owner.user, owner.start("2d6-levels", book="bx").get()["id"])
    editor = Editor(referee, ROLL)
    editor.press("remove difficulties 2")
    message = editor.refused()
    assert "Climb" in message and "“hard”" in message
    assert "hard" in referee.get("/rules")["difficulties"]


def test_a_preview_gives_the_odds_that_a_fallback_changes(cast):
    editor = Editor(cast.referee, ROLL)
    editor.press("1", fallback="hard")
    assert "With nothing typed, unskilled rolls go from 33% to 0% in Animal Handling" in editor.text
    assert "With nothing typed, skilled rolls go from 50% to 13% in Climb" in editor.text
    editor.press("1", fallback="")
    assert "unskilled rolls go from 33% to no verdict" in editor.text
    editor.press("1", fallback="5")
    assert "With nothing typed" not in editor.text


def test_an_addition_with_no_chance_to_add_to_is_warned_of_and_help_is_not(table):
    line = {"who": "Elf", "tables__0__skill": "Lore", "tables__0__steps_1": "+2"}
    editor = Editor(table, NEW_TABLE)
    assert editor.send(gives="add", **line) == 422
    assert "An addition in Lore can never apply" in editor.text
    assert editor.send() == 302
    assert "An addition in Lore never applies" in table.page("settings/rules/tables/")

    editor = Editor(table, f"{NEW_TABLE}?who=Elf&by=level&gives=add")
    editor.save(gives="help")
    assert "never appl" not in editor.text + table.page("settings/rules/tables/")
    assert table.post("/odds", character=table.add("Ilse", "Elf"), skill="Lore")["success"] == "2/3"


@pytest.mark.parametrize("printed", ["1-2", "1–2", "18+", "35"])
def test_the_advice_for_a_cell_typed_as_books_print_it_works_there(table, printed):
    editor = Editor(table, NEW_TABLE)
    message = editor.refused("tables-0-steps_1", who="Bard", tables__0__skill="Lore", tables__0__steps_1=printed)
    advised = re.findall("“([^”]*)”", message)[-1]
    editor.save(tables__0__steps_1=advised)
    assert rows_for(table, "Bard") == {"Lore": {"1": advised}}
