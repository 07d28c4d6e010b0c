"""The rule sets that a campaign can choose."""

from collections.abc import Mapping

from campaign.errors import Refusal
from skills.rules.systems.middle_road import MiddleRoad
from skills.rules.systems.rule_set import RuleSet
from skills.rules.systems.simple_skills import SimpleSkills

RULE_SETS: dict[str, RuleSet] = {rules.key: rules for rules in (MiddleRoad(), SimpleSkills())}


def rule_set(key: str, settings: Mapping[str, int]) -> RuleSet:
    if key not in RULE_SETS:
        raise Refusal(f"The rules must be {' or '.join(RULE_SETS)}.", "rules")
    return RULE_SETS[key].changed(settings)
