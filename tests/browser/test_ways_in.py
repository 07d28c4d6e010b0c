"""Double clicks on the buttons that sign in, and the warnings before someone is shut out."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

PASSWORD = "a long walk north"


def add_someone(site, referee, table, name, way):
    referee.page.goto(f"{site.url}{table.url}people/")
    referee.tap("Add someone")
    referee.type(name=name)
    referee.choose(way)
    referee.tap("Add and show link")
    link = referee.page.input_value("#secret")
    referee.submit("Done")
    return link


def double_click(hand, name):
    """Hashing the password takes longer than the gap between the clicks, so the browser drops the first reply."""
    hand.page.get_by_role("button", name=name).dblclick(delay=40)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_on_create_account_or_save_password_ends_signed_in(site, referee, hands, scripts):
    table = site.api.start()
    link = add_someone(site, referee, table, f"Clicker {scripts}", "A player who signs in")
    player = hands(link, java_script_enabled=scripts)
    player.type(password=PASSWORD)
    double_click(player, "Create account")
    expect(player.page).to_have_url(site.url + table.url)

    player.page.goto(f"{site.url}/account/password")
    player.type(current=PASSWORD, password="another long walk")
    double_click(player, "Save password")
    expect(player.page).to_have_url(f"{site.url}/account")
    player.sees("Your password is saved.", "#notice")


def test_revoking_and_seating_afresh_first_say_who_is_shut_out(site, referee, hands):
    table = site.api.start()
    ann = hands(add_someone(site, referee, table, "Ann", "A player, by a link"), phone=True)
    row = referee.page.locator("main li", has_text="Ann")
    referee.tap("Edit", row)
    referee.tap("Revoke link")
    referee.sees("Ann is shut out", "dialog")
    ann.page.reload()
    expect(ann.page).to_have_url(site.url + table.url)
    referee.submit("Revoke link")
    referee.sees("has no link", row)
    ann.sees("Sign in")

    referee.tap("Edit", row)
    expect(referee.front.get_by_text("Revoke link")).to_have_count(0)
    referee.tap("Invite with a password")
    ann = hands(referee.page.input_value("#secret"))
    referee.submit("Done")
    ann.type(name="Ann Afresh", password=PASSWORD)
    ann.tap("Create account")
    referee.sees("has a password", row)
    referee.tap("Edit", row)
    referee.tap("Locked out: seat afresh")
    referee.sees("“Ann Afresh” is shut out", "dialog")
    referee.tap("Seat afresh")
    expect(referee.page.locator("svg.qr")).to_be_visible()
    ann.sees("you have no seat at its table")


def test_a_phone_with_two_links_keeps_both_and_another_holder_s_open_page_is_signed_out(site, referee, hands):
    first, second = site.api.start(), site.api.start()
    phone = hands(add_someone(site, referee, first, "Two Links", "A player, by a link"), phone=True)
    link = add_someone(site, referee, second, "Annie", "A player, by a link")
    onlooker = hands(link)
    phone.tap_in_menu("Account")
    phone.tap("Sign out")
    phone.sees("you will need your link to come back", "dialog")

    phone.page.goto(link)
    phone.type(password=PASSWORD)
    double_click(phone, "Keep both seats")
    expect(phone.page).to_have_url(site.url + second.url)
    onlooker.sees("Sign in")
    assert phone.page.goto(site.url + first.url).ok
