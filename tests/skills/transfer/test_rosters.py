import csv
import io
import json
import re

import pytest

from campaign.models import Member
from skills.models import Character
from tests.skills.transfer.roster_files import ods, text, xlsx, zipped

ROWS = [
    ["Name", "Class", "Level", "STR", "Gold", "Skills"],
    ["Éowen Ørn", "Thief", "5", "18", "1200", "Lore: expert; Riding"],
]
EXPECTED = {
    "name": "Éowen Ørn",
    "class": "Thief",
    "level": 5,
    "gold": 1_200,
    "str": 18,
    "Lore": "expert",
    "Riding": "skilled",
}


def facts(sheet):
    return sheet | sheet["abilities"] | sheet["skills"]


UNTIDY = [
    ["The Lantern Company"],
    [],
    ["PC NAME", "class", "Lvl", "Strength", "GP", "skills", "equip 1 name"],
    [""] * 7,
]
UNTIDY += [[" Éowen  Ørn", "Thief", "5.0", "18/26", "1,200.50 gp", "Lore (expert), Riding", "rope"]]
FILES = {
    "csv": text(ROWS).encode(),
    "windows": text(ROWS, ";").encode("cp1252"),
    "unicode text": text(ROWS, "\t").encode("utf-16"),
    "untidy": text(UNTIDY, ";").encode("utf-8-sig"),
    "from a chat": f"```csv\n{text(ROWS).replace('1200', '1.2E+03')}```".encode(),
    "xlsx": xlsx(ROWS),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_as_people_save_it_gives_the_same_party(table, kind):
    (sheet,) = table.upload("/characters/import", FILES[kind])["characters"]
    assert facts(sheet).items() >= EXPECTED.items()


def test_what_is_left_out_or_skipped_is_listed(table):
    table.add("éowen ørn")
    notes = table.upload("/characters/import", FILES["untidy"])["notes"]
    assert notes == [
        "Row 5, Éowen Ørn: STR 18/26 is read as 18.",
        "Columns left out: equip 1 name.",
        "Left out, as holding no character: row 1.",
        "Éowen Ørn is skipped, being in the party already.",
    ]


REFUSALS = {
    "a word for a score": "Name,DEX\nPip,9\nWren,quick",
    "a negative level": "Name,Lvl\nPip,-1",
    "a blank name": "Name,Class\n,Thief",
    "an ambiguous number": "Name;Gold\nPip;1.200",
    "a long row": "Name,Gold\nPip,1,200",
    "an open quotation": 'Name,Class\nPip,"Thief\nGorm,Fighter',
    "a form": "Name:,Pip\nClass:,Thief\nSTR,9",
    "no header": "Pip,Thief",
    "too many rows": "Name\n" + "Pip\n" * 1_001,
    "empty": " ",
    "a cut workbook": xlsx(ROWS)[:900],
    "a huge archive": zipped(big=bytes(51 * 2**20)),
    "a far cell": xlsx(ROWS, XFD1000000="x"),
    "repeated rows": ods(ROWS, repeats=10**8),
    "a monster": json.dumps({"name": "Ogre", "type": "monster", "system": {"hp": 9}}),
    "other JSON": '{"hello": 1}',
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_bad_file_is_refused_whole_and_by_name(table, fault):
    table.refused("/characters/import", file=REFUSALS[fault])
    assert table.get("/characters") == []


def coin(name, cost, quantity):
    return {"name": name, "data": {"treasure": True, "cost": cost, "quantity": {"value": quantity}}}


SCORES = {"dex": {"value": 16}, "cha": {"value": 0}}
ITEMS = [coin("PP", 10, 2), coin("[00.10] Silver (sp)", 0.1, 39), coin("Gold ring", 50, 1)]


@pytest.mark.parametrize(
    "actor",
    [
        {"data": {"details": {"class": "Thief", "level": 2}, "scores": SCORES}, "items": ITEMS},
        {"system": {"class": "Thief", "level": {"value": "2"}, "abilities": SCORES, "treasure": {"gp": 23}}},
        {
            "system": {
                "class": {"value": "Thief"},
                "level": {"value": 2},
                "abilities": SCORES,
                "money": {"gp": {"value": 23}},
            }
        },
    ],
)
def test_foundry_actors_of_three_systems(table, actor):
    (sheet,) = table.upload("/characters/import", json.dumps({"name": "Wren", "type": "character", **actor}))[
        "characters"
    ]
    assert facts(sheet).items() >= {"class": "Thief", "level": 2, "dex": 16, "cha": None, "gold": 23}.items()


def as_offered(preview):
    """What the preview sends if every row is left ticked."""
    ticked = dict.fromkeys(re.findall(r'name="(take-[0-9]+)"', preview), "on")
    return ticked | {"party": re.search(r'name="party" value="([^"]+)"', preview)[1]}


def test_the_page_previews_pasted_cells_and_adds_them_only_when_asked(table):
    page = table.form("characters/import", pasted=text(UNTIDY, "\t")).text
    assert "Éowen Ørn" in page and "equip 1 name" in page and table.get("/characters") == []
    table.form("characters/import", **as_offered(page), key="k")
    assert facts(table.get("/characters")[0]).items() >= EXPECTED.items()


def test_the_party_s_csv_and_the_template_import_again(table, owner):
    table.add(
        "=SUM(A1)", "Thief", level=5, gold=7, abilities={"dex": 16}, skills={'Knots; "odd"': "master"}, hidden=True
    )
    table.add("'-Pip", background="Hunter")
    copy = owner.start()
    copied = copy.upload("/characters/import", table.page("party.csv"))["characters"]
    assert [each | {"id": ""} for each in copied] == [each | {"id": ""} for each in table.get("/characters")]
    assert len(copy.upload("/characters/import", table.page("template.csv"))["characters"]) == 1


@pytest.mark.parametrize("name", ["party", "rolls", "ledger"])
def test_a_cell_that_starts_like_a_formula_stays_text(table, name):
    pip = table.add("=1+1", "@cmd", gold=5)
    table.roll(pip, "+Hide", note="-2+3")
    table.post(f"/characters/{pip}/gold", amount=-3, reason="=A1")
    cells = [cell for row in csv.reader(io.StringIO(table.page(f"{name}.csv"))) for cell in row]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == (["-3"] if name == "ledger" else [])


PLAYED = "Name,Player\nPell,ann\nIda,Cal\nUlf,cal\nMule,NPC\nWren,Dot"


def players(table):
    return {row["Name"]: row["Player"] for row in csv.DictReader(io.StringIO(table.page("party.csv").lstrip("\ufeff")))}


def seat_names(table):
    return sorted(seat.name for seat in table.member.campaign.members.filter(role="player"))


def previewed(table, pasted):
    page = table.form("characters/import", pasted=pasted).text
    return page, as_offered(page)


def test_a_player_column_offers_the_missing_seats_and_a_double_tap_makes_them_once(cast):
    page, party = previewed(cast.referee, PLAYED)
    assert "make a seat for Cal<" in page
    assert seat_names(cast.referee) == ["Ann", "Ben"]
    for _ in range(2):
        cast.referee.form("characters/import", **party, seats="on", key="k")
    assert seat_names(cast.referee) == ["Ann", "Ben", "Cal"]
    assert players(cast.referee) == {
        "Wren": "Ann",
        "Odile": "Ben",
        "Pell": "Ann",
        "Ida": "Cal",
        "Ulf": "Cal",
        "Mule": "",
    }


def test_with_the_offer_declined_nobody_is_seated_or_given_a_character(cast):
    _, party = previewed(cast.referee, PLAYED)
    cast.referee.form("characters/import", **party, key="k")
    assert seat_names(cast.referee) == ["Ann", "Ben"]
    assert players(cast.referee)["Pell"] == ""


def test_the_api_seats_players_only_when_asked(table):
    notes = table.upload("/characters/import", "Name,Player\nPell,Ann")["notes"]
    assert notes == ["The Player column is left out. To seat the players, import with seats=true."]
    table.upload("/characters/import?seats=true", "Name,Player\nIda,Cal")
    assert players(table) == {"Pell": "", "Ida": "Cal"}


def test_too_many_seats_keep_the_whole_party_out(table, monkeypatch):
    monkeypatch.setattr("campaign.limits.SEATS", 2)
    seats = Member.objects.count()
    assert "2 seats" in table.refused("/characters/import?seats=true", file=PLAYED)
    assert (table.get("/characters"), Member.objects.count()) == ([], seats)


def test_the_party_s_csv_carries_race_group_notes_chances_and_player_out_and_in(table, owner):
    notes = '- Owes "Hesk", 5 gp\n\n| Name | Debt |\n|---|---|\n| **Hesk** | 5 |'
    rows = [
        ["Name", "Race", "Group", "Notes", "Own chances", "Player"],
        ["Pell", "Elf", "Scouts", notes, "Climb: 87%", "Ann"],
    ]
    table.upload("/characters/import?seats=true", text(rows))
    copy = owner.start()
    (pell,) = copy.upload("/characters/import?seats=true", table.page("party.csv"))["characters"]
    assert (pell["race"], pell["group"], pell["notes"], pell["chances"]) == ("Elf", "Scouts", notes, {"Climb": "87%"})
    assert Character.objects.get(uid=pell["id"]).player.name == "Ann"


def test_a_player_s_csv_holds_nobody_else_s_notes(cast):
    cast.referee.patch(f"/characters/{cast.odile}", notes="Serves the lich")
    assert "Serves the lich" in cast.referee.page("party.csv")
    assert "Serves the lich" not in cast.ann.page("party.csv")
