"""Entering new characters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from campaign import access, limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Entry, Member
from campaign.services import seats
from skills.models import Character, Kind, SheetChance, SkillLevel
from skills.rules import (
    UNRANKED,
    CharacterDraft,
    OpeningRank,
    Rank,
    Skill,
    Source,
    Thrower,
    fair_face,
    newcomers,
    opening_ranks,
    points_earned,
    purchase_fault,
    rank_cost,
)
from skills.selectors.loading import rules_of
from skills.services.characters import ranks
from skills.services.writing.changes import Change, changing_campaign


def enter_character(*, member: Member, draft: CharacterDraft, thrower: Thrower = fair_face) -> str:
    """Returns the new character's id. A player's is their own, and starts at level 1."""
    draft = draft.tidied(rules_of(member.campaign))
    if not member.is_referee and (
        draft.level != 1 or draft.levels or draft.hidden or draft.player not in ("", member.uid)
    ):
        raise Forbidden("A player’s new character is their own, in plain sight, at level 1. Ask the referee for more.")
    if draft.points_left is not None:
        member.require_referee("say how many points are left")
    if draft.xp or draft.xp_bonus or draft.next_level_xp is not None:
        member.require_referee("set a character’s experience")
    if draft.chances:
        member.require_referee("write a chance on a sheet")
    with changing_campaign(member) as change:
        own = [each for each in change.roster.characters.values() if each.player == member.pk]
        if len(own) >= limits.PLAYER_CHARACTERS and not member.is_referee:
            raise Refusal(f"A player can enter {limits.PLAYER_CHARACTERS} characters. Ask the referee to enter more.")
        if not member.is_referee:
            draft = replace(draft, xp=0 if change.roster.keeps_experience else None)
        if draft.roll_background:
            draft = replace(draft, background=_rolled_background(change, draft, thrower))
        return _create_characters(change, [draft])[0].uid


def _rolled_background(change: Change, draft: CharacterDraft, thrower: Thrower) -> str:
    backgrounds = change.roster.backgrounds
    if draft.background:
        raise Refusal("Name a background or roll for one, not both.", "background")
    if not backgrounds:
        raise Refusal("This campaign has no list of backgrounds to roll on.", "background")
    return backgrounds[thrower(len(backgrounds)) - 1].name


def enter_party(
    *,
    member: Member,
    drafts: Sequence[CharacterDraft],
    players: Mapping[str, str] | None = None,
    correct: Callable[[Change, list[CharacterDraft]], list[CharacterDraft]] | None = None,
) -> tuple[list[str], list[str]]:
    """All or nothing. Returns the new ids, and the names skipped because the party has them already.

    `players` gives a player's name by their character's. A player who has no seat is given one.
    `correct` makes the referee's corrections to those who are new, within the same change.
    """
    member.require_referee("import a party")
    system = rules_of(member.campaign)
    drafts = [draft.tidied(system) for draft in drafts]
    with changing_campaign(member) as change:
        new, skipped = newcomers(drafts, (each.name for each in change.party.characters.values()))
        if correct:
            new = correct(change, new)
        if players:
            new = _with_seats(change, new, players)
        return [character.uid for character in _create_characters(change, new)], skipped


def _with_seats(change: Change, drafts: list[CharacterDraft], players: Mapping[str, str]) -> list[CharacterDraft]:
    named = {draft.name: limits.clean_name(players[draft.name], "player") for draft in drafts if draft.name in players}
    seat_of = seats.find_or_add(change.journal, named.values())
    return [replace(draft, player=seat_of[named[draft.name]].uid) if draft.name in named else draft for draft in drafts]


def _create_characters(change: Change, drafts: Sequence[CharacterDraft]) -> list[Character]:
    drafts = [draft.with_calling_read(change.party.calling_names) for draft in drafts]
    groups = change.roster.group_names()
    openings = [_opening_ranks(change, draft) for draft in drafts]
    characters = Character.objects.bulk_create(
        Character(
            campaign=change.campaign,
            name=draft.name,
            character_class=draft.character_class,
            race=draft.race,
            group=groups.settle(draft.group),
            level=draft.level,
            levels=draft.levels,
            extra_points=_extra_points(change, draft, opening),
            background=draft.background,
            scores=draft.scores,
            opening_gold=draft.gold,
            opening_xp=draft.xp,
            xp_bonus=draft.xp_bonus,
            next_level_xp=draft.next_level_xp,
            next_level_from=draft.as_character().levels_in_all,
            hidden=draft.hidden,
            notes=draft.notes,
            player=_player_of(change.member, draft),
        )
        for draft, opening in zip(drafts, openings, strict=True)
    )
    entries = Entry.objects.bulk_create(
        change.journal.unsaved_entry(Kind.CHARACTER, _arrival(draft), subject=character.uid)
        for draft, character in zip(drafts, characters, strict=True)
    )
    SkillLevel.objects.bulk_create(
        level
        for opening, character, entry in zip(openings, characters, entries, strict=True)
        for level in _skill_levels(change, opening, character, entry)
    )
    SheetChance.objects.bulk_create(
        chance
        for draft, character in zip(drafts, characters, strict=True)
        for chance in _opening_chances(change, draft, character)
    )
    return characters


def _arrival(draft: CharacterDraft) -> str:
    rolled = f", and rolls the background {draft.background}" if draft.roll_background else ""
    return f"{draft.name} enters the campaign{rolled}."


def _player_of(member: Member, draft: CharacterDraft) -> Member | None:
    """With no player named, a player's new character is their own, and a referee's is nobody's."""
    if draft.player:
        return access.seat(member, draft.player, "player")
    return None if member.is_referee else member


