"""The rules of the game, as pure functions of frozen values. Nothing here knows Django.

The rest of the project imports from this page, never from the rooms behind it. Start with these:

- `System`, in `systems`, is a skill system as a value. `CampaignRules` adds the tables and lists of a rules file.
- `Party`, in `characters`, holds a campaign's dated facts. `Roster` works out everyone's `Sheet` on one day.
- `prepare_checks`, in `checks`, turns a `CheckRequest` into checks. `Check.verdict` judges their dice.
- `quote_course`, in `downtime`, gives the price, the dates and any obstacle for an `Enrolment`.
- `rolls_of_a_step`, in `expeditions`, makes the rolls that are due as a turn or a day passes in a `PlaceRule`.

The other names are the values that those take and give.
"""

from skills.rules.characters.advancement import Awards, LevelGain, class_to_raise, count_by_class, with_gains
from skills.rules.characters.callings import CallingNames, UnknownName, names_a_race, nearest_name
from skills.rules.characters.coins import read_coins
from skills.rules.characters.drafts import CharacterDraft, newcomers, read_scores
from skills.rules.characters.fallbacks import fallback_odds_changed
from skills.rules.characters.grants import Grant, Source
from skills.rules.characters.holdings import holdings_from
from skills.rules.characters.improvement import Improvement, improvement, ranks_worth_training_again, usual_roll
from skills.rules.characters.in_use import is_named_as_teacher, without_the_unused
from skills.rules.characters.levels import (
    classes_in,
    joined_classes,
    level_numbers,
    levels_by_class,
    levels_kept,
    paired_with_classes,
    read_levels,
)
from skills.rules.characters.own_chances import Aptitudes
from skills.rules.characters.party import Party
from skills.rules.characters.points import (
    OpeningRank,
    PickOffer,
    offer_pick,
    opening_ranks,
    pick_fault,
    points_earned,
    points_spent,
    purchase_fault,
    rank_cost,
)
from skills.rules.characters.records import Character, KnownTeacher, Origin, Skill
from skills.rules.characters.roster import TAKEN_FROM_A_PARENT, Roster
from skills.rules.characters.sheets import CourseLine, Sheet, SheetLine
from skills.rules.characters.skill_lists import (
    SkillList,
    example_skill_list,
    read_chance_list,
    read_skill_list,
    write_skill_list,
)
from skills.rules.characters.treasure import WHOLE, divide, experience_for, from_hundredths, to_hundredths, with_bonus
from skills.rules.checks.amounts import Amount, read_amount
from skills.rules.checks.chances import Chance, OwnSource, Term
from skills.rules.checks.dice import LARGEST_MODIFIER, Dice, Edge, Faces, Thrower, fair_face, read_modifier
from skills.rules.checks.difficulty import (
    USUAL_DIFFICULTY,
    at_difficulty,
    difficulties_on_offer,
    named_difficulty,
    takes_a_named_difficulty,
)
from skills.rules.checks.odds import odds_of
from skills.rules.checks.phrases import LARGEST_NUMBER
from skills.rules.checks.preparing import (
    PreparedCheck,
    chance_for,
    prepare_checks,
    with_bonuses_fitted,
    with_opponents_thrown,
)
from skills.rules.checks.referee_rolls import REFEREE_VISIBILITIES, RefereeRollRequest, throw_referee_roll
from skills.rules.checks.repeats import repeat_for_characters, without_dice
from skills.rules.checks.requests import Attempt, CheckRequest, Entrant, Throw
from skills.rules.checks.result_lists import (
    MOST_RESULTS,
    ListedResult,
    die_for,
    read_result_lines,
    read_results_by_total,
    tidied_results,
    with_result_thrown,
)
from skills.rules.checks.rolls import Roll, Visibility, most_closed
from skills.rules.checks.short_forms import odds_in_words, percent, roll_in_short
from skills.rules.checks.sides import skill_that_meets
from skills.rules.checks.verdict import Check, Naturals, Outcome, Side
from skills.rules.checks.visibility import decide_referee_roll, decide_visibility, visibility_of
from skills.rules.checks.wording import describe_check, describe_roll
from skills.rules.downtime.conflicts import course_name, level_undermined, new_conflict, stranded_booking
from skills.rules.downtime.displacing import Move, is_stranded, stranded_without
from skills.rules.downtime.enrolment import Quote, must_count_on, quote_course, rank_by_levels_ahead
from skills.rules.downtime.facts import Course, Event, EventKind, Stage, Teacher, stranger_key
from skills.rules.downtime.guards import any_day, must_afford, must_have_room_to_book, past_day
from skills.rules.downtime.interruptions import Interruption, pauses
from skills.rules.downtime.progress import Progress, Stretch
from skills.rules.downtime.schedule import NEVER
from skills.rules.downtime.teachers import TeacherChoice, doubt_about_teacher, identify_teacher, teacher_fault
from skills.rules.downtime.terms import Enrolment, read_price
from skills.rules.expeditions.clock import MOST_TIMERS, Clock, Timer
from skills.rules.expeditions.steps import (
    MOST_STEPS_AT_ONCE,
    calls_a_halt,
    rolls_of_a_step,
    throw_chain,
    worth_as_a_guide,
)
from skills.rules.systems.abilities import ABILITIES, NO_ABILITY, find_ability, read_ability
from skills.rules.systems.books import BOOKS, PRINTED_PLACES, book_named, keeping_printed_name, printed_bonus, with_book
from skills.rules.systems.campaign_rules import (
    CampaignRules,
    ClassRule,
    OriginRule,
    RefereeRollRule,
    SavedCheckRule,
    SkillRule,
    carry_over,
)
from skills.rules.systems.experience import EarnedBy, LevelTraining, Thresholds, read_days_of_work
from skills.rules.systems.fields import MOST_OTHER_NAMES, MOST_STEPS, Costs, OtherNames
from skills.rules.systems.file_format.faults import RulesFault, tidied
from skills.rules.systems.file_format.reading import (
    read_rules,
    read_table_row,
    with_playable_fallbacks,
    with_playable_places,
)
from skills.rules.systems.file_format.reading_rolls import (
    SavedRolls,
    by_name_key,
    must_be_a_chain,
    must_be_a_place,
    must_be_playable,
    read_modifiers_by_score,
    read_referee_roll,
    read_saved_chance,
)
from skills.rules.systems.file_format.reading_system import read_system
from skills.rules.systems.file_format.shape import (
    MOST_CERTAIN_ROWS,
    MOST_DIFFICULTIES,
    MOST_NOTES,
    MOST_POINTS_ROWS,
    MOST_TABLE_ROWS,
)
from skills.rules.systems.file_format.writing import write_rules, write_system, write_table_row
from skills.rules.systems.grids import MOST_GRID_LINES, Grid, grids_of, spans
from skills.rules.systems.handout import Handout
from skills.rules.systems.odds_table import RankOdds, odds_changed, odds_table
from skills.rules.systems.places import (
    MOST_LIGHTS,
    MOST_PLACES,
    MOST_ROLLS_IN_A_PLACE,
    LightRule,
    PlaceRoll,
    PlaceRule,
    Step,
    read_turns,
)
from skills.rules.systems.presets import PRESETS, preset_named
from skills.rules.systems.presets.settings import setting_values, settings_of, with_settings
from skills.rules.systems.printed_names import is_a_printed_race
from skills.rules.systems.ranks import MOST_RANKS, UNRANKED, Rank
from skills.rules.systems.renaming import (
    with_chance_changed,
    with_class_renamed,
    with_place_renamed,
    with_roll_renamed,
    with_skill_renamed,
    without_missing_rolls,
    without_rows_for,
)
from skills.rules.systems.switching import switched_to
from skills.rules.systems.system import System
from skills.rules.systems.tables import LEVEL, Gives, Steps, TableRow, idle_additions, read_own_chance
