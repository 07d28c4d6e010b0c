"""What comes out of the printer, read from the PDF: nothing under 9 pt, nothing cut, and headings on every page."""

import pytest

from tests.browser.hands import Hand
from tests.browser.parties import GROUPS, PORTERS, open_table
from tests.browser.printouts import Printout, squeezed
from tests.house_rules import row

pytestmark = pytest.mark.parametrize("paper", ["A4", "Letter"])

LONG = "Wilhelmina-Theodora of the Seventeen Drowned Bell Towers and Unpronounceablenessesnesses"
TWINS = [f"{LONG} the Elder", f"{LONG} the Younger"]
HIRELINGS = [f"Hireling {number:02}" for number in range(16)]
SKILLS = [f"{LONG} craft", *(f"Craft {number:02}" for number in range(44))]
NOTES = [f"Day {number:03}: owes the ferryman." for number in range(90)]
# Text that spills from its cell is still in the PDF, so that alone is asked of the browser.
SPILT = """[...document.querySelectorAll("main :is(th, td)")]
    .filter((cell) => cell.scrollWidth > cell.clientWidth + 1).map((cell) => cell.textContent)"""


@pytest.fixture(scope="module")
def printed(site, browser):
    page = Hand(browser, site.url + site.sample["referee"]["link"]).page
    page.emulate_media(media="print")
    # The width of A4 within its margins, which is the narrower paper.
    page.set_viewport_size({"width": 703, "height": 1_000})

    def print_out(path, paper):
        page.goto(site.url + path)
        printout = Printout(page, paper)
        assert printout.illegible() == []
        assert page.evaluate(SPILT) == []
        return printout

    yield print_out
    page.context.close()


@pytest.fixture(scope="module")
def crowd(site):
    table = site.api.start(book="bx")
    skills = dict.fromkeys(SKILLS, "expert")
    fields = {"skills": skills, "chances": {SKILLS[1]: "87%", "Juggling": "2d6 10+"}, "notes": "\n".join(NOTES)}
    elder = table.add(TWINS[0], "Thief", group="Delvers", level=6, gold=9_000, abilities={"dex": 16}, **fields)
    table.add(TWINS[1], group="Delvers")
    table.add("Solo", group=f"{LONG} Company")
    hirelings = [table.add(name, group="Hirelings", skills={SKILLS[2]: "master"}) for name in HIRELINGS]
    table.post("/projects", character=hirelings[0], name="Digging a well", days=9)
    table.post("/absences", characters=[hirelings[1]], status="away")
    table.post("/absences", characters=[hirelings[2]], status="away", day=3, until=5)
    table.enrol(elder)
    table.post("/absences", characters=[elder], status="away", until=9, reason="at sea")
    return table, elder


def date(table, days):
    return table.get("/date", plus=days)["text"]


def test_a_crowd_runs_on_under_its_names(printed, crowd, paper):
    table, _ = crowd
    party = printed(f"{table.url}print", paper)
    assert party.lacks(*TWINS, *HIRELINGS, *SKILLS, f"{LONG} Company", "2d6 10+") == []
    assert party.pages_with(SKILLS[1]) != party.pages_with(SKILLS[-1])
    for skill in SKILLS:
        assert all(squeezed(words) in party.pages_with(skill)[0] for words in (*TWINS, "Delvers"))
    (bonuses,) = party.pages_with("What a rank adds")
    assert squeezed("master +2 +3 +5 +8 +40") in bonuses


def test_the_party_says_when_each_is_back_apart_from_when_their_work_ends(printed, crowd, paper):
    table, elder = crowd
    plans = [
        f"Away (at sea), back on {date(table, 9)}",
        f"Course, paused: skilled Tracking, 0 of 30 days done, finishes on {date(table, 39)}",
        f"Project: Digging a well, 0 of 9 days done, finishes on {date(table, 9)}",
        "Away, with no day set for the return",
        f"Will be away from {date(table, 3)}, back on {date(table, 5)}",
    ]
    assert printed(f"{table.url}print", paper).lacks(*plans) == []
    assert printed(f"{table.url}characters/{elder}/print", paper).lacks(*plans[:2]) == []


def test_a_long_sheet_keeps_every_rank_s_name_and_every_line_of_its_notes(printed, crowd, paper):
    table, elder = crowd
    sheet = printed(f"{table.url}characters/{elder}/print", paper)
    assert sheet.lacks(*(f"{skill} 10 expert" for skill in SKILLS), "Juggling 2d6 10+", "Delvers") == []
    assert [line for text in sheet.texts for line in text.splitlines() if "ferryman" in line] == NOTES
    for heading, words in (("skills", "Craft"), ("notes", "ferryman")):
        assert len(sheet.pages_with(words)) > 1
        assert sheet.pages_with(words) == sheet.pages_with(f"{TWINS[0]}’s {heading}")


def test_groups_with_own_chances_print_side_by_side(site, printed, paper):
    table = open_table(site)
    first_page = printed(f"{table.url}print", paper).pages[0]
    assert "".join(name for names in GROUPS.values() for name in names) in first_page
    assert "".join(PORTERS) in first_page and "1-in-6" in first_page
    assert printed(f"{table.url}rules", paper).lacks("Hide") == []


def test_the_sample_prints_legibly_and_an_ordinary_sheet_takes_one_page(site, printed, paper):
    character = site.sample["players"][1]["character"]
    assert len(printed(f"{site.table.url}characters/{character}/print", paper).pages) == 1
    for path in ("print", "rules"):
        assert printed(site.table.url + path, paper).lacks("master +2 +3 +5 +8 +40") == []


def test_a_wide_table_of_house_rules_is_cut_into_parts(site, printed, paper):
    table = site.api.start()
    steps = {level: f"{level + 70}%" for level in range(1, 21)}
    rows = [row(skill, "Tinker", steps) for skill in SKILLS[1:26]]
    table.send("PUT", "/rules", json=table.get("/rules") | {"tables": rows}).raise_for_status()
    assert printed(f"{table.url}rules", paper).lacks(*SKILLS[1:26], "20+", "90%") == []
