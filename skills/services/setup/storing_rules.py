"""Writes a table's rules into a campaign's rows. A row that stays keeps its id, and with it its history."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Campaign
from campaign.wording import name_key
from skills import models
from skills.models.stored import REQUEST_JSON, STEPS_JSON, RowSteps, system_as_text, training_as_text
from skills.rules import CampaignRules, OriginRule, SkillRule, System, TableRow


def store_rules(campaign: Campaign, old: CampaignRules, new: CampaignRules) -> None:
    """`old` is what the rows hold now. The caller saves the campaign's own row."""
    campaign.system = system_as_text(new.system)
    skills = _store_skills(campaign, old, new)
    _clear_unplayable_fallbacks(campaign, new.system)
    if set(old.tables) != set(new.tables):
        _store_tables(campaign, new.tables, skills)
    _store_origins(models.CharacterClass, campaign, old.classes, new.classes, skills)
    _store_origins(models.Background, campaign, old.backgrounds, new.backgrounds, skills)
    checks = [{"name": check.name, "request": REQUEST_JSON.write(check.request)} for check in new.saved_checks]
    _store_list(models.SavedCheck, campaign, checks)
    _store_list(models.SavedRoll, campaign, to_jsonable_python(new.referee_rolls))
    _store_list(models.Place, campaign, to_jsonable_python(new.places))
    _store_list(models.Light, campaign, to_jsonable_python(new.lights))
    campaign.experience_rate = new.experience_rate
    campaign.earned_by = new.earned_by.value
    campaign.level_training = training_as_text(new.level_training)


def _store_list(model: Any, campaign: Campaign, wanted: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Makes the list hold rows with these columns and no others, matching them by name. Returns them by name key."""
    stored = {name_key(row.name): row for row in model.objects.filter(campaign=campaign)}
    rows = {}
    for columns in wanted:
        key = name_key(columns["name"])
        rows[key] = stored.pop(key, None) or model(campaign=campaign, **columns)
        if any(getattr(rows[key], column) != value for column, value in columns.items()):
            model.objects.filter(pk=rows[key].pk).update(**columns)
    model.objects.filter(pk__in=[row.pk for row in stored.values()]).delete()
    model.objects.bulk_create([row for row in rows.values() if row.pk is None])
    return rows


def _store_skills(campaign: Campaign, old: CampaignRules, new: CampaignRules) -> dict[str, models.Skill]:
    """A skill that the new rules leave out stays if a character or a teacher has it, or the rules mention it."""
    wanted = {name_key(skill.name): skill for skill in new.skills}
    known = {name_key(skill.name): skill for skill in old.skills}
    mentioned = [row.skill for row in new.tables]
    mentioned += [name for origin in (*new.classes, *new.backgrounds) for name in origin.skills]
    for name in (*_skills_in_use(campaign), *mentioned):
        wanted.setdefault(name_key(name), known.get(name_key(name)) or SkillRule(name))
    rows = {
        key: to_jsonable_python(skill) | ({} if skill == known.get(key) else {"kept": True})
        for key, skill in wanted.items()
    }
    # One that only void facts refer to goes out of use, and keeps its row in case they stand again.
    for name in _skills_of_facts(campaign):
        rows.setdefault(name_key(name), {"name": name, "listed": False, "kept": False})
    if len(rows) > max(limits.SKILLS, models.Skill.objects.filter(campaign=campaign).count()):
        raise Refusal(f"A campaign can have {limits.SKILLS:,} skills, and these rules would make {len(rows):,}.")
    return _store_list(models.Skill, campaign, list(rows.values()))


def _clear_unplayable_fallbacks(campaign: Campaign, system: System) -> None:
    """A skill that stays though the new rules leave it out may fall back on a difficulty that they lack."""
    skills = models.Skill.objects.filter(campaign=campaign)
    unplayable = [text for text in set(skills.values_list("fallback", flat=True)) if not system.can_fall_back_on(text)]
    skills.filter(fallback__in=unplayable).update(fallback="")


def _skills_in_use(campaign: Campaign) -> list[str]:
    on_sheets = _skills_of(models.SheetChance, campaign)
    taught = _skills_of(models.KnownTeacher, campaign, kept=True)
    return [*_skills_of_facts(campaign, entry__voided_by=None), *on_sheets, *taught]


def _skills_of_facts(campaign: Campaign, **filters: object) -> list[str]:
    return [name for model in models.FACTS_WITH_A_SKILL for name in _skills_of(model, campaign, **filters)]


def _skills_of(model: Any, campaign: Campaign, **filters: object) -> list[str]:
    rows = model.objects.filter(campaign=campaign, skill__isnull=False, **filters)
    return list(rows.values_list("skill__name", flat=True).distinct())


def _store_tables(campaign: Campaign, rows: Sequence[TableRow], skills: Mapping[str, models.Skill]) -> None:
    models.TableRow.objects.filter(campaign=campaign).delete()
    models.TableRow.objects.bulk_create(
        models.TableRow(
            campaign=campaign,
            skill=skills[name_key(row.skill)],
            who=row.who,
            by=row.by,
            gives=row.gives,
            steps=STEPS_JSON.write(RowSteps(row.steps)),
        )
        for row in rows
    )


def _store_origins(
    model: type[models.Background | models.CharacterClass],
    campaign: Campaign,
    old: Sequence[OriginRule],
    new: Sequence[OriginRule],
    skills: Mapping[str, models.Skill],
) -> None:
    columns = [
        {name: value for name, value in to_jsonable_python(origin).items() if name != "skills"} for origin in new
    ]
    rows = _store_list(model, campaign, columns)
    covered_before = {name_key(origin.name): set(origin.skills) for origin in old}
    for origin in new:
        if set(origin.skills) != covered_before.get(name_key(origin.name), set()):
            rows[name_key(origin.name)].skills.set(skills[name_key(name)] for name in origin.skills)
