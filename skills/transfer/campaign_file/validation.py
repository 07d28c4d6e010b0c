"""Reads a campaign file, and makes sure that it holds together before anything is written."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import Field

from campaign import files, limits
from campaign.calendars.almanac import Almanac
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.models import Kind
from skills.models.stored import StoredRoll, read_opposition
from skills.rules import EventKind, rule_set
from skills.transfer.campaign_file import schema, upgrading
from skills.transfer.campaign_file.schema import CampaignFile
from skills.transfer.campaign_file.tables import TABLES

DAMAGED = "This campaign file is damaged"
ESCAPED_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")
OF_A_COURSE = (EventKind.PAUSE, EventKind.RESUME, EventKind.ABANDON, EventKind.TEACHER, EventKind.LENGTHEN)


class Move(schema.Strict):
    start: schema.Day = Field(alias="from")
    to: schema.Day


class Purse(schema.Strict):
    was: schema.Gold | None


class Reversal(schema.Strict):
    start: schema.Day = Field(0, alias="from")
    purses: dict[schema.Id, schema.Gold | None] = {}
    revived: dict[schema.Id, schema.Id] = {}


class Closing(schema.Strict):
    closes: schema.MaybeId = ""


class Gained(schema.Strict):
    skill: schema.MaybeId = ""
    rank: int = 0
    thievery: int = 0


def read_campaign_file(content: bytes) -> CampaignFile:
    text = files.text_of(content)
    data = files.json_of(text)
    if not isinstance(data, dict) or data.get("format") != schema.FORMAT:
        raise Refusal("That file is not a campaign exported from Journeyman.", "file")
    if isinstance(version := data.get("version"), int) and version > schema.VERSION:
        raise Refusal(
            f"That file is version {version}, from a newer Journeyman. This one reads up to {schema.VERSION}.", "file"
        )
    with files.faults_in(DAMAGED):
        upgrading.upgrade(data)
        _need(data.get("version") == schema.VERSION, "It has no known version.")
        _need("\\u0000" not in text or not ESCAPED_NUL.search(text), "It holds a null character.")
        file = CampaignFile.model_validate(data)
        del text, data
        Almanac(file.campaign.calendar, file.campaign.epoch)
        _check_references(file)
        _check_facts(file)
        _check_pending(file)
    characters = {character.id for character in file.characters}
    for entry in file.journal:
        with files.faults_in(f"{DAMAGED} in journal entry {entry.id}"):
            _check_entry(entry, characters)
    return file


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _check_references(file: CampaignFile) -> None:
    ids = {table.name: {row.id for row in getattr(file, table.name)} for table in TABLES}
    rows = sum(len(getattr(file, table.name)) for table in TABLES)
    _need(len(set[str]().union(*ids.values())) == rows, "Two of its rows have the same id.")
    for table in TABLES:
        for name in table.references:
            missing = {getattr(row, name) for row in getattr(file, table.name)} - ids[schema.REFERENCES[name]] - {None}
            _need(not missing, f"Its {table.name} refer to a {name} that it lacks: {min(missing, default='')}.")
    for origin in (*file.backgrounds, *file.classes):
        _need(ids["skills"].issuperset(origin.skills), f"{origin.name} covers a skill that it lacks.")
    _need(len({name_key(skill.name) for skill in file.skills}) == len(file.skills), "Two skills have the same name.")
    _need(len({each.player for each in file.characters} - {None}) < limits.SEATS, "It has too many players.")


def _check_facts(file: CampaignFile) -> None:
    rules = rule_set(file.campaign.rules, file.campaign.settings)
    stages = [stage for course in file.courses for stage in course.stages]
    ranked: Iterable[Any] = (*file.teachers, *file.skill_levels, *file.training_requests, *stages)
    taught: list[schema.Taught] = [*file.courses, *file.events]
    ranks = [*(row.rank for row in ranked), *(row.teacher_rank for row in taught), *(each.needs for each in stages)]
    ranks += [request.teacher_rank for request in file.training_requests]
    _need(set(ranks) <= {*rules.ranks, None}, f"It has a rank that {rules.title} does not.")
    _need(all(stage.rank for stage in stages), "A course trains to no rank.")
    for event in file.events:
        _need(event.course or event.kind not in OF_A_COURSE, f"The {event.kind} {event.id} belongs to no course.")
        _need(event.skill or event.kind != EventKind.LESSON, f"The lesson {event.id} is in no skill.")
        _need(event.until is None or event.until > event.day, f"The absence {event.id} ends before it begins.")
        if event.kind == EventKind.LENGTHEN:
            limits.within(event.amount, "days added to a course", 1, limits.COURSE_DAYS)
    void = {entry.id for entry in file.journal if entry.voided_by}
    facts: Iterable[Any] = (*file.skill_levels, *taught)
    for fact in facts:
        _need(fact.entry in void or (fact.day or 0) <= file.campaign.day, f"The fact {fact.id} is dated after today.")


def _check_pending(file: CampaignFile) -> None:
    characters = {"", *(character.id for character in file.characters)}
    told = {entry.id: (entry.kind, entry.subject) for entry in file.journal if entry.kind in (Kind.CALL, Kind.REQUEST)}
    for kind, rows in ((Kind.CALL, file.called_checks), (Kind.REQUEST, file.training_requests)):
        for row in rows:
            _need(told.pop(row.entry, None) == (kind, row.character), f"The {kind} {row.id} has no entry of its own.")
    for call in file.called_checks:
        for opponent in read_opposition(call.opposition):
            _need(opponent.character in characters or not call.waiting, f"The call {call.id} is against nobody.")
            if opponent.thrown:
                opponent.thrown.side.dice.accept(opponent.thrown.faces)


def _check_entry(entry: schema.Entry, characters: set[str]) -> None:
    """Also leaves its data as this version would have stored it."""
    about = {entry.subject, entry.other} - {""}
    for part in entry.says:
        if isinstance(part, dict):
            limits.within(dict[str, Any](part).get("day", 0), "day", 0, limits.LAST_DAY)
    if entry.kind == Kind.ROLL:
        stored = StoredRoll.model_validate(entry.data)
        made = stored.read()
        _need(entry.subject and made.check.side.character == entry.subject, "It is a roll by nobody.")
        foe = made.check.opponent
        for dice, faces in ((made.check.dice, made.faces), (foe.dice if foe else None, made.their_faces)):
            _need(dice.accept(faces) if dice else not faces, "It has dice that were not rolled.")
        about.update(made.check.characters)
        entry.data = stored.as_json()
    elif entry.kind in (Kind.UNDO, Kind.VOID):
        entry.data = Reversal.model_validate(entry.data).model_dump(by_alias=True, exclude_unset=True)
    elif entry.kind == Kind.REQUEST:
        Closing.model_validate(entry.data)
    elif entry.kind == Kind.TIME:
        entry.data = Move.model_validate(entry.data).model_dump(by_alias=True)
    elif entry.kind == Kind.PURSE:
        entry.data = Purse.model_validate(entry.data).model_dump()
    else:
        Gained.model_validate(entry.data)
    _need(about <= characters, "It is about a character that the file lacks.")
