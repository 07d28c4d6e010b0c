"""Reads a campaign file, and makes sure that it holds together before anything is written."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from campaign import files, ids, limits
from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import CALENDAR_JSON
from campaign.codec import Codec
from campaign.errors import Refusal
from campaign.wording import name_key
from skills.models import FACT_MODELS, Kind
from skills.models.entry_data import EntryData, StoredClock, StoredMove, StoredNote, StoredPurse, StoredReversal
from skills.models.event_columns import DETAILS, JOURNEYS
from skills.models.stored import REQUEST_JSON
from skills.rules import (
    MOST_RESULTS,
    REFEREE_VISIBILITIES,
    Dice,
    Enrolment,
    EventKind,
    Faces,
    Roll,
    Side,
)
from skills.transfer.campaign_file import schema, splitting
from skills.transfer.campaign_file.rules_validation import check_rolls_and_places, check_rules
from skills.transfer.campaign_file.schema import MOST_EPOCH, CampaignFile
from skills.transfer.campaign_file.tables import TABLES
from skills.upgrades.campaign_file import upgrade

DAMAGED = "This campaign file is damaged"
ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class JournalOutline:
    """What the other lists are checked against, gathered in one pass over the journal."""

    def __init__(self, journal: Iterable[schema.Entry]) -> None:
        self.void: set[str] = set()
        self.rules_changes: set[str] = set()
        # The kind and the subject of each call and request, by its id.
        self.pending: dict[str, tuple[Kind, str]] = {}
        for entry in journal:
            if entry.voided_by:
                self.void.add(entry.id)
            if entry.kind == Kind.RULES:
                self.rules_changes.add(entry.id)
            elif entry.kind in (Kind.CALL, Kind.REQUEST):
                self.pending[entry.id] = (entry.kind, entry.subject)


def read_campaign_file(content: bytes) -> CampaignFile:
    """Checks all but what each journal entry says, which is left for `checked_entries`."""
    utf8 = files.text_of(content).encode()
    data = splitting.split(utf8)
    if data.get("format") != schema.FORMAT:
        raise Refusal("That file is not a campaign exported from Journeyman.", "file")
    version = data.get("version")
    if isinstance(version, int) and version > schema.VERSION:
        raise Refusal(
            f"That file is version {version}, from a newer Journeyman. This one reads up to {schema.VERSION}.", "file"
        )
    with files.faults_in(DAMAGED):
        upgrade(data, new_list=splitting.JsonRows)
        _need(data.get("version") == schema.VERSION, "It has no known version.")
        _need(b"\\u0000" not in utf8 or not ESCAPED_NUL.search(utf8), "It holds a null character.")
        file = CampaignFile.model_validate(data)
        # This refuses a calendar that cannot be counted in.
        Almanac(file.campaign.calendar, file.campaign.epoch)
        _check_references(file)
        outline = JournalOutline(file.journal)
        _check_facts(file, outline)
        _check_pending(file, outline)
        check_rules(file, outline.rules_changes)
    check_rolls_and_places(file, DAMAGED)
    return file


def checked_entries(file: CampaignFile) -> Iterator[schema.Entry]:
    """The journal, with each entry's data as this version would have stored it."""
    characters = {character.id for character in file.characters}
    for entry in file.journal:
        with files.faults_in(f"{DAMAGED} in journal entry {entry.id}"):
            _check_entry(entry, characters)
        yield entry


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _check_references(file: CampaignFile) -> None:
    """This is the first pass over the rows, so it is also where one of the wrong shape is refused."""
    list_of: dict[str, str] = {}
    # A row nearly always refers to one that came before it, so only the other references need to be remembered.
    unmet: list[tuple[str, str, str]] = []
    for table in TABLES:
        references = table.references
        for row in getattr(file, table.name):
            _need(row.id not in list_of, "Two of its rows have the same id.")
            list_of[row.id] = table.name
            for name in references:
                referred_to = getattr(row, name)
                if referred_to and list_of.get(referred_to) != schema.REFERENCES[name]:
                    unmet.append((table.name, name, referred_to))
    for table_name, name, referred_to in unmet:
        is_there = list_of.get(referred_to) == schema.REFERENCES[name]
        _need(is_there, f"Its {table_name} refer to a {name} that it lacks: {referred_to}.")
    for origin in chain(file.backgrounds, file.classes):
        has_them = all(list_of.get(skill) == "skills" for skill in origin.skills)
        _need(has_them, f"{origin.name} covers a skill that it lacks.")
    _need(len({name_key(skill.name) for skill in file.skills}) == len(file.skills), "Two skills have the same name.")
    _need(len({each.player for each in file.characters} - {None}) < limits.SEATS, "It has too many players.")


