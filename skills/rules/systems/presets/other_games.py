"""Presets in the manner of other games. Each carries a game's mechanism, and none of its classes or text."""

from dataclasses import replace
from typing import Any

from skills.rules.checks.dice import Dice
from skills.rules.checks.rolls import Visibility
from skills.rules.checks.verdict import Naturals
from skills.rules.systems.campaign_rules import CampaignRules, ClassRule, SavedCheckRule, SkillRule
from skills.rules.systems.presets import common
from skills.rules.systems.presets.common import (
    BASIC_CLASSES,
    CLIMB,
    HEAR_NOISE,
    MOLDVAY_MODIFIERS,
    PICK_LOCKS,
    PICK_POCKETS,
    PLAIN_BACKGROUNDS,
    REFEREE_ROLLS,
    TRAPS,
    WATCHFULNESS,
    Preset,
)
from skills.rules.systems.starting_places import Outdoors
from skills.rules.systems.system import SCORE, CertainRow, Direction, Note, PointsRow, Rung, System, Topic

BLIND = Visibility.BLIND
D6 = Dice(1, 6)
D20 = Dice(1, 20)

MECHANISM_ONLY = Note(
    Topic.RANKS,
    "We take only the mechanism of the game credited, and none of its classes or text. The skills are ours.",
    True,
)

SECRET_DOORS = SkillRule("Find Secret Doors", "int", "Searching a wall for a way through", visibility=BLIND)
OPEN_DOORS = SkillRule("Open Doors", "str", "Forcing what is stuck")
HIDE = replace(common.HIDE, visibility=BLIND)
MOVE_SILENTLY = replace(common.MOVE_SILENTLY, visibility=BLIND)
WOODCRAFT = SkillRule("Woodcraft", "wis", "Finding food, shelter and the way")
LORE = SkillRule("Lore", "int", "Old scripts, faiths and histories")
HEALING = SkillRule("Healing", "wis", "Wounds, fevers and poisons")
RIDING = SkillRule("Riding", "dex", "Staying in the saddle when it matters")
SWIMMING = SkillRule("Swimming", "str", "Deep water and strong currents")
HAGGLING = SkillRule("Haggling", "cha", "Getting a better price")
ENDURANCE = SkillRule("Endurance", "con", "Going on through cold, hunger and long marches")

LISTEN_AND_SEARCH = (
    SavedCheckRule("Listen", HEAR_NOISE.name, visibility=BLIND),
    SavedCheckRule("Search", SECRET_DOORS.name, visibility=BLIND),
)


def _without_abilities(*skills: SkillRule) -> tuple[SkillRule, ...]:
    """On a single d6, a modifier of up to 3 would outweigh the ranks."""
    return tuple(replace(skill, ability="") for skill in skills)


def _preset(summary: str, system: System, skills: tuple[SkillRule, ...], *more_classes: str, **traits: Any) -> Preset:
    modifiers = system.modifiers or MOLDVAY_MODIFIERS
    system = replace(system, modifiers=modifiers, own_chances_in_contests=True, notes=(MECHANISM_ONLY,))
    classes = (*BASIC_CLASSES, *map(ClassRule, more_classes))
    return Preset(
        summary,
        CampaignRules(system, (), skills, classes, PLAIN_BACKGROUNDS, LISTEN_AND_SEARCH, REFEREE_ROLLS),
        **traits,
    )


BY_THE_BOOK = _preset(
    "No skill system: characters use their book’s chances, and otherwise roll a d20 under an ability.",
    System(
        preset="by-the-book",
        title="By the Book",
        credit="the manner of the Basic and Expert rules (B/X)",
        ranks=(Rung("untrained", D20),),
        direction=Direction.LOW,
        target=SCORE,
        fallback="5%",
        naturals=Naturals.BOTH,
        certain=(CertainRow(20, succeeds=1, fails=1),),
    ),
    (HEAR_NOISE, SECRET_DOORS, OPEN_DOORS, SWIMMING, RIDING, LORE, HAGGLING, ENDURANCE),
    # It has no skill for the outdoors, so there is no chance of a guide's own.
    outdoors=Outdoors(forage="1-in-6"),
)

PIPS = _preset(
    "Everyone has 1-in-6 at everything, and specialists spend points to fill in more pips.",
    System(
        preset="pips",
        title="Pips",
        credit="the manner of Lamentations of the Flame Princess",
        ranks=tuple(Rung(f"{pips}-in-6", D6, add=pips - 1) for pips in range(1, 7)),
        direction=Direction.LOW,
        target=1,
        fallback="1",
        naturals=Naturals.SECOND_DIE,
        points=(PointsRow("Specialist", first=4, then=2, from_level=2, every=1),),
    ),
    (
        *_without_abilities(CLIMB, HEAR_NOISE, SECRET_DOORS, HIDE, PICK_LOCKS, PICK_POCKETS, WOODCRAFT, LORE),
        *_without_abilities(WATCHFULNESS),
        OPEN_DOORS,
    ),
    "Specialist",
)

D6_TARGET = _preset(
    "Everyone needs a 6 on a d6, and thieves spend points to bring that number down.",
    System(
        preset="d6-target",
        title="Target on a d6",
        credit="the manner of Dolmenwood",
        ranks=tuple(Rung(f"{6 - add}+", D6, add=add) for add in range(5)),
        target=6,
        fallback="6",
        naturals=Naturals.BOTH,
        points=(PointsRow("Thief", first=4, then=2, from_level=2, every=1),),
    ),
    _without_abilities(
        CLIMB, HEAR_NOISE, SECRET_DOORS, MOVE_SILENTLY, PICK_LOCKS, PICK_POCKETS, TRAPS, WOODCRAFT, WATCHFULNESS
    ),
    has_own_thieves=True,
)

LEVELS_ON_2D6 = _preset(
    "Roll 2d6 and add a skill’s level against a difficulty, with points to spend at every level.",
    System(
        preset="2d6-levels",
        title="Levels on 2d6",
        credit="the manner of Worlds Without Number (CC0)",
        ranks=(
            Rung("untrained", Dice(2, 6), add=-1),
            *(
                Rung(f"level {add}", Dice(2, 6), add=add, points=add + 1, level=from_level)
                for add, from_level in enumerate((1, 1, 3, 6, 9))
            ),
        ),
        difficulties=(("easy", 6), ("tricky", 8), ("hard", 10), ("daunting", 12), ("heroic", 14)),
        fallback="tricky",
        modifiers=((1, -2), (4, -1), (8, 0), (14, 1), (18, 2)),
        points=(
            PointsRow("", first=0, then=3, from_level=2, every=1),
            PointsRow("Expert", first=0, then=4, from_level=2, every=1),
        ),
    ),
    (CLIMB, HEAR_NOISE, SECRET_DOORS, MOVE_SILENTLY, PICK_LOCKS, WOODCRAFT, LORE, HEALING, RIDING, HAGGLING),
    "Expert",
    fallback_in_thieves_skills="hard",
)

ROLL_UNDER = _preset(
    "Roll a d20 under an ability, and spend points to add to it in a skill.",
    System(
        preset="roll-under",
        title="Roll Under",
        credit="the manner of Dark Dungeons",
        ranks=(Rung("untrained", D20), *(Rung(f"+{add}", D20, add=add) for add in range(1, 6))),
        direction=Direction.LOW,
        target=SCORE,
        fallback="5%",
        points=(PointsRow("", first=4, then=1, from_level=5, every=4, ability="int"),),
    ),
    (HEAR_NOISE, SECRET_DOORS, WOODCRAFT, LORE, HEALING, RIDING, SWIMMING, HAGGLING, ENDURANCE),
)
