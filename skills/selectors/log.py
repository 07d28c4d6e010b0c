"""Pages of the log, and their folding into cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q, QuerySet

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Entry, Member
from skills.models import Kind
from skills.models.kinds import ROLLS, Filter
from skills.selectors.lines import Line, line_of
from skills.selectors.parties import roster_of
from skills.selectors.searching import with_words
from skills.selectors.secrecy.entries import about_skill, find_entry, in_sight, visible_entries

PAGE = 30
# What a change to a sheet says of it, beside the change itself.
GROWTH = (Kind.LEVEL, Kind.GAIN, Kind.LAPSE, Kind.CHANCES)
# In the news of chances, the list of them comes after this.
CHANGES_FOLLOW = " change: "


@dataclass(frozen=True)
class Card:
    """One line, or the lines of a group check or a call, or of a new level, in the order they were written."""

    lines: tuple[Line, ...]

    @property
    def day(self) -> int:
        return self.lines[-1].day

    @property
    def note(self) -> str:
        return next((line.result.note for line in self.lines if line.result and line.result.note), "")

    @property
    def summary(self) -> str:
        """A new level and new chances are one line, which opens to the `details`. Any other card has no summary."""
        level = next((line.text for line in self.lines if line.kind == Kind.LEVEL), "")
        if level and len(self.lines) > 1:
            return level
        first = self.lines[0]
        return f"{first.text.rpartition(CHANGES_FOLLOW)[0]} change." if _lists_chances(first) else ""

    @property
    def details(self) -> list[str]:
        details = []
        for line in self.lines:
            if _lists_chances(line):
                details += line.text.rpartition(CHANGES_FOLLOW)[2].removesuffix(".").split(", ")
            elif line.kind != Kind.LEVEL:
                details.append(line.text)
        return details

    @property
    def is_check(self) -> bool:
        return self.lines[0].kind in (*ROLLS, Kind.CALL)


@dataclass(frozen=True)
class Page:
    """Newest first. `older` is the cursor of the next page, if there is one."""

    lines: list[Line]
    older: str | None

    @property
    def days(self) -> list[tuple[int, list[Card]]]:
        return [(day, list(cards)) for day, cards in groupby(cards_of(self.lines), lambda card: card.day)]


def matching(member: Member, *, character: str = "", skill: str = "", kind: str = "", q: str = "") -> QuerySet[Entry]:
    entries = visible_entries(member)
    if character:
        id = roster_of(member).sheet(character).id
        entries = entries.filter(Q(subject=id) | Q(other=id))
    skill = limits.clean_line(skill, "skill")
    if skill:
        entries = about_skill(member, entries, skill)
    if kind:
        if kind not in Filter.values:
            raise Refusal(f"The kind must be one of {', '.join(Filter.values)}.", "kind")
        entries = entries.filter(kind__in=[each for each in Kind if kind in each.traits.filters])
    return with_words(member, entries, q)


def page(member: Member, entries: QuerySet[Entry], *, before: str = "", limit: int = PAGE) -> Page:
    if before:
        entries = entries.filter(pk__lt=find_entry(member, before).pk)
    found = list(entries.order_by("-pk").defer("written")[: limit + 1])
    lines = lines_of(member, found[:limit])
    has_more = len(found) > limit
    return Page(lines, older=lines[-1].id if has_more and lines else None)


def lines_of(member: Member, entries: Iterable[Entry]) -> list[Line]:
    roster = roster_of(member)
    almanac = member.campaign.almanac
    return [line_of(entry, roster, almanac) for entry in entries]


def lines_in_sight(member: Member, entries: Iterable[Entry]) -> list[Line]:
    """For entries that a service has just written, some of which may be secrets."""
    return lines_of(member, in_sight(member, entries))


def _lists_chances(line: Line) -> bool:
    """A chance that is written on a sheet has a line of the same kind, which is no list."""
    return line.kind == Kind.CHANCES and CHANGES_FOLLOW in line.text


def cards_of(newest_first: list[Line]) -> list[Card]:
    """A roll takes the place of the call that it answers."""
    groups: dict[str, list[Line]] = {}
    new_levels = {(line.batch, line.character) for line in newest_first if line.kind == Kind.LEVEL}
    for line in newest_first:
        card_key = line.id
        if line.kind in (*ROLLS, Kind.CALL):
            card_key = line.batch
        elif line.kind in GROWTH and (line.batch, line.character) in new_levels:
            card_key = f"{line.batch} {line.character}"
        group = groups.setdefault(card_key, [])
        is_answered = line.kind == Kind.CALL and any(other.character == line.character for other in group)
        if not is_answered:
            group.append(line)
    return [Card(tuple(reversed(_without_stand_ins(group)))) for group in groups.values()]


def _without_stand_ins(lines: list[Line]) -> list[Line]:
    """A player who is called against hidden opponents gets a line for their own side. A referee has the contest."""
    in_contests = {line.character for line in lines if line.result and line.result.opponent}
    return [line for line in lines if line.character not in in_contests or not line.result or line.result.opponent]