def _check_facts(file: CampaignFile, journal: JournalOutline) -> None:
    for course in file.courses:
        _check_course(course)
    for event in file.events:
        _check_event(event)
    lists_of_facts = [getattr(file, table.name) for table in TABLES if table.model in FACT_MODELS]
    for fact in chain(*lists_of_facts):
        has_happened = (fact.day or 0) <= file.campaign.day
        _need(has_happened or fact.entry in journal.void, f"The fact {fact.id} is dated after today.")


def _check_course(course: schema.Course) -> None:
    if course.project:
        is_plain = [(stage.rank, stage.needs) for stage in course.stages] == [(0, None)]
        _need(is_plain and not (course.skill or course.teacher_name), f"The project {course.id} is also training.")
    else:
        _need(course.skill and all(stage.rank for stage in course.stages), "A course trains to no rank.")
        _need(not course.gives_level, f"The course {course.id} gives a level, as only a project can.")


def _check_event(event: schema.Event) -> None:
    """Refuses in words whatever the database's constraints would refuse."""
    this_event = f"The event {event.id}, of kind “{event.kind}”,"
    for detail in DETAILS:
        is_filled = any(getattr(event, column) != blank for column, blank in detail.blank.items())
        if is_filled:
            _need(event.kind in detail.allowed_for, f"{this_event} cannot have “{detail.name}”.")
        else:
            _need(event.kind not in detail.required_by, f"{this_event} needs “{detail.name}”.")
    if event.teacher_name and event.kind in JOURNEYS:
        _need(not event.character, f"{this_event} cannot have “teacher” as well as “character”.")
    else:
        _need(event.character, f"{this_event} befalls nobody.")
    begins = max(event.day, event.booked_for or 0)
    _need(event.until is None or event.until > begins, f"The absence {event.id} ends before it begins.")
    if event.kind == EventKind.LENGTHEN:
        limits.within(event.amount, "days added to a course", 1, limits.COURSE_DAYS)


def _check_pending(file: CampaignFile, journal: JournalOutline) -> None:
    characters = {"", *(character.id for character in file.characters)}
    unclaimed = dict(journal.pending)
    for kind, rows in ((Kind.CALL, file.called_checks), (Kind.REQUEST, file.training_requests)):
        for row in rows:
            entry_says = unclaimed.pop(row.entry, None)
            _need(entry_says == (kind, row.character), f"The {kind} {row.id} has no entry of its own.")
    for request in file.training_requests:
        _need(bool(request.skill) != bool(request.project), f"The request {request.id} needs a skill or a project.")
        Enrolment(request.character).with_terms(request.price_dice or None, request.days_dice or None)
    for call in file.called_checks:
        asked = REQUEST_JSON.read(call.request)
        _need(asked.entrants[0].character == call.character, f"The call {call.id} is for someone else.")
        limits.clean_name(asked.entrants[0].skill, "skill")
        limits.clean_line(asked.note, "note", limits.NOTE)
        _check_contestants([opponent.thrown.side for opponent in asked.opponents if opponent.thrown])
        for opponent in asked.opponents:
            _need(opponent.character in characters or not call.waiting, f"The call {call.id} is against nobody.")
            if opponent.thrown:
                opponent.thrown.side.contest_dice.accept(opponent.thrown.faces)


