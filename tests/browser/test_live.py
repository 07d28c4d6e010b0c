import pytest
from playwright.sync_api import expect


def test_an_update_keeps_typing_focus_and_an_open_form_and_is_announced_once(site, referee):
    table, page = site.api.start(), referee.page
    pip = table.add("Pip")
    page.goto(site.url + table.url)
    page.evaluate(
        "said = []; new MutationObserver(() => said.push(announcer.textContent)).observe(announcer, {childList: true})"
    )
    referee.choose("Pip")
    referee.type(note="half a thou")
    table.add("Gorm", "Thief")
    referee.sees("Gorm", "#roller")
    page.keyboard.type("ght")
    expect(page.locator("[name=note]")).to_have_value("half a thought")
    expect(page.locator(f"[name=character][value='{pip}']")).to_be_checked()
    referee.type(other_skill="Climb")
    referee.roll()
    referee.sees("half a thought", referee.newest)

    referee.tap("Add a character")
    referee.type(name="Dag")
    table.post("/time", days=1)
    referee.sees("2 Frostwane", "#date")
    page.keyboard.type("na")
    expect(page.locator("dialog [name=name]")).to_have_value("Dagna")
    assert len([words for words in page.evaluate("said") if "Pip, Climb" in words]) == 1


@pytest.mark.slow
def test_a_roll_through_one_process_reaches_ten_tabs_on_another_which_outlive_its_restart(site, hands):
    seat = site.sample["players"][1]
    with site.twin() as other:
        player = hands(other.start().url + seat["link"], phone=True)
        tabs = [player.page, *(player.page.context.new_page() for _ in range(9))]
        for tab in tabs[1:]:
            tab.goto(player.page.url)
        site.table.roll(seat["character"], "Juggling")
        for tab in tabs:
            expect(tab.locator("#newest")).to_contain_text("Juggling")
        for tab in tabs[1:]:
            tab.close()
        other.stop()
        player.sees("Offline", "#offline:visible")
        site.table.roll(seat["character"], "Whistling")
        other.start()
        player.sees("Whistling", "#newest")
        expect(player.page.locator("#offline")).to_be_hidden()


def test_the_referee_rolls_and_moves_the_date_from_the_keyboard(site, referee):
    table, page = site.api.start(), referee.page
    table.add("Pip"), table.add("Gorm")
    page.goto(site.url + table.url)
    page.keyboard.type("2sKnots")
    page.keyboard.press("Escape")
    page.keyboard.type("t4+\n")
    referee.sees("Gorm · Knots", referee.newest)
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    referee.sees("2 Frostwane", "#date")
    page.keyboard.press("j")
    expect(page.locator("[name=days]")).to_be_focused()
    page.keyboard.type("9")
    referee.sees("11 Frostwane", "#preview")
    page.keyboard.press("Enter")
    referee.sees("11 Frostwane", "#date")


def test_a_player_rolls_without_scripts(site, hands):
    player = hands(site.url + site.sample["players"][2]["link"], phone=True, java_script_enabled=False)
    player.choose("Herbalism")
    player.type(chance="50%", faces=65)
    player.tap("Show odds")
    player.sees("65% (13/20)", "#odds")
    player.tap("Roll")
    player.sees("d100 shows 65", "#newest .result.success")
