"""A character as they are typed in."""

import pytest

from skills.rules import CharacterDraft, newcomers, read_skill_list, write_skill_list
from tests.factories import refused
from tests.skills.rules.characters.parties import MIDDLE_ROAD

SYSTEM = MIDDLE_ROAD.system


def test_a_draft_is_tidied_and_its_blank_scores_are_left_out():
    typed = CharacterDraft(" Wren ", scores={"Dexterity": 16, "wis": None}, skills={"Lore": "EXPERT"})
    assert typed.tidied(SYSTEM) == CharacterDraft("Wren", scores={"dex": 16}, skills={"Lore": "expert"})


@pytest.mark.parametrize(
    ("fields", "field"),
    [({"scores": {"dex": 0}}, "dex"), ({"level": -1}, "level"), ({"chances": {"Climb": "9+"}}, "chances")],
)
def test_a_fault_in_a_draft_is_laid_at_its_field(fields, field):
    with refused(field=field):
        CharacterDraft("Wren", **fields).tidied(SYSTEM)


def test_a_newcomer_shares_a_name_with_nobody_in_the_party_or_before_them_in_the_list():
    new, skipped = newcomers(map(CharacterDraft, ["WREN", "Pip", "pip"]), ["Wren"])
    assert (new, skipped) == ([CharacterDraft("Pip")], ["WREN", "pip"])


def test_a_list_of_skills_holds_ranks_and_chances_and_a_bare_name_is_skilled():
    read = read_skill_list("Tracking: expert; Swimming, Lore (master)\nClimb 87%; 2-in-6 Hear Noise", SYSTEM)
    assert read.ranks == {"Tracking": "expert", "Swimming": "skilled", "Lore": "master"}
    assert read.chances == {"Climb": "87%", "Hear Noise": "2-in-6"}


@pytest.mark.parametrize("name", ["Lore; old", "Ropes, knots", 'The "Art"', "Lore: dragons", "Languages (Elvish)"])
def test_a_skill_with_punctuation_in_its_name_reads_back_as_it_was_written(name):
    held = {name: "expert", "Riding": "skilled"}
    assert read_skill_list(write_skill_list(held.items()), SYSTEM).ranks == held
