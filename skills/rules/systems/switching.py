"""Switching a campaign's rules to another preset's system."""

from collections.abc import Iterable
from dataclasses import replace

from campaign.wording import name_key
from skills.rules.systems.books import (
    BOOKS,
    PRINTED_NAMES,
    PRINTED_SKILLS,
    as_printed,
    with_fallbacks_refitted,
)
from skills.rules.systems.campaign_rules import CampaignRules, SkillRule, overlaid
from skills.rules.systems.file_format.reading import with_playable_fallbacks, with_playable_places
from skills.rules.systems.file_format.reading_rolls import playable_under
from skills.rules.systems.places import PlaceRule
from skills.rules.systems.presets import PRESETS
from skills.rules.systems.presets.common import Preset
from skills.rules.systems.renaming import by_printed_names
from skills.rules.systems.tables import Gives


def switched_to(rules: CampaignRules, preset: Preset) -> CampaignRules:
    """The preset's system in place of this one, with any of its skills and classes that are missing.

    Rows that give ranks belong to the old ladder, so the preset's replace them. A saved check or a guide's roll
    whose chance the new system cannot read falls back on the skill's usual roll.
    A book's certain faces stay with its tables.
    """
    return by_printed_names(rules, PRINTED_NAMES, lambda renamed: _switched_to(renamed, preset))


def _switched_to(rules: CampaignRules, preset: Preset) -> CampaignRules:
    new = preset.rules
    from_books = [row for row in rules.system.certain if any(row in book.certain for book in BOOKS.values())]
    system = replace(new.system, certain=(*new.system.certain, *from_books))

    def refitted(place: PlaceRule) -> PlaceRule:
        printed = as_printed(place, rules)
        return preset.outdoors.fit(printed) if printed else place

    skills = overlaid(new.skills, _suited_to(preset, rules))
    switched = replace(
        rules,
        system=system,
        tables=overlaid((row for row in rules.tables if row.gives != Gives.RANK), new.tables),
        skills=with_playable_fallbacks(skills, system),
        classes=overlaid(new.classes, rules.classes),
        saved_checks=tuple(playable_under(system, check) for check in rules.saved_checks),
        places=tuple(map(refitted, rules.places)),
    )
    return with_fallbacks_refitted(with_playable_places(switched), earlier=rules)


def _suited_to(preset: Preset, rules: CampaignRules) -> list[SkillRule]:
    """Whether points can buy a skill is the new system's to say.

    So are its ability and the skill that resists it, unless the referee chose those.
    """
    has_thief_skills = any(skill.thievery for skill in preset.rules.skills)
    old_preset = PRESETS.get(rules.system.preset)

    def suited(skill: SkillRule) -> SkillRule:
        theirs = _namesakes(skill, preset.rules.skills)
        if not theirs:
            return replace(skill, thievery=skill.thievery and has_thief_skills)
        # A skill that the old preset lacks came from a book, or from a preset before that one.
        usual = (_namesakes(skill, old_preset.rules.skills) or _namesakes(skill, PRINTED_SKILLS)) if old_preset else []
        changes = {
            name: getattr(theirs[0], name)
            for name in ("ability", "resisted_by")
            if any(getattr(each, name) == getattr(skill, name) for each in usual)
        }
        return replace(skill, thievery=theirs[0].thievery, **changes)

    return list(map(suited, rules.skills))


def _namesakes(skill: SkillRule, others: Iterable[SkillRule]) -> list[SkillRule]:
    return [each for each in others if name_key(each.name) == name_key(skill.name)]
