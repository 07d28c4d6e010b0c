"""The roller and the waiting calls lose nothing that was typed, and stay legible on a phone."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# The words of the page that are split over two lines.
BROKEN_WORDS = """() => {
  const broken = [];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const holder = texts.currentNode.parentElement;
    if (holder.closest(".unseen, details:not([open]) > :not(summary)")) continue;
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def faces_thrown(table):
    return [each["faces"] for each in table.get("/log", kind="roll")["items"] if each["faces"]]


@pytest.fixture
def phone(site, hands):
    return hands(site.url + site.sample["referee"]["link"], phone=True)


@pytest.mark.parametrize("scripts", [True, False])
def test_rolling_for_the_rest_uses_the_dice_typed_in_the_rows(site, hands, scripts):
    referee = hands(site.url + site.sample["referee"]["link"], java_script_enabled=scripts)
    table = site.api.start()
    table.post("/calls", checks=[{"character": table.add(name), "skill": "Lore", "chance": "50%"} for name in "AB"])
    referee.page.goto(site.url + table.url)
    referee.page.get_by_label("A’s real dice").fill("12")
    referee.page.get_by_label("B’s real dice").fill("73")
    referee.tap("Roll for the rest")
    expect(referee.page.locator(".ask")).to_have_count(0)
    assert faces_thrown(table) == [[73], [12]]


def test_enter_rolls_for_its_own_row_and_leaves_the_other_s_dice(site, referee):
    table = site.api.start()
    table.post("/calls", checks=[{"character": table.add(name), "skill": "Lore", "chance": "50%"} for name in "AB"])
    referee.page.goto(site.url + table.url)
    referee.page.get_by_label("A’s real dice").fill("12")
    referee.page.get_by_label("B’s real dice").fill("73")
    referee.page.keyboard.press("Enter")
    expect(referee.page.locator(".ask")).to_have_count(1)
    expect(referee.page.get_by_label("A’s real dice")).to_have_value("12")
    assert faces_thrown(table) == [[73]]


def test_a_chosen_skill_that_stops_again_can_be_cleared_and_secret_stays_chosen(site, phone):
    table = site.api.start()
    pip = table.add("Pip", "Thief")
    table.roll(pip, "Hide")
    phone.page.goto(f"{site.url}{table.url}characters/{pip}/")
    phone.choose("Climb", "Secret")
    phone.press_in_roller("Again")
    phone.tap("Clear the roller")
    phone.roll("Again")
    newest = table.get("/log", kind="roll")["items"][0]
    assert (newest["skill"], newest["visibility"]) == ("Hide", "secret")


def test_a_new_table_offers_again_only_once_there_is_a_check_to_repeat(site, phone):
    table = site.api.start()
    pip = table.add("Pip", "Thief")
    phone.page.goto(site.url + table.url)
    expect(phone.page.locator("#again")).to_be_hidden()
    table.roll(pip, "Hide")
    expect(phone.page.locator("#again")).to_be_visible()


def test_typing_in_a_group_s_last_row_brings_it_out_from_behind_the_bar(site, phone):
    table = site.api.start()
    for name in ("Pip", "Nib", "Fenn"):
        table.add(name, "Thief")
    phone.page.goto(site.url + table.url)
    phone.choose("Everyone")
    phone.page.locator("#each-one summary").click()
    last_row = phone.page.locator("#group .prospect").nth(2)
    last_row.locator("input").last.focus()
    expect(last_row).to_be_in_viewport(ratio=1)
    row, bar = last_row.bounding_box(), phone.page.locator(".bar").bounding_box()
    assert row["y"] + row["height"] <= bar["y"] + 1


def test_again_s_label_wraps_on_a_phone(site, phone):
    table = site.api.start()
    table.roll(table.add("Brannoc the Bold", "Thief"), "Move Silently", "2-in-6", visibility="secret")
    phone.page.goto(site.url + table.url)
    label = phone.page.locator("#again small")
    assert label.evaluate("label => label.scrollWidth <= label.clientWidth")
    assert label.evaluate("label => label.scrollHeight <= label.clientHeight + 1")


def test_a_notice_does_not_cover_the_title_of_a_dialog(phone):
    phone.start_training("Corvin")
    phone.page.evaluate("notices.warn('One tap came too soon after another, and did not count.')")
    expect(phone.page.locator(".notice")).to_be_in_viewport(ratio=1)
    title = phone.page.locator("#dialog-title").bounding_box()
    assert phone.page.locator(".notice").bounding_box()["y"] >= title["y"] + title["height"]


def test_no_sheet_breaks_a_word_on_a_phone(site, phone):
    broken = []
    for character in site.table.get("/characters"):
        phone.page.goto(f"{site.url}{site.table.url}characters/{character['id']}/")
        broken += phone.page.evaluate(BROKEN_WORDS)
    assert broken == []


@pytest.fixture
def pair(site, referee):
    """A new table with Pip, a thief, and Nib, and their ids."""
    table = site.api.start()
    pip, nib = table.add("Pip", "Thief"), table.add("Nib")
    referee.page.goto(site.url + table.url)
    return table, pip, nib


def test_a_foe_keeps_its_own_terms_when_the_one_before_it_is_deleted(referee, pair):
    referee.choose("Pip")
    referee.type_foes("Captain, Dog")
    referee.type(**{"foe1-captain-rank": "master", "foe1-captain-modifier": "+3"})
    referee.type(**{"foe1-dog-rank": "skilled", "foe1-dog-modifier": "-1", "foe1-dog-faces": 5})
    referee.type(against="Dog")
    expect(referee.page.locator(".foe")).to_have_count(1)
    referee.roll("Move Silently")
    referee.sees("Dog’s d8 shows 5, making 4", referee.newest)


def test_someone_left_alone_keeps_the_modifier_and_the_die_that_were_given_in_a_group(referee, pair):
    _, pip, _ = pair
    referee.choose("Pip", "Nib")
    referee.type(**{f"{pip}-modifier": "+2", f"{pip}-faces": 3})
    referee.choose("Nib")
    expect(referee.page.locator("#group .prospect")).to_have_count(1)
    expect(referee.page.get_by_label("Pip’s real dice")).to_be_visible()
    referee.roll("Climb")
    referee.sees("The d8 shows 3, making 5", referee.newest)


def test_a_tie_can_be_settled_once_its_reroll_is_void(referee, pair):
    table, *_ = pair
    referee.choose("Pip")
    referee.type_foes("Guard")
    referee.type(faces=3, **{"foe1-guard-faces": 3})
    referee.roll("Move Silently")
    referee.tap("Reroll")
    expect(referee.page.locator("#results .result")).to_have_count(2)
    referee.tap("Correct Pip’s Move Silently roll", referee.newest)
    referee.submit("Void")
    expect(referee.page.locator("#results .result.void")).to_have_count(1)
    referee.tap("Pip wins")
    referee.sees("Awarded as a success", "#results")
    rolls = table.get("/log", kind="roll")["items"]
    assert [roll["outcome"] for roll in rolls if roll["faces"] and not roll["void"]] == ["success"]
