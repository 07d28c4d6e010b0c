"""A whole evening under each rule set, with a referee's laptop and players' phones."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.parties import open_table

pytestmark = pytest.mark.slow

PARTY = {
    "Brannoc": ("Fighter", 4, "Hunter", {"str": 16}),
    "Wren": ("Thief", 4, "", {"dex": 16}),
    "Odile": ("Cleric", 3, "", {"wis": 15}),
    "Maro": ("Magic-User", 3, "Jeweller", {"int": 17, "dex": 8}),
    "Dagna": ("Dwarf", 3, "Miner", {}),
    "Ilyr": ("Elf", 2, "Sailor", {}),
    "Pip": ("", 1, "", {}),
    "Gorm": ("", 1, "", {}),
}


def gather(site, referee, hands, rules, **skills):
    table = site.api.start(rules)
    ids = {
        name: table.add(name, calling, level=level, background=background, abilities=scores, skills=skills.get(name))
        for name, (calling, level, background, scores) in PARTY.items()
    }
    links = [referee.seat(site, table, f"{name}’s player", name) for name in ("Brannoc", "Odile")]
    return table, ids, *(hands(link, phone=True) for link in links)


def correct(referee, roll):
    referee.tap(f"Correct {roll} roll")


def test_an_evening_under_the_middle_road(site, referee, hands):
    table, ids, brannoc, odile = gather(site, referee, hands, "middle-road")
    sable = table.add("Sable", "Thief", level=6, abilities={"dex": 17}, hidden=True)
    brannoc.sees("Skilled: Hunter background")

    # Foraging with a real die, then a secret roll to stay on the path.
    brannoc.unfold_to("faces")
    with brannoc.in_taps(4):
        brannoc.choose("Woodcraft")
        brannoc.type(chance="1-in-6", faces=2)
        brannoc.roll()
    for hand in (brannoc, odile, referee):
        hand.sees("The d6 shows 2, and it needed 2 or less: 1-in-6, with +1 for skilled.", hand.newest)
    with referee.in_taps(3 + 1):
        referee.choose("Brannoc")
        referee.type(faces=2)
        referee.roll("Lost")
    referee.sees("the hazard strikes on 1 or less", referee.newest.locator(".result.success"))
    with referee.in_taps(2):
        referee.choose("Dagna")
        referee.roll("Search")
    with referee.in_taps(1):
        referee.roll("Again")
    expect(referee.page.locator("#results .result", has_text="Dagna")).to_have_count(2)
    brannoc.choose("Tracking")
    brannoc.type(chance="50%", faces=65)
    brannoc.roll()
    odile.sees("needed 65 or less", "#newest .result.success")
    assert "hazard strikes" not in brannoc.text() and "Dagna Search" not in brannoc.text()

    # All eight climb, and the rope is remembered afterwards.
    referee.choose("Everyone")
    referee.type(other_skill="Climb", chance="4+", **{f"{ids['Maro']}-faces": 4})
    referee.roll()
    expect(referee.newest.locator(".result")).to_have_count(8)
    referee.sees("shows 4, making 3 with −1 for DEX", referee.newest.locator(".result.failure", has_text="Maro"))
    odile.sees("8 characters · Climb", odile.newest)
    odile.sees("Odile", odile.newest.locator(".result"))
    with referee.in_taps(2):
        correct(referee, "Maro’s Climb")
        referee.submit("+2")
    referee.sees("it was a failure", referee.newest.locator(".result.success", has_text="Maro"))
    odile.sees("Maro’s Climb roll is amended", odile.lately)

    # Three listen, blind, and the door is forced with a double tap.
    referee.choose("Brannoc", "Odile", "Dagna", "Call for it")
    referee.roll("Listen")
    for hand, name in ((brannoc, "Brannoc"), (odile, "Odile")):
        with hand.in_taps(1):
            hand.tap(f"Roll Hear Noise for {name}")
        hand.sees("Only the referee knows how it went.", hand.newest)
    expect(referee.page.locator("#waiting .ask")).to_have_count(1)
    referee.tap("Roll for the rest")
    expect(referee.newest.locator(".result:is(.success, .failure)")).to_have_count(3)
    with brannoc.in_taps(2):
        brannoc.type(other_skill="Force doors")
        brannoc.double_tap(brannoc.page.locator("#roller .primary"))
    odile.sees("Force doors", odile.newest)
    assert len(table.log(skill="Force doors")) == 1

    # A hidden target, and a skill granted without leaving the roll.
    referee.choose("Brannoc")
    referee.type(other_skill="Move Silently", chance="10+")
    referee.unfold_to("hide_target")
    referee.choose("Hide the target", "Call for it")
    referee.sees("cannot succeed", "#odds")
    referee.roll()
    brannoc.sees("Move Silently", "#calls")
    assert "cannot succeed" not in brannoc.text()
    brannoc.tap("Roll Move Silently for Brannoc")
    brannoc.sees("against a hidden target", brannoc.newest)
    referee.choose("Ilyr")
    referee.type(other_skill="Knots", chance="4+")
    referee.sees("Roll d6, needing 4 or more", "#odds")
    referee.tap("Set a rank…")
    referee.submit("Set rank")
    referee.sees("Roll d8, needing 4 or more", "#odds")
    referee.roll()

    # Contests: with the hidden rival, and with foes typed on the spot.
    referee.choose("Sable")
    referee.type(opponent=ids["Odile"], faces=3, **{"opponent-skill": "Hear Noise", "opponent-faces": 4})
    referee.roll("Hide")
    with referee.in_taps(1):
        referee.tap("Sable wins")
    referee.sees("Awarded as a success", referee.newest)
    referee.choose("Maro")
    referee.type(opponent=sable, modifier="−2", faces=6, **{"opponent-modifier": "+3", "opponent-faces": 1})
    referee.roll("Move Silently")
    for words in ("Maro wins", "shows 6, making 3", "Sable’s d10 shows 1, making 4", "A top face beats a 1."):
        referee.sees(words, referee.newest)
    with referee.in_taps(4):
        referee.choose("Wren")
        referee.type_foes("Guard, Sergeant, Dog")
        referee.roll("Move Silently")
    expect(odile.newest.locator(".result")).to_have_count(3)
    assert "Sable" not in odile.page.content()
    with referee.in_taps(2):
        correct(referee, "Maro’s Move Silently")
        referee.submit("Reveal")
    odile.sees("Revealed: Maro", odile.lately)

    with referee.in_taps(1 + 1):
        referee.type(ability="none")
        referee.roll("Climb")
    referee.sees("Wren · Climb", referee.newest)
    expect(referee.newest).not_to_contain_text("DEX")

    # A trimmed bonus, a mistake voided, and the wifi lost and found.
    referee.choose("Maro")
    referee.type(chance="3d6 13+", bonus=2, faces="3 3 4")
    referee.roll("Appraisal")
    odile.sees("making 12 with +2 for skilled (lowered)", odile.newest.locator(".result.failure"))
    odile.page.context.set_offline(True)
    odile.sees("Offline", "#offline:visible")
    with referee.in_taps(2):
        correct(referee, "Maro’s Appraisal")
        referee.submit("Void")
    odile.page.context.set_offline(False)
    odile.sees("Maro’s Appraisal roll is void.", odile.lately)
    expect(odile.page.locator("#offline")).to_be_hidden()

    # A death, a new character, a level, and a request to train.
    referee.choose("Ilyr")
    referee.tap_in_menu("Away or dead…", "More for Ilyr")
    referee.choose("Dead")
    referee.submit("Record")
    expect(referee.page.locator("#roller label", has_text="Ilyr")).to_have_count(0)
    for name, change in {"Pip": {"player": "Odile’s player"}, "Wren": {"level": 5}}.items():
        referee.open_sheet(name)
        referee.tap("Edit or level up")
        referee.type(**change)
        referee.submit("Save")
        referee.tap("Table")
    odile.sees("Pip", ".switch")
    brannoc.sees("Wren is now expert in 7 skills", "#log")
    odile.tap("Ask to train")
    odile.type(skill="Climb", teacher="Wren")
    odile.submit("Ask the referee")
    with referee.in_taps(1):
        referee.tap("Approve")
    brannoc.sees("Teaching Odile", "#party")


def test_an_evening_under_simple_skills(site, referee, hands):
    skills = {"Brannoc": {"Nature/Outdoors": "trained"}, "Odile": {"Languages (Elvish)": "trained"}}
    table, ids, brannoc, odile = gather(site, referee, hands, "simple-2d6", **skills, Maro={"Communication": "trained"})

    referee.choose("Brannoc", "Maro")
    referee.type(**{f"{ids['Brannoc']}-chance": "Simple"})
    referee.roll("Nature/Outdoors")
    for words in ("No roll is needed (Simple)", "needed 9 or more (Hard)"):
        referee.sees(words, referee.newest)
    odile.sees("2 characters · Nature/Outdoors", odile.newest)
    brannoc.choose("Nature/Outdoors")
    brannoc.type(faces="4,5")
    brannoc.roll()
    referee.sees("2d6 show 4 and 5, making 9", referee.newest.locator(".result.success"))
    with brannoc.in_taps(2):
        brannoc.choose("Nature/Outdoors")
        brannoc.roll()

    referee.choose("Odile", "Difficult")
    referee.type(other_skill="Arcana")
    referee.sees("cannot succeed", "#odds")
    referee.roll()
    referee.choose("Wren")
    referee.type(other_skill="Pick Locks", chance="30%", faces=30)
    referee.roll()
    referee.sees("d100 shows 30, and it needed 30 or less", referee.newest.locator(".result.success"))

    table.patch(f"/characters/{ids['Odile']}", level=4)
    odile.tap("Pick a skill…")
    odile.type(skill="Languages")
    odile.tap("Pick")
    odile.sees("Say which", "dialog")
    odile.type(speciality="Dwarvish")
    odile.submit("Pick")
    odile.sees("Languages (Dwarvish)", "#roller")
    referee.sees("points to spend", f"#member-{ids['Dagna']}")

    referee.open_sheet("Maro")
    referee.tap("Swap a pick")
    referee.type(skill="Social")
    referee.submit("Pick")
    odile.sees("Maro picks Social instead of Communication.", odile.lately)

    table.patch(f"/characters/{ids['Odile']}", level=3)
    odile.sees("1 point more spent than this level gives")
    table.patch(f"/characters/{ids['Odile']}", level=4)
    expect(odile.page.locator("#character .banner")).to_have_count(0)


def test_an_evening_at_an_open_table_by_the_book(site, referee, hands):
    table = open_table(site)
    wren = hands(referee.seat(site, table, "Wren’s player", "Wren"), phone=True)
    result_of = partial(referee.newest.locator, ".result")

    # The Delvers who are present listen at a door, each at their own chance.
    with referee.in_taps(2):
        referee.choose_group("Delvers")
        assert referee.chosen() == ["Brannoc", "Wren", "Odile", "Dagna", "Tobin"]
        referee.roll("Listen")
    referee.sees("5 characters · Listen", referee.newest)
    for name, chance in {"Dagna": 2, "Wren": 3, "Brannoc": 1, "Odile": 1}.items():
        referee.sees(f"needed {chance} or less", result_of(has_text=name))
    wren.sees("Only the referee knows how it went.", wren.newest)

    # The referee's own rolls leave no trace on a player's page.
    before = wren.page.inner_text("main")
    for name in ("Wandering monsters", "Surprise"):
        with referee.in_taps(1):
            referee.roll(name)
        referee.sees(name, referee.newest)
    with referee.in_taps(1 + 3):
        referee.choose("Odile")
        referee.type(faces="4 4")
        referee.roll("Reaction")
    referee.sees("making 9", referee.newest)
    wren.page.reload()
    assert wren.page.inner_text("main") == before

    # A door is forced by strength, and the cleric is given a chance at a lock.
    with referee.in_taps(2):
        referee.choose("Brannoc")
        referee.roll("Open Doors")
    wren.sees("needed 4 or less, for STR 16", wren.newest)
    with referee.in_taps(3 + 1):
        referee.choose("Odile")
        referee.type(other_skill="Pick Locks", chance="5%")
        referee.roll()
    wren.sees("needed 5 or less", wren.newest)
    with wren.in_taps(2):
        wren.choose("Pick Locks")
        wren.roll()
    referee.sees("needed 25 or less, as a level 3 Thief", referee.newest)

    # Each option costs one tap more, and a ruling two.
    options = [("chance", "30%", "30 or less"), ("modifier", "+1", "a +1 modifier"), ("faces", "6", "shows 6")]
    referee.choose("Tobin")
    for option, value, words in options:
        with referee.in_taps(1 + 1):
            referee.type(**{option: value})
            referee.roll("Open Doors")
        referee.sees(words, referee.newest)
    with referee.in_taps(2):
        correct(referee, "Tobin’s Open Doors")
        referee.submit("Rule a success")
    wren.sees("Success", wren.newest.locator(".outcome"))
    with referee.in_taps(2):
        referee.choose("Everyone")
        referee.roll("Listen")
    referee.sees("14 characters · Listen", referee.newest)
