"""The frame around every write: the party as it was, then the log and open pages brought into line with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.journal import Part, Pen, on, writing
from campaign.models import Entry, Member
from skills import models
from skills.discord import outbox
from skills.models import Kind
from skills.reading import parties
from skills.reading.visibility import public, seats_that_see
from skills.rules.basics import key_of
from skills.rules.conflicts import new_conflict
from skills.rules.facts import EventKind, Teacher
from skills.rules.party import Skill
from skills.rules.secrecy import as_players_know_it
from skills.rules.sheets import Roster, Sheet
from skills.services import gains, pending


class Change:
    """`party` and `roster` stay as they were when the lock was taken. `roster` is what the writer may see."""

    def __init__(self, pen: Pen) -> None:
        self.pen, self.member, self.campaign, self.today = pen, pen.member, pen.campaign, pen.campaign.day
        self.party = parties.party_of(pen.before)
        self.roster = parties.roster_for(pen.before, pen.member.is_referee)
        self.rules = self.party.rules
        self.touched: list[Entry] = []
        self.news: list[str] = []
        self.allow_debt = False
        self._skills: dict[str, Skill] | None = None

    def own(self, character: str, to: str) -> Sheet:
        return parties.own_sheet(self.member, character, to, self.roster)

    def skill(self, name: str, field: str = "skill") -> Skill:
        """The skill of this name, made now if nobody has needed it before."""
        if self._skills is None:
            self._skills = {key_of(skill.name): skill for skill in self.party.skills.values()}
        if key_of(name := limits.name(name, field)) not in self._skills:
            if len(self._skills) >= limits.SKILLS:
                raise Refusal(f"A campaign can have {limits.SKILLS:,} skills.", field)
            ability = self.roster.skill_named(name).ability
            row = models.Skill.objects.create(campaign=self.campaign, name=name, ability=ability, listed=False)
            self._skills[key_of(name)] = Skill(row.uid, name, ability, listed=False, pk=row.pk)
        return self._skills[key_of(name)]

    def about(self, sheet: Sheet, kind: Kind, *says: Part, skill: Skill | None = None, **fields: Any) -> Entry:
        return self.pen.write(kind, *says, subject=sheet.id, topic=key_of(skill.name) if skill else "", **fields)

    def since(self, day: int) -> list[Part]:
        """Ends a sentence, with the date if it is backdated."""
        return ["."] if day == self.today else [", as of ", on(day), "."]

    def event(self, entry: Entry, sheet: Sheet, kind: EventKind, day: int, **fields: Any) -> models.Event:
        return models.Event.objects.create(
            campaign=self.campaign, entry=entry, character_id=sheet.character.pk, kind=kind, day=day, **fields
        )

    def taught_by(self, teacher: Teacher | None) -> dict[str, Any]:
        """The columns of a fact that names a teacher."""
        if teacher is None:
            return {}
        row = self.party.characters[teacher.character].pk if teacher.character else None
        return {"teacher_id": row, "teacher_name": teacher.name, "teacher_rank": teacher.rank}

    def void(self, entries: list[Entry], by: Entry | None) -> None:
        """Voids entries, or with None restores them."""
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(voided_by=by)
        self.touched += entries


@contextmanager
def changing(member: Member, *, guarded: bool = False) -> Iterator[Change]:
    """A `guarded` change is refused if it undermines a later fact, as backdating and voiding can."""
    with writing(member) as pen:
        change, seen = Change(pen), parties.roster_for(pen.before, False)
        yield change
        after = parties.load(pen.campaign)
        if guarded and (conflict := new_conflict(change.party, after, allow_debt=change.allow_debt)):
            raise Refusal(f"That cannot be done: {conflict}")
        change.touched += gains.reconcile(pen, change.party, change.today, after)
        if pen.entries:
            change.touched += pending.withdraw_for_the_departed(
                change.party, change.today, after, pen.campaign.day, by=pen.entries[0]
            )
        change.news = [entry.says[0] for entry in pen.entries if entry.kind in (Kind.GAIN, Kind.LAPSE)]
        players = Roster(as_players_know_it(after), pen.campaign.day)
        pen.tell_everyone |= (seen.sheets, seen.skills, seen.rules) != (players.sheets, players.skills, players.rules)
        _tell(change, players)


@contextmanager
def logging(member: Member) -> Iterator[Change]:
    """For rolls and calls, which change no sheet."""
    with writing(member, log_only=True) as pen:
        change = Change(pen)
        yield change
        _tell(change, parties.roster_for(pen.before, False))


def _tell(change: Change, players: Roster) -> None:
    pen = change.pen
    entries = [*pen.entries, *change.touched]
    if public(players, entries):
        pen.tell_everyone = True
    else:
        pen.tell |= seats_that_see(players, entries)
    outbox.queue(pen.campaign, pen.entries, players)
