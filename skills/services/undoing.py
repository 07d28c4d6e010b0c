"""Taking things back: undo, redo, voiding one entry, and restoring one.

An entry is taken back by voiding it. The note that does so records what else it changed, as a `StoredReversal`, so
that the note can be taken back in its turn.
"""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Q, QuerySet

from campaign.calendars.almanac import Almanac
from campaign.calendars.shape import CALENDAR_JSON
from campaign.errors import Refusal
from campaign.models import Audience, Campaign, Entry, Member
from skills.models import FACT_MODELS, Award, Character, Event, Kind, TrainingRequest
from skills.models.entry_data import HOLDS_A_REVERSAL, StoredMove, StoredPurse, StoredReversal
from skills.models.kinds import ROLLS, UNDOABLE, VOIDABLE
from skills.rules import EventKind
from skills.selectors.experience import experience_accounts
from skills.selectors.lines import closes_a_request
from skills.selectors.loading import load_party
from skills.selectors.notes import note_of
from skills.selectors.secrecy.entries import find_entry
from skills.services import notes
from skills.services.checks import asked_checks
from skills.services.setup import changing_rules
from skills.services.writing import pending
from skills.services.writing.changes import Change, changing_campaign, locked_change

# Whoever saw one of these is told of its undoing.
UNDONE_OPENLY = (Kind.TIME, Kind.CALENDAR, Kind.TURN, Kind.TIMER)


def last_change(*, member: Member) -> list[Entry]:
    """The entries that an undo would take back, oldest first."""
    member.require_referee("undo")
    standing = _standing(member.campaign).filter(kind__in=UNDOABLE)
    last = standing.order_by("-pk").first()
    return list(standing.filter(batch=last.batch).order_by("pk")) if last else []


def last_undo(*, member: Member) -> Entry | None:
    """The undo that a redo would take back. There is none once something else has been changed."""
    member.require_referee("redo")
    standing = _standing(member.campaign)
    note = standing.filter(HOLDS_A_REVERSAL, kind=Kind.UNDO).order_by("-pk").first()
    if note is None or standing.filter(kind__in=UNDOABLE, pk__gt=note.pk).exists():
        return None
    return note


def _standing(campaign: Campaign) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign, voided_by=None)


def undo(*, member: Member, expected: str = "") -> str:
    """Takes back the latest change of a kind that can be undone, if it is still the entry `expected`."""
    with locked_change(member) as change:
        entries = last_change(member=member)
        if not entries:
            raise Refusal("There is nothing to undo.")
        first = entries[0]
        if expected not in ("", first.uid):
            raise Refusal("Something else has changed since. Look again at what would be undone.")
        audience = first.audience if first.kind in UNDONE_OPENLY else Audience.REFEREES
        note = change.journal.write(Kind.UNDO, "Undone: ", *first.says, audience=audience)
        reversal = _take_back(change, entries, note)
        note.data = reversal.as_json()
        note.save(update_fields=["data"])

        moved_only_the_date = all(entry.kind == Kind.TIME for entry in entries) and not reversal.revived
        after = change.party if moved_only_the_date else load_party(change.campaign)
        change.announce_gains(after)
        change.withdraw_for_the_departed(after)
        if moved_only_the_date:
            change.publish_date()
        else:
            change.publish(after)
    return " ".join(change.news)


def redo(*, member: Member, expected: str = "") -> str:
    """Takes back the latest undo, if it is still the entry `expected`."""
    with locked_change(member) as change:
        undone = last_undo(member=member)
        if undone is None:
            raise Refusal("There is nothing to redo.")
        if expected not in ("", undone.uid):
            raise Refusal("Something else has changed since. Look again at what would be redone.")
        note = change.journal.write(Kind.UNDO, "Redone: ", *undone.says[1:], audience=undone.audience)
        changes_rules = Entry.objects.filter(campaign=change.campaign, voided_by=undone, kind=Kind.RULES).exists()
        _take_back(change, [undone], note)

        after = load_party(change.campaign)
        # Whatever debt the change ran up was allowed when it was first made, as is a rank that new rules take away.
        if not changes_rules:
            change.refuse_conflicts(after, allow_debt=True)
        change.announce_gains(after)
        change.withdraw_for_the_departed(after)
        change.publish(after)
    return " ".join(change.news)


