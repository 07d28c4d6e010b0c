"""Changing what is undated on a sheet."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any

from campaign import access, limits
from campaign.errors import Refusal
from campaign.models import Audience, Entry, Member
from campaign.wording import and_list, counted, name_key
from skills import rules
from skills.models import Character, Kind, LevelGrant
from skills.rules import (
    CharacterDraft,
    LevelGain,
    Roster,
    Sheet,
    count_by_class,
    find_ability,
    levels_by_class,
    levels_kept,
    read_scores,
)
from skills.selectors.loading import load_party
from skills.services.characters import experience, gold, ranks, sheet_chances
from skills.services.writing.changes import Change, changing_campaign

PLAYERS_MAY_CHANGE = {"gold", "notes"}
LEVEL_COLUMNS = {"character_class", "level", "levels"}


def edit_character(*, member: Member, character: str, changes: Mapping[str, Any]) -> str:
    """Changes only what is named, by the names of `CharacterDraft`'s fields. Returns any news of ranks."""
    with changing_campaign(member) as change:
        sheet = change.own_sheet(character, "keep gold and notes")
        if set(changes) - PLAYERS_MAY_CHANGE:
            member.require_referee("change more of a sheet than its gold and notes")
        changes = _with_calling_read(change, sheet, changes)
        wanted = _wanted_columns(change, sheet, changes)
        columns = {name: value for name, value in wanted.items() if value != getattr(sheet.character, name)}
        if "next_level_xp" in changes:
            columns |= _next_level_columns(sheet, columns, changes["next_level_xp"])
        if columns:
            _save_and_log(change, sheet, columns)
        if "gold" in changes:
            gold.set_purse(change, sheet, changes["gold"])
        if "xp" in changes:
            experience.set_total(change, sheet, changes["xp"])
        for skill, rank in changes.get("skills", {}).items():
            ranks.grant(change, sheet, skill, rank)
        chances = CharacterDraft(sheet.name, chances=changes.get("chances", {})).tidied(change.rules).chances
        for skill, chance in chances.items():
            sheet_chances.write_chance(change, sheet, skill, chance)
        if changes.get("points_left") is not None:
            _set_points_left(change, character, changes["points_left"])
    return " ".join(change.news)


