"""The referee's table: what is in view, choosing from the party, and getting by without scripts."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.audits import audit
from tests.browser.parties import open_table

pytestmark = pytest.mark.slow

CONTROLS_IN_VIEW = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
  .filter((control) => {
    const { width, top, bottom } = control.getBoundingClientRect();
    return control.checkVisibility({ visibilityProperty: true }) && width > 2 && top < innerHeight && bottom > 0;
  }).length"""
IS_UNCOVERED = """(part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
CLIPPED = """() => [...document.querySelectorAll("main *:not(.unseen, svg, svg *)")]
  .filter((box) => getComputedStyle(box).overflow !== "visible")
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.outerHTML.slice(0, 80))"""
# The options of a list that are too long to be read once they are chosen.
CUT_OFF_OPTIONS = """(list) => {
  const ARROW = 36;
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = getComputedStyle(list).font;
  const texts = [...list.options].map(({ text }) => text);
  return texts.filter((text) => ruler.measureText(text).width + ARROW > list.clientWidth);
}"""


@pytest.fixture(scope="module")
def eighteen(site):
    """Shared by the tests that change nothing but the log."""
    return site.url + open_table(site).url


def test_at_rest_few_controls_are_in_view_and_nothing_scrolls_in_a_box(referee, eighteen):
    for address in (referee.page.url, eighteen):
        referee.page.goto(address)
        assert referee.page.evaluate(CONTROLS_IN_VIEW) <= 50
        assert referee.page.evaluate(CLIPPED) == []


def test_few_more_controls_are_in_view_with_the_thief_chosen(referee):
    referee.choose("Tam Quill")
    referee.sees("Pick Locks", "#offers")
    assert referee.page.evaluate(CONTROLS_IN_VIEW) <= 65
    referee.roll("Pick Locks")
    assert referee.page.evaluate(CONTROLS_IN_VIEW) <= 65


def test_on_a_phone_choosing_a_character_brings_their_skills_into_view_and_then_the_result(site, hands):
    phone = hands(site.url + site.sample["referee"]["link"], phone=True)
    phone.page.goto(site.url + site.table.url)
    phone.choose("Tam Quill")
    for skill in (phone.offer("Climb"), phone.page.locator(".offer").last):
        expect(skill).to_be_in_viewport(ratio=1)
        assert skill.evaluate(IS_UNCOVERED)
    phone.choose("Hard")
    phone.sees("50%", phone.offer("Pick Locks"))
    phone.roll("Pick Locks")
    phone.sees("80%", phone.offer("Pick Locks"))
    phone.sees("Tam Quill · Pick Locks", phone.newest)
    outcome = phone.newest.locator(".outcome")
    expect(outcome).to_be_in_viewport(ratio=0.95)
    assert outcome.evaluate(IS_UNCOVERED)


def test_those_chosen_stay_chosen_after_a_roll_and_the_next_name_replaces_them(referee, eighteen):
    referee.page.goto(eighteen)
    referee.choose("Wren", "Dagna")
    referee.roll("Listen")
    assert referee.chosen() == ["Wren", "Dagna"]
    referee.choose("Odile", "Tobin")
    assert referee.chosen() == ["Odile", "Tobin"]


def test_a_name_tapped_again_after_a_roll_stays_chosen(referee):
    referee.choose("Tam Quill")
    referee.roll("Climb")
    referee.choose("Tam Quill")
    assert referee.chosen() == ["Tam Quill"]
    referee.choose("Tam Quill")
    assert referee.chosen() == []


def test_after_a_roll_the_skills_show_the_odds_of_the_next_roll_and_not_those_of_the_last(site, referee):
    table = site.api.start()
    table.add("Pip", "Thief")
    referee.page.goto(site.url + table.url)
    referee.choose("Pip", "Hard", "Call for it")
    referee.sees("13%", referee.offer("Climb"))
    referee.sees("call for it", "#checking")
    referee.roll("Climb")
    referee.sees("50%", referee.offer("Climb"))
    referee.sees("roll it", "#checking")


def test_everyone_and_each_group_choose_those_present_and_follow_the_ticks(referee, eighteen):
    referee.page.goto(eighteen)
    referee.sees("Chooses the 14 present. Leaves out 4 away.", ".everyone")
    referee.choose("Everyone")
    assert len(referee.chosen()) == 14
    assert not {"Maro", "Ysolt", "Fenn", "Ilyr"} & set(referee.chosen())
    referee.choose_group("Delvers")
    referee.choose_group("Marsh Company")
    assert referee.chosen() == ["Pip", "Gorm", "Nib", "Mott"]
    expect(referee.page.locator("[name=everyone]")).not_to_be_checked()


def test_everyone_leaves_out_the_busy_and_the_hidden_and_says_so(referee):
    referee.sees("Chooses the 3 present. Leaves out 1 away, 1 training, 1 teaching and 1 hidden.", ".everyone")
    referee.choose("Everyone")
    assert referee.chosen() == ["Tam Quill", "Mother Yew", "Corvin"]


def test_a_folded_group_stays_folded_and_can_still_be_chosen(referee, eighteen):
    referee.page.goto(eighteen)
    referee.page.locator("summary", has_text="Porters").click()
    referee.page.wait_for_function("() => localStorage.length > 0")
    referee.page.reload()
    expect(referee.page.locator(".member", has_text="Mott")).to_be_hidden()
    expect(referee.page.locator(".member", has_text="Wren")).to_be_visible()
    referee.choose_group("Porters")
    referee.sees("4 chosen", "#checking")
    expect(referee.offer("Listen")).to_be_visible()


def test_someone_who_comes_home_while_everyone_is_chosen_is_not_rolled_for_unticked(site, referee):
    table = site.api.start()
    *_, gorm = (table.add(name, "Thief") for name in ("Pip", "Nib", "Gorm"))
    table.post("/absences", characters=[gorm], status="away", until=1)
    referee.page.goto(site.url + table.url)
    referee.choose("Everyone")
    table.to_day(1)
    referee.sees("All 3 are present.", ".everyone")
    assert referee.chosen() == ["Pip", "Nib"]
    referee.roll("Hide")
    referee.sees("2 characters · Hide", referee.newest)


def test_a_roll_that_is_not_on_the_list_is_made_from_the_table(referee, eighteen):
    referee.page.goto(eighteen)
    referee.tap("Another roll…")
    referee.type(name="Morale", roll="2d6")
    referee.submit("Roll")
    referee.sees("Morale", referee.newest)


def test_a_stale_page_says_why_it_cannot_call_and_keeps_what_was_typed(site, referee):
    table = site.api.start()
    pip = table.add("Pip", "Thief")
    referee.page.goto(site.url + table.url)
    referee.choose("Pip", "Call for it")
    referee.type(note="in the reeds")
    referee.sees("call for it", "#checking")
    referee.page.route(site.url + table.url, lambda route: route.abort())
    table.post("/absences", characters=[pip], status="dead")
    referee.press_in_roller("Hide")
    referee.sees("Pip", "#roller .error:visible")
    expect(referee.page.locator("[name=note]")).to_have_value("in the reeds")
    assert table.get("/calls") == []


def test_no_choice_of_who_sees_a_roll_is_cut_off_on_a_phone(site, hands, eighteen):
    phone = hands(site.url + site.sample["referee"]["link"], phone=True)
    phone.page.goto(eighteen)
    phone.choose("Wren")
    assert phone.page.locator("#visibility").evaluate(CUT_OFF_OPTIONS) == []


def test_the_referee_rolls_without_scripts(site, hands, eighteen):
    referee = hands(site.url + site.sample["referee"]["link"], java_script_enabled=False)
    referee.page.goto(eighteen)
    referee.press_in_roller("Surprise")
    referee.sees("Surprise", referee.newest)
    referee.choose_group("Delvers")
    referee.tap("Show skills and odds")
    referee.sees("5 of 5 have it", referee.offer("Open Doors"))
    referee.choose("Tobin")
    referee.press_in_roller("Open Doors")
    referee.sees("4 characters · Open Doors", referee.newest)
    referee.page.goto(eighteen)
    referee.choose("Wren")
    referee.tap("Show skills and odds")
    referee.tap_in_menu("Wren’s sheet", "More for Wren")
    referee.sees("Wren", "h1")


@pytest.mark.parametrize("phone", [True, False])
def test_axe_finds_nothing_with_someone_chosen_and_options_set(site, hands, eighteen, phone):
    referee = hands(site.url + site.sample["referee"]["link"], phone=phone, reduced_motion="reduce")
    referee.page.add_init_script(AXE_SCRIPT)
    referee.page.goto(eighteen)
    referee.choose_group("Delvers")
    referee.roll("Open Doors")
    referee.choose("Wren", "Secret")
    referee.type(other_skill="Hide", modifier="+5", ability="dex", note="in the reeds")
    referee.unfold_to("hazard")
    referee.sees("Secret: only the referee knows of it.", "#odds")
    assert audit(referee.page) == []
    referee.choose("Dagna")
    referee.type_foes("Goblin")
    referee.type(**{"foe1-goblin-modifier": 1})
    referee.unfold_to(f"{referee.page.locator('#party .member :checked').first.input_value()}-faces")
    expect(referee.page.locator("#group .prospect")).to_have_count(2)
    assert audit(referee.page) == []


@pytest.mark.parametrize("phone", [True, False])
def test_axe_finds_nothing_with_the_thief_or_several_chosen_in_a_contest_or_with_a_call_waiting(site, hands, phone):
    table = site.api.start()
    table.add("Wren", "Thief", abilities={"dex": 16})
    odile = table.add("Odile", "Cleric")
    table.add("Dagna", "Dwarf")
    referee = hands(site.url + site.sample["referee"]["link"], phone=phone, reduced_motion="reduce")
    referee.page.add_init_script(AXE_SCRIPT)
    referee.page.goto(site.url + table.url)
    faults = {}
    referee.choose("Wren", "Hard")
    referee.sees("38%", referee.offer("Climb"))
    faults["the thief"] = audit(referee.page)
    referee.type(opponent=odile)
    referee.sees("Odile", "#foes")
    faults["a contest"] = audit(referee.page)
    referee.roll("Move Silently")
    faults["its result"] = audit(referee.page)
    referee.choose("Everyone", "Call for it")
    referee.sees("call for it: 3 chosen", "#checking")
    faults["several"] = audit(referee.page)
    referee.roll("Listen")
    expect(referee.page.locator("#waiting .ask")).to_have_count(3)
    faults["a call"] = audit(referee.page)
    assert {state: found for state, found in faults.items() if found} == {}


def test_on_a_small_laptop_a_thief_s_skills_are_all_clear_of_the_bar_while_a_request_waits(referee):
    referee.page.set_viewport_size({"width": 1280, "height": 800})
    referee.sees("asks to train", "#waiting")
    referee.choose("Tam Quill")
    referee.sees("Pick Locks", "#offers")
    skills, bar = referee.page.locator(".offers").bounding_box(), referee.page.locator(".bar").bounding_box()
    assert referee.page.evaluate("scrollY") == 0
    assert skills["y"] + skills["height"] <= bar["y"]