def _take_back(change: Change, entries: list[Entry], note: Entry) -> StoredReversal:
    """Voids the entries of one change and reverses all that they did. Returns what would reverse this in turn."""
    in_campaign = Entry.objects.filter(campaign=change.campaign)
    reversals = [_reversal_of(entry) for entry in entries]
    record = StoredReversal()
    earlier_day = reversals[0].from_day
    if earlier_day is not None:
        record.from_day = change.today
        change.campaign.day = earlier_day
    if reversals[0].calendar:
        record.calendar = CALENDAR_JSON.write(change.campaign.almanac.calendar)
        record.epoch = change.campaign.epoch
        change.campaign.almanac = Almanac(CALENDAR_JSON.read(reversals[0].calendar), reversals[0].epoch)
    record.purses = _put_back(change, "opening_gold", [reversal.purses for reversal in reversals])
    if opening_xp := _put_back(change, "opening_xp", [reversal.opening_xp for reversal in reversals]):
        record.opening_xp = opening_xp
    voided_by_them = in_campaign.filter(voided_by__in=entries, kind__in=(*UNDOABLE, *ROLLS))
    restorations = list(voided_by_them.filter(kind=Kind.VOID))
    rules_revived = list(voided_by_them.filter(kind=Kind.RULES).values_list("uid", flat=True))
    record.revived = _revive(change, voided_by_them)
    for restoration in restorations:
        # A restoring that stands again brings back what it had restored.
        _revive(change, in_campaign.filter(uid__in=_reversal_of(restoration).revived).exclude(voided_by=None))
    for reversal in reversals:
        _void_again(change, reversal.revived, note)
    changing_rules.take_back(change, voided=entries, revived=rules_revived)
    same_change = in_campaign.filter(batch=entries[0].batch)
    # Only the steps of an expedition have rolls in their batch.
    rolls = same_change.filter(kind__in=ROLLS, voided_by=None)
    change.void([*entries, *same_change.filter(kind=Kind.LAPSE), *rolls], by=note)
    return record


def _void_again(change: Change, revived: Mapping[str, str], note: Entry) -> None:
    """Each entry goes back to the one that had voided it, so that undoing that one revives it once more."""
    in_campaign = Entry.objects.filter(campaign=change.campaign)
    ids_by_voider = defaultdict(list)
    for id, voider in revived.items():
        ids_by_voider[voider].append(id)
    for voider, ids in ids_by_voider.items():
        standing = list(in_campaign.filter(uid__in=ids, voided_by=None))
        change.void(standing, by=in_campaign.filter(uid=voider).first() or note)


def _reversal_of(entry: Entry) -> StoredReversal:
    """What the entry changed that voiding it would not put back."""
    if entry.kind == Kind.TIME:
        return StoredReversal(from_day=StoredMove.model_validate(entry.data).from_day)
    if entry.kind == Kind.PURSE:
        return StoredReversal(purses={entry.subject: StoredPurse.model_validate(entry.data).was})
    if entry.kind == Kind.OPENING_XP:
        return StoredReversal(opening_xp={entry.subject: StoredPurse.model_validate(entry.data).was})
    if Kind(entry.kind).traits.data is StoredReversal:
        return StoredReversal.model_validate(entry.data)
    return StoredReversal()


def _revive(change: Change, entries: QuerySet[Entry]) -> dict[str, str]:
    """Makes void entries stand again. Returns the id of each, with that of the entry that had voided it."""
    voiders = dict(entries.values_list("uid", "voided_by__uid"))
    change.revive(list(entries))
    return voiders


def _put_back(change: Change, column: str, figures: list[dict[str, int | None]]) -> dict[str, int | None]:
    """Gives characters these opening figures. Returns those that they replaced, by character."""
    earlier = {id: figure for each in figures for id, figure in each.items()}
    replaced = {}
    for id in earlier.keys() & change.party.characters.keys():
        character = change.party.characters[id]
        replaced[id] = getattr(character, column)
        Character.objects.filter(pk=character.pk).update(**{column: earlier[id]})
    return replaced


def void(*, member: Member, entry: str) -> str:
    """Voids one course, grant, payment, award or absence.

    A course takes its fee and its pauses with it, and a payment or an award the rest of its gift or homecoming.
    """
    member.require_referee("void an entry")
    with changing_campaign(member, check_conflicts=True) as change:
        found = find_entry(member, entry)
        if found.kind not in VOIDABLE or found.voided_by_id:
            raise Refusal(
                "Only a course, rank, level, payment, award, absence or note that still stands can be voided."
            )
        parts = Entry.objects.filter(_parts_of_course(found) | _paid_together_with(found), voided_by=None)
        note = change.journal.write(
            Kind.VOID, "Voided: ", *found.says, subject=found.subject, audience=Audience.REFEREES
        )
        change.void([found, *parts], by=note)
    return " ".join(change.news)


