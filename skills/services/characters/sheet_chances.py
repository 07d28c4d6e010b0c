"""Chances that the referee writes on one sheet."""

from campaign.models import Member
from skills.models import Kind, SheetChance
from skills.rules import CharacterDraft, Sheet
from skills.services.writing.changes import Change, changing_campaign


def set_chance(*, member: Member, character: str, skill: str, chance: str) -> None:
    """An empty chance takes the sheet's own away, and leaves the character to the tables."""
    member.require_referee("write a chance on a sheet")
    with changing_campaign(member) as change:
        sheet = change.roster.sheet(character)
        draft = CharacterDraft(sheet.name, chances={skill: chance}).tidied(change.rules)
        for name, text in draft.chances.items():
            write_chance(change, sheet, name, text)


def write_chance(change: Change, sheet: Sheet, skill_name: str, chance: str) -> None:
    """The name and the chance have been tidied already."""
    was = sheet.character.chances.get(change.roster.skill_named(skill_name).id, "")
    if chance == was:
        return
    skill = change.find_or_add_skill(skill_name, "chances")
    which = {"campaign": change.campaign, "character_id": sheet.character.pk, "skill_id": skill.pk}
    SheetChance.objects.filter(**which).delete()
    if chance:
        SheetChance.objects.create(**which, chance=chance)
        says = f"{sheet.name}’s own chance in {skill.name} is {chance}" + (f", not {was}." if was else ".")
    else:
        says = f"{sheet.name}’s own chance of {was} in {skill.name} is taken off the sheet."
    change.write_about(sheet, Kind.CHANCES, says, skill=skill)