def _opening_chances(change: Change, draft: CharacterDraft, character: Character) -> list[SheetChance]:
    by_skill = {change.find_or_add_skill(name, "chances").pk: text for name, text in draft.chances.items() if text}
    return [
        SheetChance(campaign=change.campaign, character=character, skill_id=skill, chance=text)
        for skill, text in by_skill.items()
    ]


def _opening_ranks(change: Change, draft: CharacterDraft) -> list[OpeningRank]:
    """A player can have no more than their points buy."""
    opening = opening_ranks(change.party, draft.as_character(), _wanted_ranks(change, draft))
    if not change.member.is_referee:
        _player_must_afford(change, draft, opening)
    return opening


def _extra_points(change: Change, draft: CharacterDraft, opening: list[OpeningRank]) -> int:
    """What makes the points left come out as the referee said."""
    earned = points_earned(change.rules, draft.as_character())
    if earned is None or draft.points_left is None:
        return 0
    return draft.points_left - (earned - sum(each.cost for each in opening))


def _skill_levels(
    change: Change, opening: list[OpeningRank], character: Character, entry: Entry
) -> Iterator[SkillLevel]:
    def level(skill: Skill, rank: Rank, source: Source) -> SkillLevel:
        return SkillLevel(
            campaign=change.campaign, entry=entry, character=character, skill_id=skill.pk, rank=rank, source=source
        )

    for each in opening:
        for rank in each.bought:
            yield level(each.skill, rank, Source.PICK)
        if each.rank not in each.bought and change.member.is_referee:
            yield level(each.skill, each.rank, Source.OPENING)


def _wanted_ranks(change: Change, draft: CharacterDraft) -> dict[Skill, Rank]:
    wanted: dict[Skill, Rank] = {}
    for name, rank_name in draft.skills.items():
        rank = change.rules.read_rank(rank_name)
        if rank == UNRANKED:
            continue
        if not change.member.is_referee:
            if not change.rules.points:
                raise Forbidden("Ranks are the referee’s to give. Enter the character, then ask for them.", "skills")
            ranks.must_be_pickable(change.roster, name, "skills")
        wanted.setdefault(change.find_or_add_skill(name, "skills"), rank)
    return wanted


def _player_must_afford(change: Change, draft: CharacterDraft, opening: list[OpeningRank]) -> None:
    who = draft.as_character()
    points = points_earned(change.rules, who) or 0
    for each in opening:
        for rank in each.bought if each.unbought is None else (*each.bought, each.unbought):
            if fault := purchase_fault(change.rules, who, each.skill, rank, points):
                raise Forbidden(f"{fault.message} Any further rank is the referee’s to give.", "skills")
            points -= rank_cost(change.rules, who, each.skill, rank)