def _parts_of_course(entry: Entry) -> Q:
    return Q(pk__in=Event.objects.filter(course__entry=entry).values("entry"))


def _paid_together_with(entry: Entry) -> Q:
    """The other side of a gift, or the rest of a homecoming."""
    if entry.kind not in (Kind.GOLD, Kind.EXPERIENCE):
        return Q()
    same_change = {"campaign": entry.campaign_id, "entry__batch": entry.batch}
    payments = Event.objects.filter(**same_change, kind=EventKind.GOLD, course=None).exclude(entry=entry)
    awards = Award.objects.filter(**same_change).exclude(entry=entry)
    return Q(pk__in=payments.values("entry")) | Q(pk__in=awards.values("entry"))


def restore(*, member: Member, entry: str) -> str:
    """Brings back a void course, rank, payment or absence, a withdrawn call, or a request that was declined."""
    member.require_referee("restore an entry")
    with changing_campaign(member, check_conflicts=True) as change:
        found = find_entry(member, entry)
        if found.kind in VOIDABLE and found.voided_by:
            _restore_fact(change, found, found.voided_by)
        elif found.kind == Kind.CALL and found.voided_by:
            _reopen(change, found, closed_by=found.voided_by)
            asked_checks.review(change, found.batch)
        elif closes_a_request(found) and not found.voided_by:
            note = _reopen(change, found, closed_by=found)
            change.void([found], by=note)
        else:
            raise Refusal("Only a void entry, a withdrawn call or a declined request can be restored.")
    return " ".join(change.news)


def _restore_fact(change: Change, entry: Entry, voider: Entry) -> None:
    """What was written with it and voided with it comes back too, as a course's fee does."""
    together = Entry.objects.filter(Q(batch=entry.batch) | _parts_of_course(entry), voided_by=voider, kind__in=VOIDABLE)
    for model in FACT_MODELS:
        if model.objects.filter(entry__in=together, day__gt=change.today).exists():
            raise Refusal("That is dated after today. Undo the rewind, or move the date on first.")
    if Event.objects.filter(entry=entry, course__entry__voided_by__isnull=False).exclude(course__entry__in=together):
        raise Refusal("That belongs to a course that is void. Restore the course first.")
    _must_not_have_been_made_again(change, together)
    note = change.journal.write(Kind.VOID, "Restored: ", *entry.says, subject=entry.subject, audience=Audience.REFEREES)
    note.data = StoredReversal(revived=_revive(change, together)).as_json()
    note.save(update_fields=["data"])
    if entry.kind == Kind.NOTE:
        notes.must_be_within_limits(change.member, note_of(entry).day)
    if voider.kind == Kind.VOID:
        # Otherwise Undo would offer to take back a voiding that no longer holds.
        change.void([voider], by=note)


def _must_not_have_been_made_again(change: Change, void: QuerySet[Entry]) -> None:
    """A level that was granted anew, or gold that has had another award, would count twice."""
    for entry in void.filter(kind=Kind.LEVEL_GRANT):
        since = change.campaign.entries.filter(subject=entry.subject, pk__gt=entry.pk, voided_by=None)
        if since.filter(kind=Kind.LEVEL_GRANT).exists():
            raise Refusal("Another level has been granted since. To give one more, grant it from the sheet.")
    awards = Award.objects.filter(entry__in=void, gold__gt=0).select_related("character")
    if awards and not void.filter(kind=Kind.GOLD).exists():
        accounts = experience_accounts(change.member, change.roster)
        if any(award.gold > accounts[award.character.uid].unrewarded for award in awards):
            raise Refusal("The gold that this award was for has been rewarded since, or no longer counts.")


def _reopen(change: Change, entry: Entry, closed_by: Entry) -> Entry:
    """Makes a call or a request wait again, and returns the note that says so."""
    sheet = change.roster.sheet(entry.subject)
    if not sheet.in_play:
        raise Refusal(f"{sheet.name} is {sheet.status}. Bring them back into play first.")
    if entry.kind == Kind.REQUEST and TrainingRequest.objects.filter(character=sheet.character.pk, waiting=True):
        raise Refusal(f"{sheet.name} has another request waiting. Answer that one first.")
    change.touched += pending.reopen(closed_by=[closed_by])
    what = "A call" if entry.kind == Kind.CALL else f"{sheet.name}’s request"
    return change.journal.write(Kind.UNDO, f"{what} is waiting again.", subject=sheet.id, audience=Audience.REFEREES)
