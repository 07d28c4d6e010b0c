"""The rules of the game, as pure functions of frozen values. Nothing here knows Django.

The rest of the project imports from this page, never from the rooms behind it. Start with these:

- `RuleSet`, in `systems`, is a skill system: its ranks, its dice and its prices.
- `Party`, in `characters`, holds a campaign's dated facts. `Roster` works out everyone's `Sheet` on one day.
- `prepare_checks`, in `checks`, turns a `CheckRequest` into checks. `Check.verdict` judges their dice.
- `quote_course`, in `downtime`, gives the price, the dates and any obstacle for an `Enrolment`.

The other names are the values that those take and give.
"""

from skills.rules.characters.drafts import CharacterDraft, newcomers, read_scores
from skills.rules.characters.grants import Grant, Source
from skills.rules.characters.party import Character, Gain, Origin, Party, Skill
from skills.rules.characters.roster import Roster
from skills.rules.characters.sheets import CourseLine, Sheet
from skills.rules.characters.skill_lists import read_skill_list, write_skill_list
from skills.rules.checks.chances import Chance
from skills.rules.checks.dice import LARGEST_MODIFIER, Dice, Faces, Thrower, fair_face
from skills.rules.checks.preparing import (
    PreparedCheck,
    prepare_checks,
    read_modifier,
    with_bonuses_fitted,
    with_opponents_thrown,
)
from skills.rules.checks.repeats import repeat_for_characters, without_dice
from skills.rules.checks.requests import Attempt, CheckRequest, Entrant, Throw
from skills.rules.checks.rolls import Roll, Visibility, most_closed
from skills.rules.checks.verdict import Check, Outcome, Side, Term
from skills.rules.checks.wording import describe_check, describe_roll, odds_in_words, percent
from skills.rules.downtime.conflicts import new_conflict
from skills.rules.downtime.enrolment import Enrolment, Quote, must_afford, past_day, quote_course
from skills.rules.downtime.facts import Course, Event, EventKind, Stage, Teacher
from skills.rules.downtime.interruptions import Interruption, pauses
from skills.rules.downtime.progress import Progress, Stretch
from skills.rules.downtime.teachers import TeacherChoice, identify_teacher, teacher_fault
from skills.rules.systems.abilities import ABILITIES, NO_ABILITY, find_ability, read_ability
from skills.rules.systems.middle_road import MiddleRoad
from skills.rules.systems.presets import RULE_SETS, rule_set
from skills.rules.systems.rank_tables import BONUS_COLUMNS, pick_levels, rank_table
from skills.rules.systems.ranks import Rank
from skills.rules.systems.rule_set import RuleSet, Setting
from skills.rules.systems.starters import THIEF, Starters

__all__ = [
    "ABILITIES",
    "BONUS_COLUMNS",
    "LARGEST_MODIFIER",
    "NO_ABILITY",
    "RULE_SETS",
    "THIEF",
    "Attempt",
    "Chance",
    "Character",
    "CharacterDraft",
    "Check",
    "CheckRequest",
    "Course",
    "CourseLine",
    "Dice",
    "Enrolment",
    "Entrant",
    "Event",
    "EventKind",
    "Faces",
    "Gain",
    "Grant",
    "Interruption",
    "MiddleRoad",
    "Origin",
    "Outcome",
    "Party",
    "PreparedCheck",
    "Progress",
    "Quote",
    "Rank",
    "Roll",
    "Roster",
    "RuleSet",
    "Setting",
    "Sheet",
    "Side",
    "Skill",
    "Source",
    "Stage",
    "Starters",
    "Stretch",
    "Teacher",
    "TeacherChoice",
    "Term",
    "Throw",
    "Thrower",
    "Visibility",
    "describe_check",
    "describe_roll",
    "fair_face",
    "find_ability",
    "identify_teacher",
    "most_closed",
    "must_afford",
    "new_conflict",
    "newcomers",
    "odds_in_words",
    "past_day",
    "pauses",
    "percent",
    "pick_levels",
    "prepare_checks",
    "quote_course",
    "rank_table",
    "read_ability",
    "read_modifier",
    "read_scores",
    "read_skill_list",
    "repeat_for_characters",
    "rule_set",
    "teacher_fault",
    "with_bonuses_fitted",
    "with_opponents_thrown",
    "without_dice",
    "write_skill_list",
]
