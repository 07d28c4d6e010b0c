"""A referee who accepts every default and types nothing gets a verdict, under every preset and every book."""

import pytest

from skills.rules import (
    BOOKS,
    PRESETS,
    Attempt,
    CheckRequest,
    Entrant,
    describe_roll,
    prepare_checks,
    read_rules,
    write_rules,
)
from tests.skills.rules.characters.parties import character, grant, rules_of, table

SHELVES = [("", True), *((book, thieves) for book in BOOKS for thieves in (True, False))]
CHARACTERS = (
    character("Wren", "Fighter"),
    character("Porter", "", level=0),
    character("Tam", "Thief", level=14, race="Halfling", scores={"dex": 18, "str": 3}),
    character("Brann", "Dwarf", level=3, background="Miner"),
    character("Yew", "Ranger/Assassin", level=7, levels={"Ranger": 7, "Assassin": 1}, race="Elf"),
)
OPPOSITION = {"alone": (), "against a foe": (Entrant(name="Guard"),), "against a thief": (Entrant("Vesper"),)}


@pytest.mark.parametrize(("book", "thieves"), SHELVES)
@pytest.mark.parametrize("preset", PRESETS)
def test_everyone_gets_a_verdict_in_every_listed_skill(preset, book, thieves):
    rules = read_rules(write_rules(rules_of(preset, book, thieves)))
    has_every_skill = [grant(skill.name, min(1, rules.system.top_rank)) for skill in rules.skills]
    roster = table(*CHARACTERS, character("Vesper", "Thief", level=5), rules=rules, grants=has_every_skill)
    for skill in rules.skills:
        attempts = tuple(Attempt(Entrant(each.id, skill.name)) for each in CHARACTERS)
        for how, opponents in OPPOSITION.items():
            for (each,) in prepare_checks(roster, CheckRequest(attempts, opponents)):
                check = each.check
                faces = check.dice.throw(lambda sides: 2)
                their_faces = check.opponent.contest_dice.throw(lambda sides: 3) if opponents else ()
                assert check.outcome(faces, their_faces), (check.side.name, skill.name, how)
                assert "for a total" not in each.reading + describe_roll(check, faces, their_faces)


@pytest.mark.parametrize(("book", "thieves"), SHELVES)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_skill_that_the_rules_name_is_on_the_list(preset, book, thieves):
    rules = rules_of(preset, book, thieves)
    named = {skill.resisted_by for skill in rules.skills} | {check.skill for check in rules.saved_checks}
    named |= {skill for origin in (*rules.backgrounds, *rules.classes) for skill in origin.skills}
    assert named - {""} <= {skill.name for skill in rules.skills}
