"""Ranks that the referee sets, and ranks that players pick with their points."""

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Entry, Member
from skills import models
from skills.models import Kind
from skills.rules import UNRANKED, Rank, Roster, Sheet, Skill, Source, pick_fault, rank_cost, read_ability
from skills.services.writing.changes import Change, changing_campaign


def set_rank(*, member: Member, character: str, skill: str, rank: str, ability: str = "") -> None:
    """A skill that nobody has listed is made, with `ability` as its usual one."""
    member.require_referee("set a rank")
    with changing_campaign(member) as change:
        sheet = change.roster.sheet(character)
        if ability and not change.roster.skill_named(limits.clean_name(skill, "skill")).id:
            models.Skill.objects.filter(pk=change.find_or_add_skill(skill).pk).update(ability=read_ability(ability))
        grant(change, sheet, skill, rank)


def grant(change: Change, sheet: Sheet, name: str, rank_name: str) -> None:
    rank = change.rules.read_rank(rank_name)
    if rank == sheet.rank(change.roster.skill_named(limits.clean_name(name, "skill")).id):
        return
    record_rank(change, sheet, change.find_or_add_skill(name), rank)


def record_rank(change: Change, sheet: Sheet, skill: Skill, rank: Rank) -> None:
    says = f"{sheet.name} is set to {change.rules.rank_name(rank)} in {skill.name}."
    innate = change.party.innate_rank(sheet.character, skill.id)
    overrules = innate if innate > rank else UNRANKED
    entry = change.write_about(sheet, Kind.RANK, says, skill=skill)
    _save_skill_level(change, entry, sheet, skill, rank, Source.REFEREE, overrules)


def pick(*, member: Member, character: str, skill: str, instead_of: str = "") -> None:
    """Spends points to raise a skill by one rank. A referee can first take back the last pick in `instead_of`."""
    with changing_campaign(member) as change:
        rules = change.rules
        sheet = change.own_sheet(character, "pick skills")
        if sheet.points_left is None:
            raise Refusal(f"Skills are not picked under {rules.title}.")
        points = sheet.points_left
        given_up = _picked(change, sheet, instead_of) if instead_of else None
        if given_up:
            points += rank_cost(rules, sheet.character, given_up, sheet.rank(given_up.id))
        must_be_pickable(change.roster, skill, "skill", any_name=member.is_referee)
        chosen = change.find_or_add_skill(skill)
        if fault := pick_fault(rules, sheet, chosen, points):
            raise fault
        if chosen == given_up:
            raise Refusal("Choose another skill to pick in its place.", "skill")
        rank = sheet.rank(chosen.id) + 1
        what = chosen.name if rules.top_rank == 1 else f"{rules.rank_name(rank)} in {chosen.name}"
        says = f"{sheet.name} picks {what}" + (f" instead of {given_up.name}." if given_up else ".")
        entry = change.write_about(sheet, Kind.RANK, says, skill=chosen)
        if given_up:
            _take_back_pick(change, entry, sheet, given_up)
        _save_skill_level(change, entry, sheet, chosen, rank, Source.PICK)


def _take_back_pick(change: Change, entry: Entry, sheet: Sheet, skill: Skill) -> None:
    lower = sheet.rank(skill.id) - 1
    if lower in sheet.holdings.picked[skill.id]:
        _save_skill_level(change, entry, sheet, skill, lower, Source.PICK)
    elif lower == change.party.innate_rank(sheet.character, skill.id):
        _save_skill_level(change, entry, sheet, skill, UNRANKED, Source.REFEREE)
    else:
        _save_skill_level(change, entry, sheet, skill, lower, Source.REFEREE)


def must_be_pickable(roster: Roster, name: str, field: str, *, any_name: bool = False) -> None:
    skill = roster.skill_named(limits.clean_name(name, field))
    parent, _, speciality = skill.name.partition("(")
    if skill.thievery:
        raise Refusal(f"{skill.name} is a thief skill, which is not picked.", field)
    if skill.specialised:
        raise Refusal(f"{skill.name} is taken one at a time. Say which, as in “{skill.name} (…)”.", field)
    if not (skill.id or any_name or (roster.skill_named(parent).specialised and speciality.strip(" )"))):
        raise Refusal(f"{skill.name} is not on this campaign’s list of skills.", field)


def _picked(change: Change, sheet: Sheet, name: str) -> Skill:
    change.member.require_referee("swap a pick")
    line = sheet.skills.get(change.roster.skill_named(limits.clean_name(name, "instead of")).id)
    if not line or line.standing.source != Source.PICK:
        raise Refusal(f"{sheet.name} did not pick {name}.", "instead_of")
    return line.skill


def _save_skill_level(
    change: Change, entry: Entry, sheet: Sheet, skill: Skill, rank: Rank, source: Source, overrules: int = 0
) -> None:
    models.SkillLevel.objects.create(
        campaign=change.campaign,
        entry=entry,
        day=change.today,
        character_id=sheet.character.pk,
        skill_id=skill.pk,
        rank=rank,
        source=source,
        overrules=overrules,
    )
