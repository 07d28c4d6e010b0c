"""The Middle Road's worked examples, played in a campaign that was started with every choice left as it was."""

import re

import pytest

pytestmark = pytest.mark.slow


def enter(referee, name, **fields):
    referee.tap("Add a character")
    referee.type(name=name, **fields)
    referee.submit("Add character")
    referee.sees(name, "#party")


def only(referee, name):
    referee.page.reload()
    referee.choose(name)


def reads(referee, words, **fields):
    referee.type(**fields)
    referee.sees(words, "#odds")


def hold_the_contests(referee):
    only(referee, "Nim")
    referee.page.select_option("[name=opponent]", label="Osric")
    referee.sees("69%", referee.offer("Move Silently"))
    # Of 48 throws the thief wins 33 and ties 5.
    for words in ("d8", "+2 for DEX", "d6", "+1 for WIS", "11/16", "5/48"):
        reads(referee, words, other_skill="Move Silently")
    referee.type(faces=3, **{"opponent-faces": 4})
    referee.roll()
    referee.sees("Reroll", referee.newest.locator(".links.tie"))

    for own, theirs, modifier, winner in ((8, 1, "-9", "Nim"), (1, 6, "+9", "Osric")):
        referee.page.select_option("[name=opponent]", label="Osric")
        referee.type(modifier=modifier, faces=own, **{"opponent-faces": theirs})
        referee.roll("Move Silently")
        referee.sees(re.compile(f"{winner} wins|Nim loses" if winner == "Osric" else "Nim wins"), ".outcome")
        referee.sees("A top face beats a 1.", referee.newest)


def roll_against_a_target(referee):
    referee.type(chance="10 or better", faces=8)
    referee.roll("Move Silently")
    referee.sees("making 10 with +2 for DEX, and it needed 10 or more", referee.newest.locator(".result.success"))
    only(referee, "Osric")
    reads(referee, "cannot succeed", other_skill="Move Silently", chance="10+")
    referee.type(faces=6)
    referee.roll()
    referee.sees("shows 6", referee.newest.locator(".result.failure"))


def roll_a_module_s_chances(referee):
    only(referee, "Tarn")
    reads(referee, "75% (3/4)", other_skill="Tracking", chance="50%")
    bonuses = {"2d6 9+": 4, "3d6 13+": 5, "d3 3+": 1, "2d4 7+": 2, "d30 20+": 8}
    for chance, bonus in bonuses.items():
        reads(referee, f"+{bonus} for expert", chance=chance)
    reads(referee, "+5 for skilled", other_skill="Woodcraft")
    reads(referee, "+12 for master", other_skill="Lore")
    reads(referee, "cannot fail", chance="70%")
    referee.type(other_skill="Tracking", chance="3d6 13+", bonus=2, faces="3 4 4")
    referee.roll()
    referee.sees("making 13 with +2 for expert (lowered)", referee.newest.locator(".result.success"))

    referee.type(chance="2-in-6", faces=3)
    referee.roll("Forage")
    referee.sees("it needed 3 or less", referee.newest.locator(".result.success"))
    referee.type(faces=2)
    referee.roll("Lost")
    referee.sees("the hazard strikes on 1 or less", referee.newest.locator(".result.success"))


def rise_in_level(referee):
    only(referee, "Nim")
    for level, rank in ((4, "skilled"), (5, "expert"), (9, "master"), (1, "skilled")):
        referee.tap_in_menu("Edit or level up…", "More for Nim")
        referee.type(level=level)
        referee.submit("Save")
        referee.sees(f"Thief {level}", "#party")
        referee.sees(rank, referee.offer("Pick Locks"))


def train(referee):
    only(referee, "Osric")
    referee.tap("Start training…")
    referee.type(skill="Lore", teacher="Tarn")
    referee.sees("30 days with Tarn, and 1,000 gp", "#preview")
    referee.type(rank="expert")
    referee.sees("120 days with Tarn, and 4,000 gp", "#preview")
    referee.submit("Start training")
    referee.sees("Teaching Osric", "#party")
    for days, rank in ((30, "skilled"), (90, "expert")):
        referee.tap("Jump…")
        referee.type(days=days - 1)
        referee.sees("Move the date to", "#submit")
        referee.submit(referee.page.inner_text("#submit"))
        assert f"Osric is now {rank}" not in referee.text()
        referee.tap("+1 day")
        referee.sees(f"Osric is now {rank} in Lore.", "#log")
    referee.tap("Start training…")
    referee.type(skill="Lore")
    referee.sees("Master takes 180 days, and 10,000 gp", "#preview")


def test_each_worked_example_comes_out_right_with_the_default_choices(site, referee):
    referee.page.goto(site.url)
    referee.tap("Start a campaign")
    referee.type(name="As Written")
    referee.tap("Start campaign")
    enter(referee, "Nim", character_class="Thief", level=1, dex=16)
    enter(referee, "Osric", character_class="Cleric", level=1, wis=15, gold="14,000")
    enter(referee, "Tarn", wis=18, skills="Tracking: expert, Woodcraft: skilled, Lore: master")
    hold_the_contests(referee)
    roll_against_a_target(referee)
    roll_a_module_s_chances(referee)
    rise_in_level(referee)
    train(referee)
