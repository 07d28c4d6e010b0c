"""Rosters as people really keep them. Each must read the same however it is saved."""

import csv
import json
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest

from tests.forms import values_of

ROSTERS = {
    "short and joined classes": (
        [["Name", "Class", "Level"], ["Ash", "F/T", "2/6"], ["Bo", "Elf Thief", "3"], ["Cy", "cleric-thief", "4/1"]],
        {"Ash": ("", "fighter/thief", 6, None), "Bo": ("elf", "thief", 3, None), "Cy": ("", "cleric/thief", 4, None)},
    ),
    "levels in the class": (
        [["Name", "Class"], ["Ash", "Cleric 2 Thief 7"], ["Bo", "Thief 3 (Robber)"], ["Cy", "0-level"]],
        {"Ash": ("", "cleric/thief", 7, None), "Bo": ("", "thief", 3, None), "Cy": ("", "", 0, None)},
    ),
    "classes in the level": (
        [["Name", "Class(es)", "Level(s)"], ["Ash", "", "MU3 / T8"], ["Bo", "Fighter", "NM"]],
        {"Ash": ("", "magic-user/thief", 8, None), "Bo": ("", "fighter", 0, None)},
    ),
    "a race in the class": (
        [["Name", "Race/Class"], ["[[People/Ash]]", "Dwarf/Thief"], ["Bo", "[[Elf]]"]],
        {"Ash": ("dwarf", "thief", 1, None), "Bo": ("", "elf", 1, None)},
    ),
    "headings, totals and mixed coin": (
        [
            ["Name", "Class", "Gold"],
            ["Ash", "Cleric", "2 pp, 15 sp"],
            ["Retainers", "", ""],
            ["Bo", "Fighter", "99 cp"],
            ["Grand total", "", "11"],
            ["Updated at Yule", "", ""],
        ],
        {"Ash": ("", "cleric", 1, 11), "Bo": ("", "fighter", 1, 0)},
    ),
}


def separated(rows, separator):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_markdown(rows, between="\n"):
    header, *rest = (f"| {' | '.join(row)} |" for row in rows)
    return between.join([header, "|---" * len(rows[0]) + "|", *rest])


def in_capitals(rows):
    return [[cell if place == 0 else cell.upper() for place, cell in enumerate(row)] for row in rows]


WAYS_TO_SAVE = {
    "commas": lambda rows: separated(rows, ","),
    "semicolons in Windows-1252": lambda rows: separated(rows, ";").encode("cp1252"),
    "tabs in UTF-16": lambda rows: separated(rows, "\t").encode("utf-16"),
    "capitals": lambda rows: separated(in_capitals(rows), ","),
    "columns reversed, under a title": lambda rows: separated([["Our party"], [], *(row[::-1] for row in rows)], ","),
    "Markdown": as_markdown,
    "double-spaced Markdown": lambda rows: as_markdown(rows, "\n\n"),
}


def party_in(table, content):
    characters = table.upload("/characters/import", content)["characters"]
    return {
        each["name"]: (each["race"].lower(), each["class"].lower(), each["level"], each["gold"]) for each in characters
    }


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("kind", ROSTERS)
def test_a_roster_reads_the_same_however_it_is_saved(table, kind, way):
    rows, party = ROSTERS[kind]
    assert party_in(table, WAYS_TO_SAVE[way](rows)) == party


def test_levels_go_to_the_classes_that_they_name(table):
    (ash,) = table.upload("/characters/import", "Name,Class,Level\nAsh,Fighter/Thief,T5 / F2")["characters"]
    assert ash["levels"] == {"Fighter": 2, "Thief": 5}


def test_what_is_left_out_or_unknown_is_named(table):
    notes = " ".join(table.upload("/characters/import", "Name,Class\nHirelings,\nAsh,Voleur\nBo,")["notes"])
    assert all(words in notes for words in ("“Hirelings”", "“Voleur”", "only a name: row 4"))


