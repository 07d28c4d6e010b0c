"""The rules that a campaign can begin from."""

from dataclasses import replace

from campaign.errors import Refusal
from skills.rules.systems.presets.common import Preset
from skills.rules.systems.presets.middle_road import MIDDLE_ROAD
from skills.rules.systems.presets.other_games import BY_THE_BOOK, D6_TARGET, LEVELS_ON_2D6, PIPS, ROLL_UNDER
from skills.rules.systems.presets.simple_skills import SIMPLE_SKILLS
from skills.rules.systems.starting_places import HOUSE_LIGHTS, HOUSE_PLACES


def _with_starting_places(preset: Preset) -> Preset:
    places = tuple(map(preset.outdoors.fit, HOUSE_PLACES))
    return replace(preset, rules=replace(preset.rules, places=places, lights=HOUSE_LIGHTS))


# In the order in which they are offered.
PRESETS = {
    preset.key: _with_starting_places(preset)
    for preset in (MIDDLE_ROAD, SIMPLE_SKILLS, BY_THE_BOOK, PIPS, D6_TARGET, LEVELS_ON_2D6, ROLL_UNDER)
}


def preset_named(key: str) -> Preset:
    if key not in PRESETS:
        raise Refusal(f"The rules must be one of {', '.join(PRESETS)}.", "rules")
    return PRESETS[key]
