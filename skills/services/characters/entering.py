"""Entering new characters."""

from collections.abc import Sequence

from campaign import access, limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Entry, Member
from skills.models import Character, Kind, SkillLevel
from skills.rules import CharacterDraft, Rank, Source, newcomers
from skills.selectors.loading import rules_of
from skills.services.characters import ranks
from skills.services.writing.changes import Change, changing_campaign


def enter_character(*, member: Member, draft: CharacterDraft) -> str:
    """Returns the new character's id. A player's is their own, and starts at level 1."""
    draft = draft.tidied(rules_of(member.campaign))
    if not member.is_referee and (draft.level != 1 or draft.hidden or draft.player not in ("", member.uid)):
        raise Forbidden("A player’s new character is their own, in plain sight, at level 1. Ask the referee for more.")
    with changing_campaign(member) as change:
        return _create_characters(change, [draft])[0].uid


def enter_party(*, member: Member, drafts: Sequence[CharacterDraft]) -> tuple[list[str], list[str]]:
    """All or nothing. Returns the new ids, and the names skipped because the party has them already."""
    member.require_referee("import a party")
    rules = rules_of(member.campaign)
    drafts = [draft.tidied(rules) for draft in drafts]
    with changing_campaign(member) as change:
        new, skipped = newcomers(drafts, (each.name for each in change.party.characters.values()))
        return [character.uid for character in _create_characters(change, new)], skipped


def _create_characters(change: Change, drafts: Sequence[CharacterDraft]) -> list[Character]:
    if len(change.party.characters) + len(drafts) > limits.CHARACTERS:
        raise Refusal(f"A campaign can have {limits.CHARACTERS:,} characters.")
    characters = Character.objects.bulk_create(
        Character(
            campaign=change.campaign,
            name=draft.name,
            character_class=draft.character_class,
            level=draft.level,
            background=draft.background,
            scores=draft.scores,
            opening_gold=draft.gold,
            hidden=draft.hidden,
            notes=draft.notes,
            player=_player_of(change.member, draft),
        )
        for draft in drafts
    )
    entries = Entry.objects.bulk_create(
        change.journal.unsaved_entry(Kind.CHARACTER, f"{each.name} enters the campaign.", subject=each.uid)
        for each in characters
    )
    SkillLevel.objects.bulk_create(
        level
        for draft, character, entry in zip(drafts, characters, entries, strict=True)
        for level in _opening_ranks(change, draft, character, entry)
    )
    return characters


def _player_of(member: Member, draft: CharacterDraft) -> Member | None:
    """With no player named, a player's new character is their own, and a referee's is nobody's."""
    if draft.player:
        return access.seat(member, draft.player, "player")
    return None if member.is_referee else member


def _opening_ranks(change: Change, draft: CharacterDraft, character: Character, entry: Entry) -> list[SkillLevel]:
    """Where skills are picked, those given here spend picks while any remain."""
    picks = change.rules.picks(draft.level) or 0
    levels: dict[str, SkillLevel] = {}
    for name, rank_name in draft.skills.items():
        rank = change.rules.read_rank(rank_name)
        if rank == Rank.UNSKILLED:
            continue
        if not change.member.is_referee:
            if not picks:
                raise Forbidden("Ranks are the referee’s to give. Enter the character, then ask for them.", "skills")
            ranks.must_be_pickable(change.roster, name, "skills")
        skill = change.find_or_add_skill(name, "skills")
        if skill.id in levels:
            continue
        picked = picks > 0 and not skill.thievery
        if picked:
            picks -= 1
        levels[skill.id] = SkillLevel(
            campaign=change.campaign,
            entry=entry,
            character=character,
            skill_id=skill.pk,
            rank=rank,
            source=Source.PICK if picked else Source.OPENING,
        )
    return list(levels.values())
