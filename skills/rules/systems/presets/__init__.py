"""The rules that a campaign can begin from."""

from dataclasses import replace

from campaign.errors import Refusal
from skills.rules.systems.campaign_rules import CampaignRules, SavedCheckRule, overlaid
from skills.rules.systems.file_format.reading import read_saved_chance
from skills.rules.systems.presets.common import Preset
from skills.rules.systems.presets.middle_road import MIDDLE_ROAD
from skills.rules.systems.presets.other_games import BY_THE_BOOK, D6_TARGET, LEVELS_ON_2D6, PIPS, ROLL_UNDER
from skills.rules.systems.presets.simple_skills import SIMPLE_SKILLS
from skills.rules.systems.tables import Gives

# In the order in which they are offered.
PRESETS = {
    preset.key: preset
    for preset in (MIDDLE_ROAD, SIMPLE_SKILLS, BY_THE_BOOK, PIPS, D6_TARGET, LEVELS_ON_2D6, ROLL_UNDER)
}


def preset_named(key: str) -> Preset:
    if key not in PRESETS:
        raise Refusal(f"The rules must be one of {', '.join(PRESETS)}.", "rules")
    return PRESETS[key]


def switched_to(rules: CampaignRules, preset: Preset) -> CampaignRules:
    """The preset's system in place of this one, with any of its skills and classes that are missing.

    Rows that give ranks belong to the old ladder, so the preset's replace them. A saved check whose chance the new
    system cannot read falls back on the skill's usual roll.
    """
    new = preset.rules

    def playable(check: SavedCheckRule) -> SavedCheckRule:
        try:
            read_saved_chance(new.system, check.chance, hazard=check.hazard)
        except Refusal:
            return replace(check, chance="", hazard=False)
        return check

    return replace(
        rules,
        system=new.system,
        tables=overlaid((row for row in rules.tables if row.gives != Gives.RANK), new.tables),
        skills=overlaid(new.skills, rules.skills),
        classes=overlaid(new.classes, rules.classes),
        saved_checks=tuple(map(playable, rules.saved_checks)),
    )
