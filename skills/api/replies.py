"""What replies hold. Each is built from what `skills.selectors` lets the caller see."""

from typing_extensions import TypedDict

from campaign.calendars import almanac
from campaign.models import Member
from skills.rules import CourseLine, Sheet
from skills.selectors import prompts
from skills.selectors.campaign_rules import named_settings
from skills.selectors.lines import Line
from skills.selectors.loading import rules_of
from skills.selectors.parties import plays, roster_of, with_notes
from skills.selectors.secrecy.rolls import RollResult

# A campaign's `rules` is the preset that it began from, or this if its rules file names none.
HOUSE_RULES = "custom"


class Date(TypedDict):
    year: int | None
    month: str | None
    day: int | None
    weekday: str | None
    text: str


class Campaign(TypedDict):
    id: str
    name: str
    rules: str
    settings: dict[str, int]
    day: int
    date: Date
    role: str


class Noted(Campaign):
    notes: list[str]


class Work(TypedDict):
    """`state` is booked, running, finished, abandoned or cancelled.

    The first and last days are forecasts, and null where none can be made. Only a booking can lack a first day.
    """

    id: str
    character: str
    days_done: int
    days_needed: int
    paused: bool
    state: str
    start_day: int | None
    end_day: int | None
    price: int


class Course(Work):
    skill: str
    rank: str
    teacher: str | None


class Project(Work):
    name: str
    gives_level: bool


class Lesson(TypedDict):
    id: str
    skill: str
    teacher: str | None


Character = TypedDict(
    "Character",
    {
        "id": str,
        "name": str,
        "class": str,
        "race": str,
        "group": str,
        "level": int,
        "levels": dict[str, int],
        "background": str,
        "abilities": dict[str, int | None],
        "gold": int | None,
        "xp": int | None,
        "xp_bonus": int,
        "next_level_xp": int | None,
        "can_level": bool,
        "skills": dict[str, str],
        "chances": dict[str, str],
        "usual_chances": dict[str, str],
        "course": Course | None,
        "project": Project | None,
        "picks_left": int | None,
        "lessons_owed": list[Lesson],
        "status": str,
        "hidden": bool,
        "player": str | None,
        "yours": bool,
        "notes": str | None,
    },
)


class Entry(TypedDict):
    """A line of the log. The fields from `skill` on are those of a roll, and are empty for other kinds.

    The referee's own roll has a `name` and no outcome, with `happens` for a chance and `result` for a list.
    A character's roll has the `name` of the saved check that made it, or else their own.
    A place's roll has what it yields as its `result`. `turn` is how many turns of the day had passed, if any had.
    A note on the calendar has its `note`, its `visibility`, and the `note_day` that it is on.
    """

    id: str
    kind: str
    group: str
    day: int
    date: str
    by: str
    character: str | None
    text: str
    void: bool
    skill: str | None
    outcome: str | None
    faces: list[int]
    opponent_faces: list[int]
    total: int | None
    note: str
    visibility: str | None
    marks: list[str]
    corrections: list[str]
    name: str | None
    happens: bool | None
    note_day: int | None
    result: str | None
    turn: int | None


class Call(TypedDict):
    id: str
    group: str
    character: str
    skill: str
    dice: str
    reading: str
    odds: str
    note: str
    blind: bool


def date(date: almanac.Date) -> Date:
    return Date(year=date.year, month=date.month, day=date.day, weekday=date.weekday, text=date.text)


def campaign(member: Member) -> Campaign:
    found = member.campaign
    return Campaign(
        id=found.uid,
        name=found.name,
        rules=rules_of(found).preset or HOUSE_RULES,
        settings=named_settings(found),
        day=found.day,
        date=date(found.today),
        role=member.role,
    )


def course(line: CourseLine) -> Course:
    teacher = line.teacher.name if line.teacher else None
    return {**_work(line), "skill": line.title, "rank": line.rank_name, "teacher": teacher}


def project(line: CourseLine) -> Project:
    return {**_work(line), "name": line.title, "gives_level": line.gives_level}


def _work(line: CourseLine) -> Work:
    return Work(
        id=line.id,
        character=line.character,
        days_done=line.days_done,
        days_needed=line.days_needed,
        paused=bool(line.pause),
        state=line.state,
        start_day=line.start,
        end_day=line.end,
        price=line.price,
    )


def character(member: Member, sheet: Sheet) -> Character:
    roster = roster_of(member)
    who = with_notes(member, sheet).character
    return {
        "id": who.id,
        "name": who.name,
        "class": who.character_class,
        "race": who.race,
        "group": who.group,
        "level": who.level,
        "levels": dict(who.levels),
        "background": who.background,
        "abilities": {score.ability: score.value for score in sheet.scores},
        "gold": sheet.gold,
        "xp": sheet.xp,
        "xp_bonus": who.xp_bonus,
        "next_level_xp": sheet.next_level_xp,
        "can_level": sheet.can_level,
        "skills": {line.skill.name: line.rank_name for line in sheet.skills.values()},
        "chances": {roster.skills[id].name: text for id, text in who.chances.items()},
        "usual_chances": {line.skill.name: line.text for line in sheet.chances.values()},
        "course": course(sheet.course) if sheet.course else None,
        "project": project(sheet.project) if sheet.project else None,
        "picks_left": sheet.points_left,
        "lessons_owed": [
            Lesson(
                id=owed.id, skill=roster.skills[owed.skill].name, teacher=owed.teacher.name if owed.teacher else None
            )
            for owed in roster.lessons_owed(who.id)
        ],
        "status": sheet.status,
        "hidden": who.hidden,
        "player": who.player_name or None,
        "yours": plays(member, sheet),
        "notes": who.notes if plays(member, sheet) else None,
    }


def _result_in_words(roll: RollResult) -> str | None:
    from_a_list = roll.verdict if roll.happens is None else ""
    return from_a_list or roll.yields or None


def entry(member: Member, line: Line) -> Entry:
    roll = line.result
    reply = Entry(
        id=line.id,
        kind=line.kind,
        group=line.batch,
        day=line.day,
        date=member.campaign.almanac.date(line.day).text,
        by=line.by,
        character=line.character or None,
        text=line.text,
        void=line.void,
        skill=roll.skill if roll and roll.skill else None,
        outcome=roll.outcome if roll else None,
        faces=list(roll.faces) if roll else [],
        opponent_faces=list(roll.their_faces) if roll else [],
        total=roll.total if roll else None,
        note=roll.note if roll else "",
        visibility=roll.visibility if roll else None,
        marks=list(roll.marks) if roll else [],
        corrections=list(roll.corrections) if roll else [],
        name=roll.saved_as or roll.name if roll else None,
        happens=roll.happens if roll else None,
        result=_result_in_words(roll) if roll else None,
        turn=roll.turn or None if roll else None,
        note_day=None,
    )
    if line.note:
        reply["note"] = line.note.text
        reply["note_day"] = line.note.day
        reply["visibility"] = "secret" if line.note.secret else "public"
    return reply


def call(asked: prompts.CallPrompt) -> Call:
    return Call(
        id=asked.id,
        group=asked.batch,
        character=asked.character,
        skill=asked.skill,
        dice=asked.dice,
        reading=asked.reading,
        odds=asked.odds,
        note=asked.note,
        blind=asked.blind,
    )
