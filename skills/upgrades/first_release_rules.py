"""Spells out the first release's named rule set and settings, as a system in version 1 of the rules file.

The JSON file beside this one has each rule set's settings, and its system as it is when they have their defaults.
"""

import json
from collections.abc import Mapping
from pathlib import Path

from campaign.errors import Refusal
from skills.upgrades.first_release import RANKS, Json

Settings = Mapping[str, int]

RULE_SETS = Path(__file__).with_suffix(".json")
MONTHS_OF_TRAINING = {"skilled": 1, "expert": 3, "master": 6}


def system(key: str, settings: Settings) -> Json:
    rule_set = _rule_set(key)
    values = _values(rule_set, settings)
    spelled_out: Json = rule_set["system"]
    if key == "middle-road":
        _set_training(spelled_out, values)
    else:
        _set_simple_skills(spelled_out, values)
    return spelled_out


def thief_row(key: str, settings: Settings) -> Json | None:
    """Under the Middle Road, each thief class had these columns of a `TableRow` in each thief skill."""
    if key != "middle-road":
        return None
    values = _values(_rule_set(key), settings)
    expert_level = values["thief_expert_level"]
    master_level = values["thief_master_level"]
    if master_level < expert_level:
        raise Refusal("Thieves cannot be masters before they are expert.")
    # Where two ranks come at one level, the higher is written last and so stays.
    ranks = {1: RANKS["skilled"], expert_level: RANKS["expert"], master_level: RANKS["master"]}
    steps = [[level, rank] for level, rank in ranks.items()]
    return {"by": "level", "gives": "rank", "steps": {"version": 1, "steps": steps}}


def _rule_set(key: str) -> Json:
    rule_sets: dict[str, Json] = json.loads(RULE_SETS.read_bytes())
    if key not in rule_sets:
        raise Refusal(f"The rules must be one of {', '.join(rule_sets)}.")
    return rule_sets[key]


def _values(rule_set: Json, settings: Settings) -> Settings:
    """The value of every setting. A campaign stored only those that its referee had given."""
    known = rule_set["settings"]
    for name, value in settings.items():
        if name not in known:
            title = rule_set["system"]["title"]
            raise Refusal(f"“{name[:40]}” is not a setting of {title}. It has {', '.join(known)}.")
        setting = known[name]
        if not setting["lowest"] <= value <= setting["highest"]:
            raise Refusal(f"{setting['label']} must be from {setting['lowest']:,} to {setting['highest']:,}.")
    return {name: settings.get(name, setting["default"]) for name, setting in known.items()}


def _set_training(middle_road: Json, values: Settings) -> None:
    for name, months in MONTHS_OF_TRAINING.items():
        rank = middle_road["ranks"][RANKS[name]]
        rank["days"] = months * values["month_days"]
        rank["price"] = values[f"{name}_price"]


def _set_simple_skills(simple_skills: Json, values: Settings) -> None:
    if values["difficult"] < values["hard"]:
        raise Refusal("Difficult cannot need less than Hard.")
    simple_skills["difficulties"] |= {"hard": values["hard"], "difficult": values["difficult"]}
    simple_skills["ranks"][RANKS["untrained"]]["add"] = values["untrained"]
    simple_skills["points"][0]["from"] = values["second_pick_level"]
    simple_skills["half_level"] = bool(values["thieves_add_level"])
