"""The party as the table lists it: by group, with who is present."""

from collections import Counter
from dataclasses import dataclass, replace

from campaign.calendars.almanac import Almanac
from campaign.wording import and_list, name_key
from skills.rules import NEVER, Interruption, Roster, Sheet

# Anyone with another status is busy elsewhere. A paused course leaves its pupil free to adventure.
PRESENT = ("free", "paused")
LONGEST_UNFOLDED = 12


@dataclass(frozen=True)
class PartyRow:
    """`doing` says what keeps the character busy, and `booked` what comes next, if anything does."""

    id: str
    name: str
    calling: str
    doing: str
    marks: tuple[str, ...]
    is_present: bool
    booked: str
    # If they can gain a level: the levels that they have now, and whether there is a class to choose.
    level_from: int | None = None
    has_several_classes: bool = False


@dataclass(frozen=True)
class PartyGroup:
    """Those who are in no group make one with no name."""

    name: str
    rows: tuple[PartyRow, ...]

    @property
    def present(self) -> int:
        return sum(row.is_present for row in self.rows)


@dataclass(frozen=True)
class PartyList:
    """`left_out` says whom choosing everyone passes over, such as `2 training and 1 away`."""

    groups: tuple[PartyGroup, ...]
    present: int
    left_out: str

    @property
    def is_long(self) -> bool:
        """Then its groups can be folded away."""
        return sum(len(group.rows) for group in self.groups) > LONGEST_UNFOLDED


def is_present(sheet: Sheet) -> bool:
    """A hidden character is never taken along with the rest, since that would make the roll a secret."""
    return sheet.status in PRESENT and not sheet.character.hidden


def present_in(roster: Roster, groups: list[str] | None = None) -> list[str]:
    """The ids of those present, in these groups or else in the whole party."""
    keys = None if groups is None else set(map(name_key, groups))
    present = filter(is_present, roster.playing)
    return [sheet.id for sheet in present if keys is None or name_key(sheet.character.group) in keys]


def in_groups(roster: Roster) -> list[list[Sheet]]:
    """Those in play, group by group. Those who are in no group come last."""
    by_group: dict[str, list[Sheet]] = {}
    for sheet in roster.playing:
        by_group.setdefault(name_key(sheet.character.group), []).append(sheet)
    return sorted(by_group.values(), key=lambda sheets: not sheets[0].character.group)


def party_list(roster: Roster, almanac: Almanac) -> PartyList:
    groups = tuple(
        PartyGroup(sheets[0].character.group, tuple(_row(roster, sheet, almanac) for sheet in sheets))
        for sheets in in_groups(roster)
    )
    absent = Counter(_why_absent(sheet) for sheet in roster.playing if not is_present(sheet))
    left_out = and_list([f"{number} {reason}" for reason, number in absent.most_common()])
    return PartyList(groups, len(roster.playing) - absent.total(), left_out)


def _why_absent(sheet: Sheet) -> str:
    return "hidden" if sheet.character.hidden else sheet.status


def _row(roster: Roster, sheet: Sheet, almanac: Almanac) -> PartyRow:
    marks = {
        "hidden": sheet.character.hidden,
        "points to spend": bool(sheet.points_left),
        "overspent": bool(sheet.points_overspent),
        **{f"unknown {each.noun}": True for each in roster.unknown_names(sheet.id)},
    }
    shown_marks = tuple(mark for mark, applies in marks.items() if applies)
    doing = _doing(sheet, almanac)
    booked = _booked(sheet, almanac, roster.day)
    row = PartyRow(sheet.id, sheet.name, sheet.calling, doing, shown_marks, is_present(sheet), booked)
    if not sheet.awaits_a_level:
        return row
    return replace(row, level_from=sheet.levels_counted_on, has_several_classes=sheet.character.has_several_classes)


def _booked(sheet: Sheet, almanac: Almanac, today: int) -> str:
    """The soonest booking. The list is narrow, so its day is given only for someone who is free until then."""
    ahead = [(line.start or NEVER, line.title) for line in sheet.bookings]
    ahead += [(period.start, "away") for period in sheet.booked_absences]
    if not ahead:
        return ""
    start, what = min(ahead, key=lambda booking: booking[0])
    if start == NEVER or sheet.status != "free":
        return f"Booked: {what}"
    date = almanac.date(start)
    is_this_year = date.year is not None and date.year == almanac.date(today).year
    return f"Booked: {what} from {date.name if is_this_year else date.text}"


def _doing(sheet: Sheet, almanac: Almanac) -> str:
    def until(day: int | None) -> str:
        return "" if day is None else f" until {almanac.date(day).text}"

    if sheet.absence:
        return f"Away{until(sheet.absence.end)}"
    if sheet.course and not sheet.course.pause:
        return f"Training in {sheet.course.title}{until(sheet.course.end)}"
    if sheet.project and not sheet.project.pause:
        return f"{sheet.project.title}{until(sheet.project.end)}"
    if sheet.pupils:
        return f"Teaching {sheet.teaching}"
    if sheet.project:
        return f"{sheet.project.title}, paused"
    return f"Course in {sheet.course.title} paused" if sheet.course else ""


def absence_in_words(absence: Interruption, today: int, almanac: Almanac) -> str:
    """Such as `away from 9 Thaw until 20 Thaw`. One that has begun needs no first day."""
    since = f" from {almanac.date(absence.start).text}" if absence.start > today else ""
    until = "" if absence.end is None else f" until {almanac.date(absence.end).text}"
    return f"away{since}{until}"
