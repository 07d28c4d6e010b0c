"""Changing what is undated on a sheet."""

from collections.abc import Collection, Mapping
from typing import Any

from campaign import access
from campaign.models import Audience, Entry, Member
from campaign.wording import and_list
from skills.models import Character, Kind
from skills.rules import CharacterDraft, Sheet, find_ability, read_scores
from skills.services.characters import gold, ranks
from skills.services.writing.changes import Change, changing_campaign

PLAYERS_MAY_CHANGE = {"gold", "notes"}


def edit_character(*, member: Member, character: str, changes: Mapping[str, Any]) -> str:
    """Changes only what is named, by the names of `Draft`'s fields. Returns any news of ranks."""
    with changing_campaign(member) as change:
        sheet = change.own_sheet(character, "keep gold and notes")
        if set(changes) - PLAYERS_MAY_CHANGE:
            member.require_referee("change more of a sheet than its gold and notes")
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
    member.require_referee("hand a character to a player")
    with changing_campaign(member) as change:
        player = access.seat(member, seat).pk
        for sheet in change.roster.playing:
            if (sheet.id in characters) != (sheet.character.player == player):
                columns = {"player": player if sheet.id in characters else None}
                Character.objects.filter(pk=sheet.character.pk).update(**columns)
                _record(change, sheet, columns)


def _columns(change: Change, sheet: Sheet, changes: Mapping[str, Any]) -> dict[str, Any]:
    plain = {name: changes[name] for name in set(changes) - {"gold", "player", "scores"}}
    draft = CharacterDraft(**{"name": sheet.name, **plain}).tidied(change.rules)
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
        change.write_about(sheet, Kind.CHARACTER, words, audience=audience)

    if "name" in columns and was.hidden:
        _bury_name(change, sheet, name)
    if "name" in columns:
        say(f"{was.name} is now called {name}.", Audience.REFEREES if was.hidden else Audience.TABLE)
    if "level" in columns:
        say(f"{name} {'reaches' if columns['level'] > was.level else 'drops to'} level {columns['level']}.")
    labels = {"character_class": "class", "background": "background", "scores": "abilities"}
    if edited := [label for column, label in labels.items() if column in columns]:
        say(f"{name}’s {and_list(edited)} changed.")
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
