"""The referee's lists: skills, backgrounds, classes, saved checks and known teachers."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.db.models import RestrictedError

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Member
from campaign.wording import name_key
from skills.models import Background, Character, CharacterClass, KnownTeacher, Origin, SavedCheck, Skill
from skills.models.catalogue import Named
from skills.rules import ABILITIES, Side, Visibility, read_ability, read_modifier
from skills.selectors.catalogue import find_row
from skills.services.setup.renaming import follow_skill_rename
from skills.services.writing.changes import Change, changing_campaign

Row = TypeVar("Row", bound=Named)
KEEP = "edit the campaign’s lists"


def save(*, member: Member, model: type[Row], id: str = "", changes: Mapping[str, Any]) -> Row:
    """Adds a row, or changes only the named fields of the one with this id."""
    member.require_referee(KEEP)
    with changing_campaign(member) as change:
        others = model._default_manager.filter(campaign=change.campaign).exclude(uid=id)
        if others.count() >= limits.SKILLS:
            raise Refusal(f"This list has reached its limit of {limits.SKILLS:,}.")
        row = find_row(member, model, id) if id else model(campaign=change.campaign)
        old_name, row.name = row.name, limits.clean_name(changes.get("name", row.name))
        if model is not KnownTeacher and name_key(row.name) in map(name_key, others.values_list("name", flat=True)):
            raise Refusal(f"There is already a {model._meta.verbose_name} called {row.name}.", "name")
        FILLERS[model](change, row, changes)
        row.save()
        if isinstance(row, Origin) and "skills" in changes:
            row.skills.set(change.find_or_add_skill(name, "skills").pk for name in changes["skills"])
        if old_name and old_name != row.name:
            _follow_rename(change, row, old_name)
        change.journal.note_for_referees(f"The {model._meta.verbose_name} {row.name} is {'edited' if id else 'added'}.")
    return row


def remove(*, member: Member, model: type[Named], id: str) -> str:
    member.require_referee(KEEP)
    with changing_campaign(member) as change:
        row = find_row(member, model, id)
        says = f"The {model._meta.verbose_name} {row.name} is removed."
        change.journal.note_for_referees(says)
        change.journal.refresh_everyone = isinstance(row, KnownTeacher) and row.listed
        try:
            row.delete()
        except RestrictedError:
            advice = "It can be renamed, or merged into another skill."
            raise Refusal(f"{row.name} is part of a character’s history, so it stays. {advice}") from None
    return says


def _copy(row: Named, changes: Mapping[str, Any], *names: str) -> None:
    for name in set(names) & set(changes):
        setattr(row, name, changes[name])


def _fill_skill(change: Change, row: Skill, changes: Mapping[str, Any]) -> None:
    _copy(row, changes, "ability", "covers", "thievery", "specialised", "listed")
    row.ability, row.covers = read_ability(row.ability), limits.clean_line(row.covers, "covers", limits.NOTE)


def _fill_saved_check(change: Change, row: SavedCheck, changes: Mapping[str, Any]) -> None:
    _copy(row, changes, "skill", "chance", "hazard", "modifier", "visibility", "hide_target")
    rules = change.rules
    chance = rules.read_chance(row.chance, dict.fromkeys(ABILITIES, 10))
    rules.check(Side("", rules.dice(rules.ranks[0])), chance, hazard=row.hazard)
    row.skill, row.chance = limits.clean_line(row.skill, "skill") or row.name, chance.text
    row.modifier, row.visibility = read_modifier(row.modifier or 0), Visibility(row.visibility)


def _fill_teacher(change: Change, row: KnownTeacher, changes: Mapping[str, Any]) -> None:
    change.journal.refresh_everyone = bool(row.pk and row.listed) or changes.get("listed", row.listed)
    _copy(row, changes, "listed")
    if "skill" in changes:
        row.skill_id = change.find_or_add_skill(changes["skill"]).pk
    if "rank" in changes:
        row.rank = change.rules.read_rank(changes["rank"])


FILLERS: dict[type[Named], Callable[[Change, Any, Mapping[str, Any]], None]] = {
    Skill: _fill_skill,
    Background: lambda change, row, changes: None,
    CharacterClass: lambda change, row, changes: _copy(row, changes, "thief"),
    SavedCheck: _fill_saved_check,
    KnownTeacher: _fill_teacher,
}


def _follow_rename(change: Change, row: Named, old: str) -> None:
    """What refers to the row by name goes on referring to it."""

    def renamed(text: str) -> str:
        return row.name if name_key(text) == name_key(old) else text

    if isinstance(row, CharacterClass) and "/" in row.name and "/" not in old:
        raise Refusal("A slash joins two classes. Add that as a new class instead.", "name")
    if isinstance(row, Skill):
        follow_skill_rename(change.campaign, old, row.name)
    for character in change.party.characters.values() if isinstance(row, Origin) else ():
        sheet = Character.objects.filter(pk=character.pk)
        if isinstance(row, Background) and renamed(character.background) != character.background:
            sheet.update(background=row.name)
        classes = "/".join(map(renamed, character.character_class.split("/")))
        if isinstance(row, CharacterClass) and classes != character.character_class:
            sheet.update(character_class=limits.clean_line(classes, "name"))
