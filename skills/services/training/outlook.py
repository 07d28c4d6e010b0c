"""What moving the date would do, worked out from the same functions as the move, with nothing written."""

from collections import Counter
from dataclasses import dataclass, field

from campaign.models import Member
from campaign.wording import and_list, counted
from skills.models import Kind
from skills.models.kinds import REWOUND
from skills.rules import Party, Roster
from skills.selectors.effects import what_a_level_changes
from skills.selectors.lines import Line
from skills.selectors.log import lines_of
from skills.selectors.notes import Note, notes_between
from skills.selectors.parties import party_of
from skills.services.training.advancing import destination, facts_after
from skills.services.writing.milestones import (
    Milestone,
    gain_in_a_rank_held,
    is_outranked,
    level_reached,
    milestones_of,
)

MOST_VOIDED_LISTED = 1_000


@dataclass(frozen=True)
class Outlook:
    """`ranks` holds the ranks and ends of projects that would arrive or be lost, each with its day.

    `notes` are those that would be reached, and `voided` the first of the facts made void. `voided_kinds` counts
    them all.
    """

    day: int
    ranks: list[tuple[int, str]]
    notes: list[Note] = field(default_factory=list)
    voided: list[Line] = field(default_factory=list)
    voided_kinds: Counter[str] = field(default_factory=Counter)

    @property
    def voided_count(self) -> int:
        return self.voided_kinds.total()

    @property
    def voided_in_short(self) -> str:
        """Such as `240 payments and 1 note`."""
        counts = Counter(Kind(kind).traits.noun for kind in self.voided_kinds.elements())
        return and_list([counted(count, noun) for noun, count in counts.most_common()])


def preview_advance(*, member: Member, days: int) -> Outlook:
    member.require_referee("move time")
    today = member.campaign.day
    day = destination(member.campaign, days)
    party = party_of(member.campaign)
    if days > 0:
        passed = range(today + 1, day + 1)
        arriving = [(each.day, _foretold(party, each, is_lost=False)) for each in milestones_of(party, passed)]
        return Outlook(day, arriving, notes=notes_between(member, passed))
    taken_back = range(day + 1, today + 1)
    lost = [(each.day, _foretold(party, each, is_lost=True)) for each in milestones_of(party, taken_back)]
    facts = facts_after(member.campaign, day).filter(kind__in=REWOUND)
    voided = lines_of(member, facts[:MOST_VOIDED_LISTED])
    return Outlook(day, lost, voided=voided, voided_kinds=Counter(facts.values_list("kind", flat=True)))


def _foretold(party: Party, milestone: Milestone, *, is_lost: bool) -> str:
    name = party.characters[milestone.character].name
    if milestone.project:
        future = "will not have finished" if is_lost else "will finish"
        finishing = f"{name} {future} “{party.progress[milestone.project].course.project}”"
        level = level_reached(party, milestone)
        if not level:
            return f"{finishing}."
        if is_lost:
            return f"{finishing}, nor reached level {level}."
        alone = party.around([milestone.character])
        before, after = (Roster(alone, day).sheet(milestone.character) for day in (milestone.day - 1, milestone.day))
        return " ".join([f"{finishing}, and reach level {level}.", *what_a_level_changes(before, after)])
    skill = party.skills[milestone.skill].name
    rank = party.rules.rank_name(milestone.rank)
    if is_lost:
        return f"{name} will not have become {rank} in {skill}."
    gain = gain_in_a_rank_held(party, milestone)
    if gain:
        return f"{name} will finish training to {rank} in {skill}, which raises the chance {gain.words}."
    if is_outranked(party, milestone):
        return f"{name} will finish training to {rank} in {skill}, and already ranks higher."
    return f"{name} will be {rank} in {skill}."
