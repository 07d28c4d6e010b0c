"""CSV of the party, the rolls and the ledger, as one seat may see them."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from campaign.models import Entry, Member
from skills.models import Kind
from skills.models.kinds import ROLLS
from skills.rules import ABILITIES, Sheet, Source, example_skill_list, write_skill_list
from skills.selectors import ledgers
from skills.selectors.lines import line_of
from skills.selectors.parties import roster_of
from skills.selectors.secrecy.entries import visible_entries
from skills.transfer.rosters.cells import shielded

Row = Sequence[str | int | None]
ROSTER = ("Name", "Class", "Level", *map(str.upper, ABILITIES), "Background", "Gold", "Skills")
# Other programs read the party's columns by name or by place, so a new one goes at the end.
PARTY = (
    *(*ROSTER, "Hidden", "From class and background", "Status", "Player"),
    *("Race", "Group", "Own chances", "Chances as rolled", "Notes", "Points left", "XP", "XP bonus", "Next level XP"),
)
INNATE = (Source.CLASS, Source.BACKGROUND, Source.RACE, Source.RULES)
ROLLS_AT_A_TIME = 2_000


def written(rows: Iterable[Row]) -> bytes:
    """With the mark that tells Excel it is UTF-8. Text is quoted, so that no other separator can split it."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([shielded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def template(member: Member) -> Iterator[Row]:
    skills = example_skill_list(roster_of(member).rules)
    yield (*ROSTER, "Race", "Group", "Player", "Notes")
    yield ("Aldith", "Fighter", 4, 15, 9, 11, 13, 12, 10, "Drover", 250, skills, "Human", "Delvers", "", "")


def party(member: Member) -> Iterator[Row]:
    """Ranks and chances that come from the rules stand apart, since an import works them out again."""

    def ranks(sheet: Sheet, *, innate: bool) -> str:
        lines = (line for line in sheet.skills.values() if (line.standing.source in INNATE) == innate)
        return write_skill_list((line.skill.name, line.rank_name) for line in lines)

    roster = roster_of(member)
    yield PARTY
    for sheet in roster.sheets.values():
        who = sheet.character
        on_the_sheet = write_skill_list((roster.skills[id].name, text) for id, text in who.chances.items())
        as_rolled = write_skill_list((line.skill.name, line.text) for line in sheet.chances.values())
        level = who.level_text if who.levels else who.level
        yield (
            *(who.name, who.character_class, level, *(score.value for score in sheet.scores), who.background),
            *(sheet.gold, ranks(sheet, innate=False), "yes" if who.hidden else "", ranks(sheet, innate=True)),
            *(sheet.status, who.player_name, who.race, who.group, on_the_sheet, as_rolled, who.notes),
            *(sheet.points_left, sheet.xp, who.xp_bonus or None, None if sheet.xp is None else sheet.next_level_xp),
        )


def rolls(member: Member) -> Iterator[Row]:
    roster, almanac = roster_of(member), member.campaign.almanac
    yield (
        *("Day", "Date", "Character", "Skill", "Dice"),
        *("Total", "Outcome", "Arithmetic", "Note", "Marks", "Rolled by", "Saved check", "Turn"),
    )
    for entry in _roll_entries(member):
        line = line_of(entry, roster, almanac)
        if roll := line.result:
            marks = "; ".join((*(["void"] if line.void else []), *roll.marks, *roll.corrections))
            who_and_what = (roll.name, roll.skill) if roll.skill or line.kind == Kind.ROLL else ("", roll.name)
            yield (
                *(line.day, almanac.date(line.day).text, *who_and_what, " ".join(map(str, roll.faces))),
                *(roll.total, roll.outcome or roll.verdict, roll.working, roll.note, marks, line.by, roll.saved_as),
                roll.turn or None,
            )


def _roll_entries(member: Member) -> Iterator[Entry]:
    """Each batch is a query of its own, since on PostgreSQL `iterator()` would fetch the whole log into memory."""
    entries = visible_entries(member).filter(kind__in=ROLLS).order_by("pk")
    batch = list(entries[:ROLLS_AT_A_TIME])
    while batch:
        yield from batch
        batch = list(entries.filter(pk__gt=batch[-1].pk)[:ROLLS_AT_A_TIME])


def ledger(member: Member) -> Iterator[Row]:
    payments = ledgers.ledgers_of(member)
    roster, almanac = roster_of(member), member.campaign.almanac
    yield ("Day", "Date", "Character", "Amount", "Balance", "For training", "Reason", "For experience")
    for sheet in roster.sheets.values():
        for row in payments[sheet.id]:
            date = "" if row.day is None else almanac.date(row.day).text
            training, for_xp = ("yes" if is_so else "" for is_so in (row.training, row.for_xp))
            yield (row.day, date, sheet.name, row.amount, row.balance, training, row.reason, for_xp)


SPREADSHEETS = {"party": party, "rolls": rolls, "ledger": ledger, "template": template}
