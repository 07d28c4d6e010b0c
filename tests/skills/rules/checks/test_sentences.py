from dataclasses import replace

import pytest

from skills.rules import Chance, Check, Dice, Naturals, OwnSource, Side, Term, describe_check, describe_roll

D6 = Dice(1, 6)
D20 = Dice(1, 20)
WREN = Side("Wren", D6, rank_name="expert")
NIMBLE = replace(WREN, terms=(Term(2, "DEX"),))
LOW = Side("Wren", D20, modifier=1)
DEX = Chance(number=12, low=True, label="DEX")
THIEF = Chance(dice=Dice(1, 100), number=36, low=True, own=OwnSource("36%, as a level 6 Thief"))
HALFLING = replace(THIEF, own=replace(THIEF.own, additions=(Term(5, "Halfling"),)))

# A check, its faces, and what is said before the roll and after it.
CHECKS = {
    "a module's chance": (
        Check(WREN, Chance(dice=D6, number=1, low=True), bonus=2),
        (2,),
        "Roll d6, needing 3 or less: 1-in-6, with +2 for expert.",
        "The d6 shows 2, and it needed 3 or less: 1-in-6, with +2 for expert.",
    ),
    "an own chance": (
        Check(WREN, THIEF),
        (20,),
        "Roll d100, needing 36 or less, as a level 6 Thief.",
        "The d100 shows 20, and it needed 36 or less, as a level 6 Thief.",
    ),
    "an own chance with an addition": (
        Check(WREN, HALFLING),
        (20,),
        "Roll d100, needing 41 or less: 36% as a level 6 Thief, with +5 for Halfling.",
        "The d100 shows 20, and it needed 41 or less: 36% as a level 6 Thief, with +5 for Halfling.",
    ),
    "a hazard": (
        Check(WREN, Chance(dice=D6, number=2, low=True), hazard=True, bonus=1),
        (2,),
        "Roll d6. The hazard strikes on 1 or less: 2-in-6, with −1 for expert.",
        "The d6 shows 2, and the hazard strikes on 1 or less: 2-in-6, with −1 for expert.",
    ),
    "a low system": (
        Check(LOW, DEX),
        (7,),
        "Roll d20, needing 13 or less: DEX 12, with a +1 modifier.",
        "The d20 shows 7, and it needed 13 or less: DEX 12, with a +1 modifier.",
    ),
    "a low system with no target": (
        Check(LOW, Chance(low=True)),
        (7,),
        "Roll d20, for a total. Any target takes a +1 modifier.",
        "The d20 shows 7. Any target takes a +1 modifier.",
    ),
    "kept dice": (
        Check(replace(NIMBLE, dice=Dice(3, 6, keep=2)), Chance(number=9, label="Hard")),
        (1, 4, 5),
        "Roll 3d6 (highest 2) with +2 for DEX, needing 9 or more (Hard).",
        "The 3d6 (highest 2) show 1, 4 and 5, making 11 with +2 for DEX, and it needed 9 or more (Hard).",
    ),
    "a natural": (
        Check(NIMBLE, Chance(number=3), naturals=Naturals.WORST),
        (1,),
        "Roll d6 with +2 for DEX, needing 3 or more.",
        "The d6 shows 1, making 3 with +2 for DEX, and it needed 3 or more. A natural 1 always fails.",
    ),
    "a second die": (
        Check(NIMBLE, Chance(number=3), naturals=Naturals.SECOND_DIE),
        (1, 2),
        "Roll 2d6 (highest) with +2 for DEX, needing 3 or more. It fails only if both dice show 1.",
        "The 2d6 (highest) show 1 and 2, making 4 with +2 for DEX, and it needed 3 or more. "
        "It fails only if both dice show 1.",
    ),
    "no roll": (
        Check(WREN, Chance(label="Simple", automatic=True)),
        (),
        "No roll is needed (Simple).",
        "No roll is needed (Simple).",
    ),
}


@pytest.mark.parametrize("kind", CHECKS)
def test_a_check_reads_as_a_sentence_before_and_after_the_roll(kind):
    check, faces, before, after = CHECKS[kind]
    assert describe_check(check) == before
    assert describe_roll(check, faces, ()) == after


def test_a_contest_gives_each_side_a_sentence():
    check = Check(NIMBLE, opponent=Side("Guard", D6), top_face=True)
    assert describe_check(check) == "Roll d6 with +2 for DEX, against Guard’s d6."
    assert describe_check(check, (6,)) == "Roll d6 with +2 for DEX, against Guard, whose d6 shows 6."
    assert describe_roll(check, (1,), (6,)) == (
        "The d6 shows 1, making 3 with +2 for DEX. Guard’s d6 shows 6. A top face beats a 1."
    )


def test_a_low_contest_says_how_far_each_side_is_under_its_number():
    check = Check(replace(LOW, goal=DEX), opponent=Side("Guard", D20, goal=Chance(number=10, low=True)))
    assert describe_roll(check, (7,), (15,)) == (
        "The d20 shows 7, which is 6 under 13 (DEX 12, with a +1 modifier). Guard’s d20 shows 15, which is 5 over 10."
    )


def test_a_hidden_target_leaves_out_the_number_and_its_source():
    check = Check(WREN, HALFLING)
    assert describe_check(check, hide_target=True) == "Roll d100, against a hidden target."
    assert describe_roll(check, (20,), (), hide_target=True) == "The d100 shows 20, against a hidden target."
