"""Untidy rosters and actors, read directly."""

import json

import pytest

from campaign import files
from skills.rules import PRESETS
from skills.transfer.rosters import workbooks
from skills.transfer.rosters.files import read_roster_files
from tests.factories import refused
from tests.skills.transfer.roster_files import ods, ods_of, text, workbook


def read(*contents):
    encoded = [each.encode() if isinstance(each, str) else each for each in contents]
    return read_roster_files(encoded, PRESETS["middle-road"].rules.system)


def names(reading):
    return [draft.name for draft in reading.drafts]


def refusal(content):
    with refused(field="file") as caught:
        read(content)
    return caught.value.message


@pytest.mark.parametrize("name", ["Олег", "Ωρίων", "李", "Zoë", "Łucja", "דן", "Ðuna"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_file_keeps_its_one_foreign_name(name, encoding):
    assert files.text_of(f"Name\n{name}".encode(encoding)) == f"Name\n{name}"


def test_text_that_fits_no_encoding_is_refused_and_not_patched(monkeypatch):
    # Beautiful Soup would also ask a guessing library, if one happened to be installed.
    monkeypatch.setattr("bs4.dammit.chardet_module", None)
    refusal(b"Name\nP\x81ll")


@pytest.mark.parametrize(
    ("cell", "calling", "level"),
    [
        *(
            (cell, "Thief", 6)
            for cell in ("Thief 6", "Level 6 Thief", "6th level Thief", "6th-level Thief", "L6 Thief")
        ),
        *((cell, "Thief", 6) for cell in ("Thief (6)", "Thief, level 6", "Thief (Lvl. 6)", "Thief - 6th level")),
        ("Magic-User 11", "Magic-User", 11),
        ("Sentinel 2", "Sentinel", 2),
        ("Level 2 Lancer", "Lancer", 2),
        ("2 Lancer", "Lancer", 2),
        ("Fighter/Thief 3/4", "Fighter/Thief", 4),
        ("Fighter 3 / Thief 4", "Fighter/Thief", 4),
        ("Thief (2e)", "Thief (2e)", 1),
        ("-", "", 1),
    ],
)
def test_a_level_may_stand_in_the_class_cell(cell, calling, level):
    (draft,) = read(text([["Name", "Class"], ["Pell", cell]])).drafts
    assert (draft.character_class, draft.level) == (calling, level)


@pytest.mark.parametrize("cells", ["Fighter/Thief,7/3", "Fighter 7/Thief 3,", "Fighter 7/Thief 3,7"])
def test_each_class_keeps_its_own_level(cells):
    reading = read(f"Name,Class,Level\nPell,{cells}")
    assert [(draft.level, draft.levels) for draft in reading.drafts] == [(7, {"Fighter": 7, "Thief": 3})]
    assert not reading.notes


def test_of_levels_that_do_not_pair_with_classes_one_is_kept_and_the_notes_say_so():
    reading = read("Name,Class,Level\nPell,Elf,4 / 5\nIda,Thief 2,3\nUlf,Thief 2,2")
    assert [draft.level for draft in reading.drafts] == [5, 3, 2]
    assert reading.notes == [
        "Row 2, Pell: level 4/5 is read as 5, since it is not one for each class.",
        "Row 3, Ida: the class says level 2, but the level given is 3, which is kept.",
    ]


@pytest.mark.parametrize(
    ("cell", "chance"),
    [
        ("Climb 62%", "62%"),
        ("Climb (62%)", "62%"),
        ("62% Climb", "62%"),
        ("Climb (2-in-6)", "2-in-6"),
        ("Climb d20 14+", "d20 14+"),
    ],
)
def test_a_chance_among_the_skills_is_the_sheet_s_own(cell, chance):
    (draft,) = read(f"Name,Skills\nPell,{cell}").drafts
    assert (draft.skills, draft.chances) == ({}, {"Climb": chance})


def test_a_number_that_is_no_chance_stays_in_the_skill_s_name_with_a_note():
    reading = read("Name,Skills\nPell,Climb 62")
    assert reading.drafts[0].skills == {"Climb 62": "skilled"}
    assert reading.notes[0].startswith("Row 2, Pell: “Climb 62” is read as a skill’s name.")


MARKDOWN = {
    "edges": "| Name | Class |\n|---|---|\n| Pell | Thief |\n| Ida | Cleric |",
    "no edges": "Name | Class\r\n:-- | --:\r\nPell | Thief\r\nIda | Cleric",
    "no rule": "| Name | Class |\n| Pell | Thief |\n| Ida | Cleric |",
    "marked up": "| **Name** | Class |\n|:-:|-|\n| __Pell__ | *Thief* |\n| **[Ida](ida.md)** | `Cleric` |",
    "ruled": "+--+--+\n| Name | Class |\n+==+==+\n| Pell | Thief |\n+--+--+\n| Ida | Cleric |\n+--+--+",
    "drawn": "┌─┬─┐\n│ Name │ Class │\n├─┼─┤\n│ Pell │ Thief │\n│ Ida │ Cleric │\n└─┴─┘",
    "in two parts": "| Name | Class |\n|-|-|\n| Pell | Thief |\n\n| Name | Class |\n|-|-|\n| Ida | Cleric |",
}


@pytest.mark.parametrize("kind", MARKDOWN)
def test_a_markdown_table_is_a_roster(kind):
    reading = read(MARKDOWN[kind])
    assert [(draft.name, draft.character_class) for draft in reading.drafts] == [("Pell", "Thief"), ("Ida", "Cleric")]
    assert reading.notes == []


def test_the_rest_of_a_markdown_page_is_named_and_not_read():
    reading = read(f"# Party\n\n{MARKDOWN['edges']}\n\nLoot:\n\n| Name | Worth |\n|-|-|\n| Opal | 50 |")
    assert names(reading) == ["Pell", "Ida"]
    assert reading.notes == [
        "Other tables are left out, starting at line 10.",
        "Text outside the table is left out: lines 1 and 8.",
    ]


def test_markdown_s_escapes_and_line_breaks_are_undone():
    (draft,) = read("| Name | Notes |\n|-|-|\n| snake_eyes_jo | a \\| b<br>2 * 3 * 4 |").drafts
    assert (draft.name, draft.notes) == ("snake_eyes_jo", "a | b\n2 * 3 * 4")


def test_rows_of_one_name_are_named_and_the_first_is_read():
    reading = read("Name,Level\nPorter,1\n\nIda,3\nporter,2", "Name\nIda")
    assert [(draft.name, draft.level) for draft in reading.drafts] == [("Porter", 1), ("Ida", 3)]
    assert reading.notes[0].startswith("Rows 2 and 5 have the same name, Porter,")
    assert reading.notes[1] == "There is a second Ida, and only the first is read."


def test_fresh_headers_start_a_new_section_and_all_that_is_unread_is_listed():
    reading = read("Name,Class,,HP\nDex,Thief,lame,4\nHirelings,,,\nLevel,Name,Wage\n2,Ulf,5\n,Total,5")
    assert [(draft.name, draft.level) for draft in reading.drafts] == [("Dex", 1), ("Ulf", 2)]
    assert reading.notes == [
        "Taken for a heading, a total or a footer: “Total”.",
        "Columns left out: column 3 (no header), HP and Wage.",
        "Left out, as holding no character: rows 3 and 6.",
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        "+---+---+\n| Name | Pell |\n| Hit points | 4 |\n+---+---+",
        "Name,Pell,Class,Thief,Level,3\nSTR,9,INT,12,WIS,8",
        "Name,Pell,Ida\nClass,Thief,Cleric",
        "Name: Pell\nClass: Thief",
    ],
)
def test_a_sheet_laid_out_as_a_form_is_refused_with_what_is_wanted(sheet):
    refusal(sheet)


PARTY = {"C3": "Name", "D3": "Gold", "C4": "Pell", "D4": 7}


def test_the_first_visible_sheet_with_names_is_read_and_the_others_are_named():
    sheets = {
        "Sample": {"A1": "Name", "A2": "Nobody"},
        "Empty": {},
        "Party": PARTY,
        "Foes": {"A1": "Name", "A2": "Orc"},
    }
    reading = read(workbook(sheets, hidden=["Sample"]))
    assert names(reading) == ["Pell"]
    assert reading.notes == ["The sheet “Party” is read. Sheets left out: “Sample” (hidden), “Empty” and “Foes”."]


def test_a_party_that_is_only_on_a_hidden_sheet_is_refused_by_name():
    assert "“Party”" in refusal(workbook({"Map": {"A1": "x"}, "Party": PARTY}, hidden=["Party"]))


def ods_with_a_failed_formula():
    def cell(words):
        return f'<table:table-cell office:value-type="string"><text:p>{words}</text:p></table:table-cell>'

    failed = '<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error"/>'
    rows = ["<table:table-cell/>"] * 2 + [cell("Name") + cell("Gold"), cell("Pell") + failed]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    return ods_of(f'<table:table table:name="Party">{body}</table:table>')


FAILED = {
    "csv": "\n\nName,Gold\nPell,#N/A",
    "xlsx": workbook({"Party": PARTY | {"D4": "#DIV/0!"}}),
    "never worked out": workbook({"Party": PARTY | {"D4": "=1+1"}}),
    "ods": ods_with_a_failed_formula(),
}


@pytest.mark.parametrize("kind", FAILED)
def test_an_error_cell_is_named_and_never_read_as_blank(kind):
    assert refusal(FAILED[kind]).startswith("Row 4, column Gold")


def test_an_error_in_a_column_that_is_not_read_does_no_harm():
    assert names(read(workbook({"Party": PARTY | {"E3": "Share", "E4": "#REF!"}}))) == ["Pell"]


def test_the_cell_limit_covers_the_whole_workbook_before_any_sheet_is_loaded(monkeypatch):
    far = {"A1": "x", "B600000": "x"}
    assert names(read(workbook({"Party": PARTY, "Far": far}))) == ["Pell"]
    monkeypatch.setattr(workbooks, "CalamineWorkbook", None)
    assert "2,000,000" in refusal(workbook({"Party": PARTY, "Far": far, "Farther": far}))


def test_a_hidden_ods_sheet_is_passed_over():
    def table(name, style):
        cells = (
            f'<table:table-cell office:value-type="string"><text:p>{each}</text:p></table:table-cell>'
            for each in ("Name", name)
        )
        rows = "".join(f"<table:table-row>{cell}</table:table-row>" for cell in cells)
        return f'<table:table table:name="{name}" table:style-name="{style}">{rows}</table:table>'

    style = '<style:style style:name="unseen"><style:table-properties table:display="false"/></style:style>'
    assert names(read(ods_of(style + table("Nobody", "unseen") + table("Pell", "plain")))) == ["Pell"]


def test_an_ods_sheet_s_rows_keep_their_numbers():
    assert refusal(ods([["Name", "DEX"], ["Pell", "deft"]])).startswith("Row 2, column DEX")


def actor(items=(), kind="character", **system):
    system = {"level": {"value": 2}, "abilities": {"dex": {"value": 9}}} | system
    return json.dumps({"name": "Pell", "type": kind, "system": system, "items": items})


def treasure(name, cost, quantity):
    return {"name": name, "system": {"treasure": True, "cost": cost, "quantity": {"value": quantity}}}


@pytest.mark.parametrize("coin", ["GM", "mo", "PO", "SZ", "Guldmynt", "Monete d’Oro", "Sztuki złota", "金币"])
def test_gold_counts_in_each_language_and_other_treasure_is_named(coin):
    items = [
        treasure(coin, 1, 40),
        treasure("SP", 0.1, 25),
        treasure("Opal", 50, 2),
        treasure("PP", 0, 3),
        {"name": "Rope"},
    ]
    reading = read(actor(items))
    assert reading.drafts[0].gold == 42
    assert reading.notes == [
        "Not counted in Pell’s gold: Opal (2 at 50 gp) and PP (3, with no cost).",
        "Left out of Pell: combat figures, biography and Rope.",
    ]


def test_every_coin_of_basic_fantasy_counts():
    money = {coin: {"value": count} for coin, count in {"pp": 3, "gp": 1, "ep": 5, "sp": 14, "cp": 210}.items()}
    assert read(actor(money=money)).drafts[0].gold == 22


def test_swords_and_wizardry_s_platinum_has_no_rate_and_is_named():
    reading = read(actor(treasure={"pp": 4, "gp": "1,200", "sp": 30, "cp": 150, "gems": "a ruby", "misc": ""}))
    assert reading.drafts[0].gold == 1_204
    assert reading.notes[0] == "Not counted in Pell’s gold: pp (4) and gems (a ruby)."


@pytest.mark.parametrize("kind", ["character", "Adventurer"])
def test_another_game_s_actor_is_refused_by_naming_the_games_that_are_read(kind):
    other = actor(kind=kind, abilities={"dexterity": {"score": 9}})
    assert "Old-School Essentials, Swords & Wizardry and Basic Fantasy" in refusal(other)
