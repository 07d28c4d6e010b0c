"""Making two skills one, as when a slip of the finger has made a second."""

from campaign.errors import Refusal
from campaign.models import Entry, Member
from campaign.wording import name_key
from skills import models
from skills.models import Kind, KnownTeacher, Skill
from skills.models.entry_data import StoredGain, is_gain_in
from skills.rules import keeping_printed_name, new_conflict
from skills.selectors.catalogue import find_row
from skills.selectors.loading import load_party
from skills.services.characters import ranks
from skills.services.setup import catalogue
from skills.services.setup.renaming import follow_skill_rename
from skills.services.writing.changes import Change, changing_campaign


def merge_skills(*, member: Member, skill: str, into: str) -> str:
    """All that belonged to `skill` passes to `into`, and whoever had both keeps the higher rank."""
    member.require_referee(catalogue.EDIT_THE_LISTS)
    with changing_campaign(member) as change:
        merged = find_row(member, Skill, skill)
        kept = find_row(member, Skill, into)
        if merged == kept:
            raise Refusal("Choose another skill to merge it into.", "into")
        says = f"The skill {merged.name} is merged into {kept.name}."
        change.journal.note_for_referees(says)
        other_names = keeping_printed_name((*kept.also, *merged.also), merged.name, kept.name)
        Skill.objects.filter(pk=kept.pk).update(kept=True, also=other_names)
        _move_facts(change, merged, kept)
        _move_list_rows(change, merged, kept)
        follow_skill_rename(change, merged.name, kept.name)
        merged.delete()

        # The write ends by announcing ranks gained or lost since `change.party`, and a merge must announce none.
        before = change.party
        change.party = load_party(change.campaign)
        conflict = new_conflict(before, change.party)
        if conflict:
            raise Refusal(f"These cannot be merged: {conflict}", "into")
        _keep_higher_ranks(change, skill, kept)
    return says


def _move_facts(change: Change, merged: Skill, kept: Skill) -> None:
    for model in models.FACTS_WITH_A_SKILL:
        model.objects.filter(skill=merged).update(skill=kept)
    for entry in Entry.objects.filter(is_gain_in(merged.uid), campaign=change.campaign, kind=Kind.GAIN):
        gain = StoredGain.model_validate(entry.data)
        gain.skill = kept.uid
        entry.data = gain.as_json()
        entry.save(update_fields=["data"])


def _move_list_rows(change: Change, merged: Skill, kept: Skill) -> None:
    for model in (models.Background, models.CharacterClass):
        for origin in model.objects.filter(skills=merged):
            origin.skills.add(kept)
    _move_own_chances(merged, kept)
    KnownTeacher.objects.filter(skill=merged).update(skill=kept)
    seen = set()
    for teacher in KnownTeacher.objects.filter(skill=kept).order_by("-kept", "-rank", "pk"):
        # What players know of a teacher stays apart from what only the referee knows.
        identity = (name_key(teacher.name), teacher.listed)
        if identity in seen:
            teacher.delete()
        seen.add(identity)
        change.journal.refresh_everyone |= teacher.listed


def _move_own_chances(merged: Skill, kept: Skill) -> None:
    """Where both skills have a chance on one sheet, or the same table row, the kept skill's stays."""
    has_both = models.SheetChance.objects.filter(skill=kept).values("character")
    models.SheetChance.objects.filter(skill=merged).exclude(character__in=has_both).update(skill=kept)
    taken = {(name_key(row.who), row.by, row.gives) for row in models.TableRow.objects.filter(skill=kept)}
    for row in models.TableRow.objects.filter(skill=merged):
        if (name_key(row.who), row.by, row.gives) not in taken:
            models.TableRow.objects.filter(pk=row.pk).update(skill=kept)


def _keep_higher_ranks(change: Change, merged: str, kept: Skill) -> None:
    """The rank set last is the one that counts. Where that is the lower of the two, this sets the higher again."""
    for sheet in change.roster.sheets.values():
        higher = max(sheet.rank(merged), sheet.rank(kept.uid))
        if change.party.rank(sheet.id, kept.uid, change.today) < higher:
            ranks.record_rank(change, sheet, change.party.skills[kept.uid], higher)
