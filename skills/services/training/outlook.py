"""What moving the date would do, found by moving it and rolling back."""

from collections import Counter
from dataclasses import dataclass, replace

from django.db.models import Q

from campaign.models import Entry, Member
from campaign.wording import and_list, counted
from skills.models import Kind
from skills.models.kinds import VOIDABLE
from skills.models.stored_changes import StoredGain
from skills.rules import Party
from skills.selectors.lines import Line
from skills.selectors.log import lines_of
from skills.selectors.notes import Note, notes_between
from skills.selectors.parties import party_of
from skills.services.training.advancing import advance_training
from skills.services.writing.rehearsal import rehearsing

MOST_VOIDED_LISTED = 1_000


@dataclass(frozen=True)
class Outlook:
    """`ranks` holds the ranks and ends of projects that would arrive or be lost, each with its day.

    `notes` are those that would be reached, and `voided` the first of the facts made void. `voided_kinds` counts
    them all.
    """

    day: int
    ranks: list[tuple[int, str]]
    notes: list[Note]
    voided: list[Line]
    voided_kinds: Counter[str]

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
    with rehearsing(member) as stand_in:
        party = party_of(stand_in.campaign)
        advance_training(member=stand_in, days=days)
        day = stand_in.campaign.day
        entries = Entry.objects.filter(campaign=member.campaign_id).order_by("pk")
        moved = entries.filter(kind=Kind.TIME).latest("pk")
        changed = entries.filter(Q(batch=moved.batch) if days > 0 else Q(voided_by=moved))
        facts = changed.filter(kind__in=VOIDABLE).exclude(voided_by=None)
        voided = lines_of(stand_in, facts[:MOST_VOIDED_LISTED])
        voided_kinds = Counter(facts.values_list("kind", flat=True))
        gains = list(changed.filter(kind=Kind.GAIN).order_by("day", "pk"))
    return Outlook(
        day,
        ranks=[(entry.day, _foretold(entry, party, is_lost=days < 0)) for entry in gains],
        notes=notes_between(member, range(day - days + 1, day + 1)),
        voided=[replace(line, void=False) for line in voided],
        voided_kinds=voided_kinds,
    )


def _foretold(announcement: Entry, party: Party, *, is_lost: bool) -> str:
    """The log's news of a rank or a finished project, as something that has yet to happen."""
    gain = StoredGain.model_validate(announcement.data)
    if gain.project:
        future = "will not have finished" if is_lost else "will finish"
        return (
            f"{party.characters[announcement.subject].name} {future} “{party.progress[gain.project].course.project}”."
        )
    if gain.skill not in party.skills:
        return str(announcement.says[0])
    name = party.characters[announcement.subject].name
    skill = party.skills[gain.skill].name
    rank = party.rules.rank_name(gain.rank)
    if is_lost:
        return f"{name} will not have become {rank} in {skill}."
    if party.rank(announcement.subject, gain.skill, announcement.day, 0) > gain.rank:
        return f"{name} will finish training to {rank} in {skill}, and already ranks higher."
    return f"{name} will be {rank} in {skill}."