def _check_entry(entry: schema.Entry, characters: set[str]) -> None:
    """Also leaves its data as this version would have stored it."""
    about = {entry.subject, entry.other} - {""}
    for part in entry.says:
        if isinstance(part, dict):
            _check_days(dict[str, Any](part).get("day"))
    traits = entry.kind.traits
    if isinstance(traits.data, Codec):
        roll = traits.data.read(entry.data)
        _check_roll(roll, entry)
        about.update(roll.check.characters)
        entry.data = traits.data.write(roll)
    elif entry.data or traits.needs_data:
        if traits.data is None:
            raise Refusal("It holds data, and an entry of its kind has none.")
        stored = traits.data.model_validate(entry.data)
        _check_limits(stored)
        entry.data = stored.as_json()
    _need(about <= characters, "It is about a character that the file lacks.")


def _check_roll(roll: Roll, entry: schema.Entry) -> None:
    if entry.kind == Kind.REFEREE_ROLL and roll.by_a_place and not roll.referees_own:
        is_by_anyone = not (entry.subject or roll.check.characters or roll.check.opponent or roll.results)
        _need(is_by_anyone, "It is not the roll of a party that has no guide.")
    elif entry.kind == Kind.REFEREE_ROLL:
        _check_referee_roll(roll, entry)
    else:
        _need(entry.subject and roll.check.side.character == entry.subject, "It is a roll by nobody.")
        _need(not (roll.referees_own or roll.results), "It is both a character’s roll and the referee’s own.")
    opponent = roll.check.opponent
    _need(opponent or not roll.check.side.alone, "It has a side of a contest, and no opponent.")
    _check_contestants([roll.check.side, opponent] if opponent else [])
    _check_faces(roll.check.dice, roll.faces)
    _check_faces(opponent.contest_dice if opponent else None, roll.their_faces)


def _check_contestants(sides: list[Side]) -> None:
    chances = [side.alone.chance for side in sides if side.alone]
    _need(len(chances) in (0, len(sides)), "Only some sides of a contest roll their own chances.")
    _need(all(each.number is not None and not each.automatic for each in chances), "A side of a contest has no number.")


def _check_referee_roll(roll: Roll, entry: schema.Entry) -> None:
    check = roll.check
    is_by_nobody = roll.referees_own and not entry.subject and entry.other == check.side.character
    is_plain = check.chance.dice and not (check.opponent or roll.outcome) and roll.visibility in REFEREE_VISIBILITIES
    _need(is_by_nobody and is_plain, "It is not a roll of the referee’s own.")
    totals = [result.total for result in roll.results]
    _need(totals == sorted(set(totals)) and len(totals) <= MOST_RESULTS, "Its list of results is out of order.")


def _check_faces(dice: Dice | None, faces: Faces) -> None:
    _need(dice.accept(faces) == faces if dice else not faces, "It has dice that were not rolled.")


def _check_limits(data: EntryData) -> None:
    """An undo writes these days and purses back to the campaign, so they must be within its limits."""
    match data:
        case StoredMove():
            _check_days(data.from_day, data.to_day)
        case StoredPurse():
            _check_purses(data.was)
        case StoredReversal():
            if data.calendar is not None:
                Almanac(CALENDAR_JSON.read(data.calendar), limits.within(data.epoch, "epoch", -MOST_EPOCH, MOST_EPOCH))
            _check_days(data.from_day)
            _check_purses(*data.purses.values(), *data.opening_xp.values())
        case StoredClock():
            _need(max(data.rested, data.passed) <= data.turn, "It tells of more turns than have passed.")
            for timer in data.timers:
                _need(re.fullmatch(ids.PATTERN, timer.id), "One of its timers has no id.")
                limits.clean_name(timer.name)
                data.clock.with_timer(timer)
        case StoredNote():
            _check_days(data.day)
            limits.clean_line(data.text, "note", limits.NOTE)


def _check_days(*days: int | None) -> None:
    for day in days:
        if day is not None:
            limits.within(day, "day", 0, limits.LAST_DAY)


def _check_purses(*purses: int | None) -> None:
    for purse in purses:
        if purse is not None:
            limits.within(purse, "opening figure", -schema.MOST_EXPERIENCE, schema.MOST_EXPERIENCE)
