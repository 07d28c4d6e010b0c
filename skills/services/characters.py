"""Entering characters, and changing what is undated on their sheets."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from campaign import access, limits
from campaign.errors import Forbidden, Refusal
from campaign.models import Audience, Entry, Member
from skills.models import Character, Kind, SkillLevel
from skills.reading.parties import rules_of
from skills.rules.basics import Rank, find_ability, listed
from skills.rules.drafts import Draft, newcomers, read_scores
from skills.rules.facts import Source
from skills.rules.sheets import Sheet
from skills.services import gold, ranks
from skills.services.changes import Change, changing

PLAYERS_MAY_CHANGE = {"gold", "notes"}


def enter(*, member: Member, draft: Draft) -> str:
    """Returns the new character's id. A player's is their own, and starts at level 1."""
    draft = draft.tidied(rules_of(member.campaign))
    if not member.is_referee and (draft.level != 1 or draft.hidden or draft.player not in ("", member.uid)):
        raise Forbidden("A player’s new character is their own, in plain sight, at level 1. Ask the referee for more.")
    with changing(member) as change:
        return _add(change, [draft])[0].uid


def enter_party(*, member: Member, drafts: Sequence[Draft]) -> tuple[list[str], list[str]]:
    """All or nothing. Returns the new ids, and the names skipped because the party has them already."""
    member.must_referee("import a party")
    rules = rules_of(member.campaign)
    drafts = [draft.tidied(rules) for draft in drafts]
    with changing(member) as change:
        new, skipped = newcomers(drafts, (each.name for each in change.party.characters.values()))
        return [character.uid for character in _add(change, new)], skipped


def _add(change: Change, drafts: Sequence[Draft]) -> list[Character]:
    member = change.member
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
            player=access.seat(member, draft.player, "player")
            if draft.player
            else None
            if member.is_referee
            else member,
        )
        for draft in drafts
    )
    entries = Entry.objects.bulk_create(
        change.pen.draft(Kind.CHARACTER, f"{each.name} enters the campaign.", subject=each.uid) for each in characters
    )
    SkillLevel.objects.bulk_create(
        level
        for draft, character, entry in zip(drafts, characters, entries, strict=True)
        for level in _opening_ranks(change, draft, character, entry)
    )
    return characters


def _opening_ranks(change: Change, draft: Draft, character: Character, entry: Entry) -> list[SkillLevel]:
    """Where skills are picked, those given here spend picks while any remain."""
    picks, levels = change.rules.picks(draft.level) or 0, dict[str, SkillLevel]()
    for name, rank_name in draft.skills.items():
        if (rank := change.rules.read_rank(rank_name)) == Rank.UNSKILLED:
            continue
        if not change.member.is_referee:
            if not picks:
                raise Forbidden("Ranks are the referee’s to give. Enter the character, then ask for them.", "skills")
            ranks.must_be_pickable(change.roster, name, "skills")
        if (skill := change.skill(name, "skills")).id in levels:
            continue
        picked = picks > 0 and not skill.thievery
        picks -= picked
        levels[skill.id] = SkillLevel(
            campaign=change.campaign,
            entry=entry,
            character=character,
            skill_id=skill.pk,
            rank=rank,
            source=Source.PICK if picked else Source.OPENING,
        )
    return list(levels.values())


def edit(*, member: Member, character: str, changes: Mapping[str, Any]) -> str:
    """Changes only what is named, by the names of `Draft`'s fields. Returns any news of ranks."""
    with changing(member) as change:
        sheet = change.own(character, "keep gold and notes")
        if set(changes) - PLAYERS_MAY_CHANGE:
            member.must_referee("change more of a sheet than its gold and notes")
        wanted = _columns(change, sheet, changes)
        columns = {name: value for name, value in wanted.items() if value != getattr(sheet.character, name)}
        if columns:
            Character.objects.filter(pk=sheet.character.pk).update(**columns)
            _record(change, sheet, columns)
        if "gold" in changes:
            gold.set_purse(change, sheet, changes["gold"])
        for skill, rank in changes.get("skills", {}).items():
            ranks.grant(change, sheet, skill, rank)
    return " ".join(change.news)


def hand_over(*, member: Member, seat: str, characters: Collection[str]) -> None:
    """Of those in play, the seat plays these and no others."""
    member.must_referee("hand a character to a player")
    with changing(member) as change:
        player = access.seat(member, seat).pk
        for sheet in change.roster.playing:
            if (sheet.id in characters) != (sheet.character.player == player):
                columns = {"player": player if sheet.id in characters else None}
                Character.objects.filter(pk=sheet.character.pk).update(**columns)
                _record(change, sheet, columns)


def _columns(change: Change, sheet: Sheet, changes: Mapping[str, Any]) -> dict[str, Any]:
    plain = {name: changes[name] for name in set(changes) - {"gold", "player", "scores"}}
    draft = Draft(**{"name": sheet.name, **plain}).tidied(change.rules)
    columns = {name: getattr(draft, name) for name in plain if name != "skills"}
    if "scores" in changes:
        named = {find_ability(name) for name in changes["scores"]}
        kept = {name: score for name, score in sheet.character.scores.items() if name not in named}
        columns["scores"] = kept | read_scores(changes["scores"])
    if "player" in changes:
        columns["player"] = access.seat(change.member, changes["player"], "player").pk if changes["player"] else None
    return columns


def _record(change: Change, sheet: Sheet, columns: Mapping[str, Any]) -> None:
    name, was = columns.get("name", sheet.name), sheet.character

    def say(words: str, audience: Audience = Audience.TABLE) -> None:
        change.about(sheet, Kind.CHARACTER, words, audience=audience)

    if "name" in columns and was.hidden:
        _bury_name(change, sheet, name)
    if "name" in columns:
        say(f"{was.name} is now called {name}.", Audience.REFEREES if was.hidden else Audience.TABLE)
    if "level" in columns:
        say(f"{name} {'reaches' if columns['level'] > was.level else 'drops to'} level {columns['level']}.")
    labels = {"character_class": "class", "background": "background", "scores": "abilities"}
    if edited := [label for column, label in labels.items() if column in columns]:
        say(f"{name}’s {listed(edited)} changed.")
    if "player" in columns:
        player = Member.objects.filter(pk=columns["player"]).first()
        say(f"{name} is now played by {player or 'the referee'}.")
    if "hidden" in columns:
        say(*((f"{name} is hidden.", Audience.REFEREES) if columns["hidden"] else (f"{name} is revealed.",)))
    if "notes" in columns:
        say(f"{name}’s notes changed.", Audience.OWN)


def _bury_name(change: Change, sheet: Sheet, name: str) -> None:
    """A hidden character's old name must not come out when the character does."""
    entries = Entry.objects.filter(campaign=change.campaign)
    entries.filter(subject=sheet.id).exclude(audience=Audience.REVEALED).update(audience=Audience.REFEREES)
    for entry in entries.filter(kind__in=(Kind.TRAINING, Kind.GOLD, Kind.REQUEST)):
        for part in (part for part in entry.says if isinstance(part, dict) and part.get("character") == sheet.id):
            part["text"] = part["text"].replace(sheet.name, name, 1)
            entry.save(update_fields=["says"])
