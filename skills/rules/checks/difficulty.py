"""Making a check easier or harder, before the roll or after it: by a named difficulty, or by steps of the modifier."""

from dataclasses import replace

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.characters.roster import Roster
from skills.rules.checks.dice import read_modifier
from skills.rules.checks.sides import aptitudes_of
from skills.rules.checks.verdict import Check
from skills.rules.systems.system import System

# How many steps each of these adds to the modifier.
STEPS = {"easier": 1, "harder": -1}
REASON = "difficulty"
# This takes a named difficulty back, where the usual one has no name.
USUAL_DIFFICULTY = "usual"


def difficulties_on_offer(rules: System) -> list[str]:
    """The words to choose from before a roll, easiest first. The one that a check has anyway is left out."""
    words = [word for word, _ in rules.difficulties if name_key(word) != name_key(rules.usual_difficulty)]
    return words or list(STEPS)


def takes_a_named_difficulty(check: Check) -> bool:
    """It is the system's own roll, and against no number that was typed."""
    chance = check.chance
    is_a_typed_number = bool(chance.text) and chance.number is not None and not chance.label
    return check.opponent is None and chance.dice is None and not is_a_typed_number


def named_difficulty(rules: System, text: str) -> str:
    """The system's word for the difficulty that this names, or nothing if it names none."""
    return next((word for word, _ in rules.difficulties if name_key(word) == name_key(text)), "")


def at_difficulty(roster: Roster, check: Check, word: str) -> Check:
    """Where a named difficulty cannot apply, it counts as a step for each place that it lies from the usual one."""
    rules = roster.rules
    side = check.side
    if named_difficulty(rules, word):
        if takes_a_named_difficulty(check):
            return rules.check(side, rules.read_chance(word, {}))
    elif name_key(word) == USUAL_DIFFICULTY:
        if not named_difficulty(rules, check.chance.text):
            return check
        usual = aptitudes_of(roster, side).usual_chance(roster.skill_named(side.skill), side.ability)
        return rules.check(side, usual)
    modifier = read_modifier(side.modifier + _steps(rules, word) * _step_size(check))
    has_another_reason = side.reason != REASON and bool(side.reason or side.modifier)
    own_reason = REASON if modifier else ""
    reason = side.reason if has_another_reason else own_reason
    return replace(check, side=replace(side, modifier=modifier, reason=reason))


def _steps(rules: System, word: str) -> int:
    keys = [name_key(each) for each, _ in rules.difficulties]
    if name_key(word) in keys:
        usual = keys.index(name_key(rules.fallback)) if name_key(rules.fallback) in keys else (len(keys) - 1) // 2
        return usual - keys.index(name_key(word))
    if name_key(word) not in STEPS:
        known = ", ".join([*(each for each, _ in rules.difficulties), *STEPS])
        typed = limits.clean_line(word[:40], "difficulty")
        raise Refusal(f"“{typed}” is not a difficulty here. Choose from {known}.", "difficulty")
    return STEPS[name_key(word)]


def _step_size(check: Check) -> int:
    """A contest of the system's dice goes by ones. In a contest of own chances, each side has its own dice."""
    if check.dice is None or (check.opponent and not check.side.alone):
        return 1
    if check.dice.highest <= 12:
        return 1
    return 2 if check.dice.highest < 50 else 10
