"""Upgrades the first release's named rule set and settings. A migration and the importer share this."""

from collections.abc import Mapping

from skills.models.stored import Json
from skills.models.stored_changes import StoredSteps
from skills.rules import CampaignRules, System, preset_named, setting_values, thief_steps, with_settings


def _rules(key: str, settings: Mapping[str, int]) -> CampaignRules:
    return with_settings(preset_named(key).rules, settings)


def system(key: str, settings: Mapping[str, int]) -> System:
    return _rules(key, settings).system


def thief_row(key: str, settings: Mapping[str, int]) -> Json | None:
    """Under the Middle Road, each thief class had these columns of a `TableRow` in each thief skill."""
    if key != "middle-road":
        return None
    steps = thief_steps(setting_values(_rules(key, settings)))
    return {"by": "level", "gives": "rank", "steps": StoredSteps(steps=steps).as_json()}