def test_a_markdown_table_ends_at_a_blank_line_and_its_links_show_their_words(table):
    page = "| Name | Class |\n|-|-|\n| [[Ash of Elm\\|Ash]] | [[Classes|Thief]] |\n\n| [[New sheet]] | here |"
    assert party_in(table, page) == {"Ash": ("", "thief", 1, None)}


def test_an_actors_ancestry_is_its_race_and_other_json_is_told_what_would_work(table):
    system = {"class": "Thief", "ancestry": "Dwarf", "level": {"value": 2}, "abilities": {"dex": {"value": 9}}}
    actor = {"name": "Ash", "type": "character", "system": system}
    assert party_in(table, json.dumps(actor)) == {"Ash": ("dwarf", "thief", 2, None)}
    assert "spreadsheet" in table.refused("/characters/import", file=json.dumps({"name": "Bo", "stats": {}}))


def test_experience_is_read_from_a_roster_and_from_an_actor(table):
    (ash,) = table.upload("/characters/import", 'Name,XP,XP bonus\nAsh,"3,400 / 5,000",+5%')["characters"]
    system = {"details": {"class": "Elf", "level": 1, "xp": {"value": 70, "next": 4000}}, "scores": {"dex": {}}}
    (bo,) = table.upload("/characters/import", json.dumps({"name": "Bo", "type": "character", "system": system}))[
        "characters"
    ]
    assert [(each["xp"], each["xp_bonus"], each["next_level_xp"]) for each in (ash, bo)] == [
        (3_400, 5, 5_000),
        (70, 0, 4_000),
    ]


def workbook(parts):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return packed.getvalue()


def xlsx_with_a_merged_group():
    def row(number, *words):
        cells = (
            f'<c r="{column}{number}" t="inlineStr"><is><t>{word}</t></is></c>'
            for column, word in zip("AB", words, strict=False)
        )
        return f'<row r="{number}">{"".join(cells)}</row>'

    rows = row(1, "Name", "Group") + row(2, "Ash", "Porters") + row(3, "Bo") + row(4, "Cy")
    return workbook(
        {
            "_rels/.rels": '<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>',  # noqa: E501
            "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="Party" r:id="one"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="one" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/1.xml"/></Relationships>',  # noqa: E501
            "xl/worksheets/1.xml": f'<worksheet><sheetData>{rows}</sheetData><mergeCell ref="B2:B3"/></worksheet>',
        }
    )


def ods_with_a_merged_group():
    def cell(word, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{word}</text:p></table:table-cell>'

    rows = [
        cell("Name") + cell("Group"),
        cell("Ash") + cell("Porters", 'table:number-rows-spanned="2"'),
        cell("Bo") + "<table:covered-table-cell/>",
        cell("Cy"),
    ]
    sheet = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    return workbook(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<document><table:table table:name="Party">{sheet}</table:table></document>',
        }
    )


@pytest.mark.parametrize("made", [xlsx_with_a_merged_group, ods_with_a_merged_group])
def test_a_merged_cell_holds_for_each_row_that_it_spans(table, made):
    assert [each["group"] for each in table.upload("/characters/import", made())["characters"]] == [
        "Porters",
        "Porters",
        "",
    ]


def test_the_preview_takes_those_ticked_with_their_classes_corrected_and_keeps_what_was_pasted(table):
    pasted = "Name,Class\nAsh,Theif\nBo,Fighter"
    preview = table.form("characters/import", pasted=pasted).text
    assert "Did you mean Thief?" in preview
    assert values_of(table.form("characters/import", back=pasted).text)["pasted"] == pasted
    party = preview.partition('name="party" value="')[2].partition('"')[0]
    table.form("characters/import", party=party, **{"take-0": "on", "class-0": "Thief"})
    assert [(each["name"], each["class"]) for each in table.get("/characters")] == [("Ash", "Thief")]


def test_a_leap_rule_that_is_not_read_and_a_version_in_quotes_are_refused_by_name(table):
    calendar = {"year_len": 20, "n_months": 1, "month_len": [20], "year_leap": 3, "month_leap": 1}
    assert "year_leap" in table.refused("/calendar", file=json.dumps(calendar))
    assert "quotes" in table.refused("/rules", "PUT", **table.get("/rules") | {"version": "1"})
