"""The steps of docs/first-evening.md, from the owner's link on. Its pictures are taken along the way."""

import re

from tests.browser.hands import DOUBLE_TAP


def start_a_campaign(server, hands):
    """Returns the owner, at the table of a first campaign."""
    referee = hands(re.search(r"http://\S+/invite/\w+", server.log.read_text())[0])
    referee.type(name="Ann", password="a long walk north")
    referee.tap("Create account")
    referee.tap("Start a campaign")
    referee.type(name="The Marches")
    referee.tap("Start campaign")
    return referee


def play(server, hands, picture=lambda hand, name: None):
    """Returns the referee, the player and the backup that was downloaded."""
    referee = start_a_campaign(server, hands)
    referee.tap("Enter a character")
    referee.type(name="Wren", character_class="Thief", level=4, gold="1,200")
    referee.submit("Add character")

    referee.choose("Wren")
    referee.roll("Pick Locks")
    referee.sees("it needed 5 or more (Fair)", referee.newest)
    picture(referee, "first-roll")

    referee.tap_in_menu("People")
    referee.tap("Add someone")
    referee.type(name="Ben")
    referee.tap("Add and show link")
    player = hands(referee.page.input_value("#secret"), phone=True)
    referee.submit("Done")
    referee.tap("Ben’s characters")
    referee.choose("Wren")
    referee.submit("Save")
    player.choose("Climb")
    player.roll()
    player.sees("Climb", player.newest)
    picture(player, "first-phone")
    referee.tap("Table")
    referee.sees("Climb", referee.newest)

    referee.tap("Set out…")
    referee.submit("Dungeon")
    referee.tap("Torch")
    for turn in (1, 2):
        referee.page.wait_for_timeout(DOUBLE_TAP * 1_000)
        referee.tap("+1 turn")
        referee.sees(f"Turn {turn}", "#strip-state")
    player.sees("Torch, 4 left")

    referee.start_training("Wren")
    referee.type(skill="Tracking", teacher="Hesk")
    referee.sees("30 days with Hesk, and 1,000 gp", "#preview")
    picture(referee, "first-course")
    referee.submit("Start training")
    referee.tap("Jump…")
    referee.tap("+1 month")
    referee.sees("Wren will be skilled in Tracking.", "#preview")
    referee.submit("Move the date to 1 Thaw 1000")
    player.sees("Wren is now skilled in Tracking.")

    referee.tap_in_menu("Account")
    referee.tap("Backups")
    referee.tap("Back up now")
    referee.sees("backed up", "#notice")
    with referee.page.expect_download() as download:
        referee.tap("Download it")
    return referee, player, download.value.path()
