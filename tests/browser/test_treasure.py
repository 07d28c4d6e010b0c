"""Treasure is shared out from the table."""

from playwright.sync_api import expect


def test_a_treasure_is_shared_in_three_taps_and_a_porter_keeps_his_half(site, referee):
    table = site.api.start()
    party = [table.add(name, gold=0, group="Delvers") for name in ("Maro", "Wren", "Pip")]
    referee.page.goto(site.url + table.url)
    referee.choose_group("Delvers")
    referee.type(treasure="500")
    referee.sees("166 gp each", "#sharing")
    referee.tap("Change shares…")
    referee.type(**{f"share-{party[2]}": "½"})
    referee.submit("Record it all")
    expect(referee.page.locator("#treasure")).to_have_value("")

    referee.page.reload()
    with referee.in_taps(3):
        referee.choose_group("Delvers")
        referee.type(treasure="1,001")
        referee.sees("1 gp does not divide", "#sharing")
        referee.tap("Share it out")
    referee.sees("1,001 gp is shared out", "#notice")
    expect(referee.page.locator("#treasure")).to_have_value("")
    assert [table.sheet(each)["gold"] for each in party] == [600, 600, 300]


def test_enter_in_the_treasure_s_field_shares_it_and_rolls_nothing(site, referee):
    table = site.api.start()
    party = [table.add(name, gold=0) for name in ("Maro", "Wren")]
    referee.page.goto(site.url + table.url)
    referee.choose("Everyone")
    referee.type(treasure="10")
    referee.sees("5 gp each", "#sharing")
    referee.page.keyboard.press("Enter")
    referee.sees("10 gp is shared out", "#notice")
    assert [table.sheet(each)["gold"] for each in party] == [5, 5]
    assert table.log(kind="roll") == []