def _with_calling_read(change: Change, sheet: Sheet, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Any class or race among the changes goes by the rules' own name for it."""
    names = change.party.calling_names
    typed_class = limits.clean_line(changes.get("character_class", ""), "class")
    typed_race = limits.clean_line(changes.get("race", sheet.character.race), "race")
    character_class, race = names.read(typed_class, typed_race)
    read = dict(changes)
    if "character_class" in changes:
        read["character_class"] = character_class
    if "race" in changes or (race and not typed_race):
        read["race"] = race
    if "levels" in changes and "character_class" in changes:
        read["levels"] = names.levels_under_own_names(changes["levels"])
    return read


def _next_level_columns(sheet: Sheet, columns: Mapping[str, Any], typed: int | None) -> dict[str, Any]:
    """The figure is for the level after the one that the rest of the edit leaves them at."""
    was = sheet.character
    levels = _with_levels(was, columns).levels_in_all
    is_as_it_was = (typed, levels) == (sheet.next_level_xp, was.levels_in_all)
    if is_as_it_was or (typed is None and was.next_level_xp is None):
        return {}
    return {"next_level_xp": typed, "next_level_from": levels}


def _with_levels(character: rules.Character, columns: Mapping[str, Any]) -> rules.Character:
    return replace(character, **{each: columns[each] for each in columns.keys() & LEVEL_COLUMNS})


def _set_points_left(change: Change, character: str, points: int) -> None:
    """The number holds for the sheet as the rest of the edit has left it, so the party is read again."""
    sheet = Roster(load_party(change.campaign), change.today).sheet(character)
    if sheet.points_left is None:
        raise Refusal(f"Skills are not picked under {change.rules.title}, so there are no points.", "points_left")
    added = points - (sheet.points_left - sheet.points_overspent)
    if added:
        Character.objects.filter(pk=sheet.character.pk).update(extra_points=sheet.character.extra_points + added)
        change.write_about(sheet, Kind.CHARACTER, f"{sheet.name} now has {counted(points, 'point')} to spend.")


def hand_over(*, member: Member, seat: str, characters: Collection[str]) -> None:
    """Gives the seat these characters, and takes from it any other who is in play."""
    member.require_referee("hand a character to a player")
    with changing_campaign(member) as change:
        player = access.seat(member, seat).pk
        for sheet in change.roster.playing:
            is_theirs = sheet.character.player == player
            if sheet.id in characters and not is_theirs:
                _save_and_log(change, sheet, {"player": player})
            elif sheet.id not in characters and is_theirs:
                _save_and_log(change, sheet, {"player": None})


def _wanted_columns(change: Change, sheet: Sheet, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The value that each changed column should have. Gold, ranks and chances have rows of their own."""
    plain = {name: changes[name] for name in set(changes) - {"gold", "player", "scores", "chances", "levels"}}
    draft = CharacterDraft(**{"name": sheet.name, **plain}).tidied(change.rules)
    columns = {
        name: getattr(draft, name) for name in plain if name not in ("skills", "points_left", "xp", "next_level_xp")
    }
    if changes.keys() & LEVEL_COLUMNS:
        was = sheet.character
        classes = columns.get("character_class", was.character_class)
        level = columns.get("level", was.level)
        given = changes["levels"] if "levels" in changes else levels_kept(was.levels, classes, level)
        columns["level"], columns["levels"] = levels_by_class(classes, level, given)
    if "group" in changes:
        columns["group"] = change.roster.group_names(apart_from=sheet.id).settle(draft.group)
    if "scores" in changes:
        named = {find_ability(name) for name in changes["scores"]}
        kept = {name: score for name, score in sheet.character.scores.items() if name not in named}
        columns["scores"] = kept | read_scores(changes["scores"])
    if "player" in changes:
        columns["player"] = access.seat(change.member, changes["player"], "player").pk if changes["player"] else None
    return columns


def _save_and_log(change: Change, sheet: Sheet, columns: Mapping[str, Any]) -> None:
    name = columns.get("name", sheet.name)
    was = sheet.character
    now = _with_levels(was, columns)
    gains = change.party.level_gains(sheet.id, change.today)
    taken_back = _grants_taken_back(change, gains, was, now)
    stored = dict(columns)
    if columns.keys() & LEVEL_COLUMNS:
        # These are today's levels, so they take in every level that has been gained so far.
        counted_so_far = count_by_class(gain for gain in gains if gain not in taken_back)
        stored |= {"level": now.level, "levels": now.levels, "gains_counted": counted_so_far}
    Character.objects.filter(pk=was.pk).update(**stored)

    def say(words: str, audience: Audience = Audience.TABLE) -> None:
        change.write_about(sheet, Kind.CHARACTER, words, audience=audience)

    if "name" in columns and was.hidden:
        _conceal_old_name(change, sheet, name)
    if "name" in columns:
        say(f"{was.name} is now called {name}.", Audience.REFEREES if was.hidden else Audience.TABLE)
    if "level" in columns or "levels" in columns:
        total_before, total_now = (sum(map(each.level_in, now.class_keys or [""])) for each in (was, now))
        verb = "reaches" if total_now >= total_before else "drops to"
        entry = change.write_about(sheet, Kind.LEVEL, f"{name} {verb} level {now.level_text}.")
        grants = LevelGrant.objects.filter(campaign=change.campaign, uid__in=[gain.id for gain in taken_back])
        change.void([grant.entry for grant in grants], by=entry)
    labels = {"character_class": "class", "race": "race", "background": "background", "scores": "abilities"}
    labels |= {"xp_bonus": "experience bonus", "next_level_xp": "next level’s experience"}
    edited = [label for column, label in labels.items() if column in columns]
    if edited:
        say(f"{name}’s {and_list(edited)} changed.")
    if columns.get("group"):
        say(f"{name} joins the group {columns['group']}.")
    elif "group" in columns:
        say(f"{name} leaves the group {was.group}.")
    if "player" in columns:
        player = Member.objects.filter(pk=columns["player"]).first()
        say(f"{name} is now played by {player or 'the referee'}.")
    if columns.get("hidden"):
        say(f"{name} is hidden.", Audience.REFEREES)
    elif "hidden" in columns:
        say(f"{name} is revealed.")
    if "notes" in columns:
        say(f"{name}’s notes changed.", Audience.OWN)


def _grants_taken_back(
    change: Change, gains: list[LevelGain], was: rules.Character, now: rules.Character
) -> list[LevelGain]:
    """Lowering a level by hand voids the latest grants in that class, or an undo would take them off a second time."""
    taken_back: list[LevelGain] = []
    for calling in was.classes or [""]:
        drop = was.level_in(calling) - now.level_in(calling)
        is_kept = not calling or name_key(calling) in now.class_keys
        latest_first = [gain for gain in reversed(gains) if name_key(gain.calling) == name_key(calling)]
        if drop > 0 and is_kept:
            taken_back += takewhile(lambda gain: gain in change.party.level_grants, latest_first[:drop])
    return taken_back


def _conceal_old_name(change: Change, sheet: Sheet, name: str) -> None:
    """A hidden character's old name must not come out when the character does."""
    entries = Entry.objects.filter(campaign=change.campaign)
    entries.filter(subject=sheet.id).exclude(audience=Audience.REVEALED).update(audience=Audience.REFEREES)
    for entry in entries.filter(kind__in=(Kind.TRAINING, Kind.GOLD, Kind.REQUEST)):
        for part in entry.says:
            if isinstance(part, dict) and part.get("character") == sheet.id:
                part["text"] = part["text"].replace(sheet.name, name, 1)
                entry.save(update_fields=["says"])
