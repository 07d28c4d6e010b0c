"""A roll in the log, as corrections need it: finding the rolls that go with it, and telling of a change to it."""

from dataclasses import dataclass
from itertools import takewhile

from campaign.errors import Refusal
from campaign.models import Audience, Entry, Member
from campaign.wording import as_sentence
from skills.models import Kind
from skills.models.kinds import ROLLS
from skills.models.stored import ROLL_JSON
from skills.rules import Roll, Visibility
from skills.selectors.secrecy.corrections import most_widely_seen, opponent_to_name
from skills.selectors.secrecy.entries import find_entry
from skills.selectors.secrecy.rolls import result_of, roll_content
from skills.services.writing.changes import Change


@dataclass(frozen=True)
class LoggedRoll:
    """`roll` stays as it was when it was read."""

    entry: Entry
    roll: Roll

    @property
    def is_void(self) -> bool:
        return self.entry.voided_by_id is not None

    @property
    def is_blind(self) -> bool:
        return self.roll.visibility == Visibility.BLIND

    @property
    def is_secret(self) -> bool:
        return self.roll.visibility == Visibility.SECRET

    def must_not_be_rerolled(self) -> None:
        if self.roll.rerolled:
            raise Refusal("That tie was rolled again. Correct the new roll instead.")

    def of_the_same_check(self) -> list["LoggedRoll"]:
        """Every roll of its batch, void or not, in order of writing."""
        if self.roll.stands_alone:
            return [self]
        entries = Entry.objects.filter(campaign=self.entry.campaign_id, batch=self.entry.batch, kind__in=ROLLS)
        return [LoggedRoll(entry, ROLL_JSON.read(entry.data)) for entry in entries.order_by("pk")]

    def of_the_same_throw(self) -> list["LoggedRoll"]:
        """This character's rolls against each opponent, which are corrected together because they share their dice.

        A secret roll is corrected only with the other secret ones, so that players see nothing change. But one who was
        called against hidden opponents saw their own side of it, which must go on agreeing with the contest.
        """
        own = [each for each in self.of_the_same_check() if each.entry.subject == self.entry.subject]
        return [each for each in own if each.is_secret or not each.roll.check.opponent] if self.is_secret else own

    def followers(self) -> list["LoggedRoll"]:
        """The rolls that were made because this one came up. One that itself follows another is taken to have none."""
        if not self.roll.stands_alone or self.roll.follows:
            return []
        batch = Entry.objects.filter(campaign=self.entry.campaign_id, batch=self.entry.batch, kind__in=ROLLS)
        later = (
            LoggedRoll(entry, ROLL_JSON.read(entry.data)) for entry in batch.filter(pk__gt=self.entry.pk).order_by("pk")
        )
        return list(takewhile(lambda each: each.roll.follows, later))

    def settle_followers(self, change: Change, *, comes_up: bool) -> None:
        """They stand only for as long as this roll stands and comes up."""
        for each in self.followers():
            if each.is_void == comes_up:
                note = each.write_note(change, "is restored" if comes_up else "is void", to_players=True)
                Entry.objects.filter(pk=each.entry.pk).update(voided_by=None if comes_up else note)

    def save(self, changed: Roll) -> None:
        Entry.objects.filter(pk=self.entry.pk).update(**roll_content(changed))

    def looks_different_to_players(self, changed: Roll) -> bool:
        return result_of(changed, secrets=False) != result_of(self.roll, secrets=False)

    def tell(self, change: Change, what: str, whole_check: list["LoggedRoll"], *, to_players: bool) -> Entry:
        """Writes that this one roll is now `what`. With `to_players`, those who see the roll see this too."""
        throw = [each.entry for each in whole_check if each.entry.subject == self.entry.subject]
        opponent = opponent_to_name(self.entry, throw, change.party.characters, to_players=to_players)
        predicate = f"against {opponent} is {what}" if opponent else f"is {what}"
        return self.write_note(change, predicate, to_players=to_players)

    def write_note(self, change: Change, predicate: str, *, to_players: bool) -> Entry:
        side = self.roll.check.side
        which = f"The roll “{side.name}”" if self.roll.referees_own else f"{side.name}’s {side.skill} roll"
        return change.journal.write(
            Kind.CORRECTION,
            as_sentence(f"{which} {predicate}"),
            audience=self.entry.audience if to_players else Audience.REFEREES,
            subject=self.entry.subject,
            other=self.entry.other,
            topic=self.entry.topic,
        )


def tell_of_throw(change: Change, throw: list[LoggedRoll], what: str) -> Entry:
    """Writes one line for all these rolls of a throw, to say that they are now `what`."""
    entry = most_widely_seen([each.entry for each in throw], change.party.characters)
    logged = LoggedRoll(entry, ROLL_JSON.read(entry.data))
    return logged.write_note(change, f"is {what}", to_players=not logged.is_blind)


def any_roll(member: Member, id: str) -> LoggedRoll:
    entry = find_entry(member, id, *ROLLS)
    return LoggedRoll(entry, ROLL_JSON.read(entry.data))


def standing(member: Member, id: str) -> LoggedRoll:
    logged = any_roll(member, id)
    if logged.is_void:
        raise Refusal("That roll is void. Restore it first.")
    return logged
