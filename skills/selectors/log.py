"""Pages of the log, and their folding into cards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import Q, QuerySet

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Entry, Member
from skills.models import Kind
from skills.models.kinds import LEVELS, ROLLS, STEPS, Filter
from skills.selectors.lines import Line, line_of
from skills.selectors.parties import roster_of
from skills.selectors.searching import with_words
from skills.selectors.secrecy.entries import about_skill, find_entry, in_sight, visible_entries

PAGE = 30
# A page that has an expedition's steps reads this many times as much, since they fold into few lines.
DEEPER = 6
# What a change to a sheet says of it, beside the change itself.
GROWTH = (*LEVELS, Kind.GAIN, Kind.LAPSE, Kind.CHANCES)
# In the news of chances, the list of them comes after this.
CHANGES_FOLLOW = " change: "


@dataclass(frozen=True)
class Card:
    """One line, or the lines of a group check or a call, of a new level or of an expedition's steps, oldest first."""

    lines: tuple[Line, ...]
    # Whether it has each step's entry with all that the step brought, as a referee sees them.
    has_whole_steps: bool = False

    @property
    def is_steps(self) -> bool:
        return self.has_whole_steps or self.lines[0].kind == Kind.TURN

    @property
    def quiet_turns(self) -> range:
        """Its turns, if nothing came of them that its reader can see. These fold into the turns beside them."""
        passings = [line.passing for line in self.lines if line.passing]
        happenings = [
            line for line in self.lines if not line.passing and not (line.result and line.result.happens is False)
        ]
        is_plain = all(each.turns and not (each.is_a_rest or each.crossed) for each in passings)
        if not passings or not is_plain or happenings or any(line.void for line in self.lines):
            return range(0)
        return range(passings[0].turns.start, passings[-1].turns.stop)

    @property
    def day(self) -> int:
        return self.lines[-1].day

    @property
    def note(self) -> str:
        return next((line.result.note for line in self.lines if line.result and line.result.note), "")

    @property
    def summary(self) -> str:
        """A new level and new chances are one line, which opens to the `details`. Any other card has no summary."""
        level = next((line.text for line in self.lines if line.kind in LEVELS), "")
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
            elif line.kind not in LEVELS:
                details.append(line.text)
        return details

    @property
    def is_check(self) -> bool:
        return self.lines[0].kind in (*ROLLS, Kind.CALL)


@dataclass(frozen=True)
class Page:
    """Newest first. `older` is the cursor of the next page, if there is one.

    `has_whole_steps` says that no filter and no secret has taken out any of what an expedition's steps brought.
    """

    lines: list[Line]
    older: str | None
    has_whole_steps: bool = False

    @property
    def cards(self) -> list[Card]:
        return _with_quiet_turns_folded(cards_of(self.lines, has_whole_steps=self.has_whole_steps))

    @property
    def days(self) -> list[tuple[int, list[Card]]]:
        return [(day, list(cards)) for day, cards in groupby(self.cards, lambda card: card.day)]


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


def page_to_read(member: Member, *, before: str = "", **filters: str) -> Page:
    """A page for a person. It never ends in the middle of an expedition's advance."""
    entries = matching(member, **filters)
    found = page(member, entries, before=before, limit=PAGE)
    if found.older and any(line.passing or line.in_a_step for line in found.lines):
        found = page(member, entries, before=before, limit=DEEPER * PAGE)
    if found.older and found.lines[-1].in_a_step:
        rest = page(member, entries.filter(batch=found.lines[-1].batch), before=found.older, limit=limits.FACTS)
        lines = found.lines + rest.lines
        found = Page(lines, older=lines[-1].id)
    return replace(found, has_whole_steps=member.is_referee and not any(filters.values()))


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


def cards_of(newest_first: list[Line], *, has_whole_steps: bool = False) -> list[Card]:
    """A roll takes the place of the call that it answers."""
    groups: dict[str, list[Line]] = {}
    new_levels = {(line.batch, line.character) for line in newest_first if line.kind in LEVELS}
    advances = {line.batch for line in newest_first if line.kind in STEPS and has_whole_steps}
    for line in newest_first:
        card_key = line.id
        if line.passing or line.in_a_step:
            card_key = line.batch if line.batch in advances else line.id
        elif line.kind in (*ROLLS, Kind.CALL):
            card_key = line.batch
        elif line.kind in GROWTH and (line.batch, line.character) in new_levels:
            card_key = f"{line.batch} {line.character}"
        group = groups.setdefault(card_key, [])
        is_answered = line.kind == Kind.CALL and any(other.character == line.character for other in group)
        if not is_answered:
            group.append(line)
    return [Card(tuple(reversed(_without_stand_ins(group))), key in advances) for key, group in groups.items()]


def _with_quiet_turns_folded(newest_first: list[Card]) -> list[Card]:
    folded: list[Card] = []
    for card in newest_first:
        later = folded[-1] if folded else None
        turns, later_turns = card.quiet_turns, later.quiet_turns if later else range(0)
        if later and turns and later_turns and turns.stop == later_turns.start:
            folded[-1] = replace(card, lines=(*card.lines, *later.lines))
        else:
            folded.append(card)
    return folded


def _without_stand_ins(lines: list[Line]) -> list[Line]:
    """A player who is called against hidden opponents gets a line for their own side. A referee has the contest."""
    in_contests = {line.character for line in lines if line.result and line.result.opponent}
    return [line for line in lines if line.character not in in_contests or not line.result or line.result.opponent]
