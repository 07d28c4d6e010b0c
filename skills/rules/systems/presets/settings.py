"""The named settings of the two published systems, such as `month_days`.

Each is a short way to read or change part of the rules, and nothing is stored under its name. The API offers them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.rules.systems.campaign_rules import CampaignRules
from skills.rules.systems.file_format.shape import DEAREST_RANK
from skills.rules.systems.presets.common import THIEF
from skills.rules.systems.presets.middle_road import EXPERT, MASTER, MIDDLE_ROAD, SKILLED, THIEF_STEPS
from skills.rules.systems.presets.simple_skills import SIMPLE_SKILLS
from skills.rules.systems.ranks import UNRANKED, Rank
from skills.rules.systems.tables import LEVEL, Gives, TableRow

Values = Mapping[str, int]
MONTHS_OF_TRAINING = {SKILLED: 1, EXPERT: 3, MASTER: 6}


@dataclass(frozen=True)
class Setting:
    """`write` is given the values of all the settings, since some must agree with each other."""

    label: str
    lowest: int
    highest: int
    read: Callable[[CampaignRules], int]
    write: Callable[[CampaignRules, Values], CampaignRules]


def settings_of(rules: CampaignRules) -> dict[str, Setting]:
    """A preset's settings apply for as long as its ladder keeps its length."""
    for preset, settings in ((MIDDLE_ROAD, MIDDLE_ROAD_SETTINGS), (SIMPLE_SKILLS, SIMPLE_SKILLS_SETTINGS)):
        if rules.system.preset == preset.key and len(rules.system.ranks) == len(preset.rules.system.ranks):
            return settings
    return {}


def setting_values(rules: CampaignRules) -> dict[str, int]:
    return {name: setting.read(rules) for name, setting in settings_of(rules).items()}


def with_settings(rules: CampaignRules, changes: Values) -> CampaignRules:
    settings = settings_of(rules)
    for name, value in changes.items():
        if name not in settings:
            known = ", ".join(settings) or "none"
            raise Refusal(f"“{name[:40]}” is not a setting of {rules.system.title}. It has {known}.", "settings")
        setting = settings[name]
        if not setting.lowest <= value <= setting.highest:
            raise Refusal(f"{setting.label} must be from {setting.lowest:,} to {setting.highest:,}.", name)
    old = setting_values(rules)
    new = {**old, **changes}
    for name in changes:
        if new[name] != old[name]:
            rules = settings[name].write(rules, new)
    return rules


def _with_rung(rules: CampaignRules, rank: Rank, **changes: int) -> CampaignRules:
    ranks = list(rules.system.ranks)
    ranks[rank] = replace(ranks[rank], **changes)  # type: ignore[arg-type]
    return replace(rules, system=replace(rules.system, ranks=tuple(ranks)))


def _write_month(rules: CampaignRules, values: Values) -> CampaignRules:
    for rank, months in MONTHS_OF_TRAINING.items():
        rules = _with_rung(rules, rank, days=months * values["month_days"])
    return rules


def _price(rank: Rank, rank_name: str) -> Setting:
    return Setting(
        f"Price of {rank_name}, in gp",
        0,
        DEAREST_RANK,
        read=lambda rules: rules.system.rung(rank).price,
        write=lambda rules, values: _with_rung(rules, rank, price=values[f"{rank_name}_price"]),
    )


def _thief_rows(rules: CampaignRules) -> list[TableRow]:
    # Rows stay in force when their class leaves the list, so the preset's own class always counts.
    thieves = {name_key(THIEF), *(name_key(each.name) for each in rules.classes if each.thief)}
    return [row for row in rules.tables if (row.gives, row.by) == (Gives.RANK, LEVEL) and name_key(row.who) in thieves]


def _thief_level(rules: CampaignRules, rank: Rank) -> int:
    steps = [step for row in _thief_rows(rules)[:1] for step in row.steps]
    return next(level for level, reached in (*steps, *THIEF_STEPS) if int(reached) >= rank)


def thief_steps(values: Values) -> tuple[tuple[int, Rank], ...]:
    if values["thief_master_level"] < values["thief_expert_level"]:
        raise Refusal("Thieves cannot be masters before they are expert.", "thief_master_level")
    # Where two ranks come at one level, the higher is written last and so stays.
    return tuple({1: SKILLED, values["thief_expert_level"]: EXPERT, values["thief_master_level"]: MASTER}.items())


def _write_thief_levels(rules: CampaignRules, values: Values) -> CampaignRules:
    steps = thief_steps(values)
    thief_rows = _thief_rows(rules)
    return replace(rules, tables=tuple(replace(row, steps=steps) if row in thief_rows else row for row in rules.tables))


def _thief_setting(rank: Rank, title: str) -> Setting:
    label = f"Level at which thieves are {title}"
    return Setting(label, 1, limits.LEVEL, lambda rules: _thief_level(rules, rank), _write_thief_levels)


MIDDLE_ROAD_SETTINGS = {
    "month_days": Setting(
        "Days in a month of training", 1, 1_000, lambda rules: rules.system.rung(SKILLED).days or 0, _write_month
    ),
    "skilled_price": _price(SKILLED, "skilled"),
    "expert_price": _price(EXPERT, "expert"),
    "master_price": _price(MASTER, "master"),
    "thief_expert_level": _thief_setting(EXPERT, "expert"),
    "thief_master_level": _thief_setting(MASTER, "masters"),
}


def _write_difficulties(rules: CampaignRules, values: Values) -> CampaignRules:
    if values["difficult"] < values["hard"]:
        raise Refusal("Difficult cannot need less than Hard.", "difficult")
    difficulties = dict(rules.system.difficulties) | {word: values[word] for word in ("hard", "difficult")}
    return replace(rules, system=replace(rules.system, difficulties=tuple(difficulties.items())))


def _difficulty(word: str) -> Setting:
    def read(rules: CampaignRules) -> int:
        return dict(rules.system.difficulties).get(word) or 0

    return Setting(f"{word.capitalize()} needs", 2, 30, read, _write_difficulties)


def _write_second_pick(rules: CampaignRules, values: Values) -> CampaignRules:
    points = tuple(replace(row, from_level=values["second_pick_level"]) for row in rules.system.points)
    return replace(rules, system=replace(rules.system, points=points))


def _write_half_level(rules: CampaignRules, values: Values) -> CampaignRules:
    return replace(rules, system=replace(rules.system, half_level=bool(values["thieves_add_level"])))


SIMPLE_SKILLS_SETTINGS = {
    "untrained": Setting(
        "What untrained rolls add",
        -2,
        0,
        read=lambda rules: rules.system.rung(UNRANKED).add,
        write=lambda rules, values: _with_rung(rules, UNRANKED, add=values["untrained"]),
    ),
    "hard": _difficulty("hard"),
    "difficult": _difficulty("difficult"),
    "second_pick_level": Setting(
        "Level of the second pick",
        3,
        4,
        read=lambda rules: next((row.from_level for row in rules.system.points), 0),
        write=_write_second_pick,
    ),
    "thieves_add_level": Setting(
        "Whether thieves add half their level", 0, 1, lambda rules: int(rules.system.half_level), _write_half_level
    ),
}
