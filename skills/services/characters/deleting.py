"""Deleting a character who was entered by mistake. This is the one write that erases entries from the journal."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q, QuerySet

from campaign.errors import Refusal
from campaign.models import Audience, Entry, Member, Role
from campaign.wording import and_list, counted
from skills.models import PENDING_MODELS, AskedCheck, CalledCheck, Character, Course, Event, Kind, TrainingRequest
from skills.models.kinds import ROLLS
from skills.models.stored import ROLL_JSON
from skills.rules import EventKind, Sheet
from skills.selectors.loading import load_party
from skills.services.writing.changes import Change, changing_campaign

MOST_TIES_NAMED = 5


def delete_character(*, member: Member, character: str) -> list[str]:
    """Erases a character with their facts and entries, and returns what went, in phrases.

    It is refused if any of that is shared with another character, even a void part, since that can be restored.
    """
    member.require_referee("delete a character")
    with changing_campaign(member) as change:
        sheet = change.roster.sheet(character)
        _must_stand_alone(change, sheet)
        entries = _entries_about(change, sheet)
        lost = _what_is_lost(change, sheet, entries)

        audience = Audience.REFEREES if sheet.character.hidden else Audience.TABLE
        note = change.journal.write(Kind.TABLE, f"{sheet.name} is deleted from the campaign.", audience=audience)
        Character.objects.filter(pk=sheet.character.pk).delete()
        _erase(change, entries, note)
        _forget_checks(change, sheet)
        # The write ends by announcing ranks lost since `change.party`, and theirs must not be among them.
        change.party = load_party(change.campaign)
    return lost


def _entries_about(change: Change, sheet: Sheet) -> QuerySet[Entry]:
    """Their own entries, and those of the referee's own rolls that took their modifier."""
    lent_a_modifier = Q(kind__in=(Kind.REFEREE_ROLL, Kind.CORRECTION), subject="", other=sheet.id)
    return Entry.objects.filter(Q(subject=sheet.id) | lent_a_modifier, campaign=change.campaign)


def _must_stand_alone(change: Change, sheet: Sheet) -> None:
    ties = list(dict.fromkeys([*_training_ties(sheet), *_gift_ties(change, sheet), *_roll_ties(change, sheet)]))
    if not ties:
        return
    if len(ties) > MOST_TIES_NAMED:
        ties = [*ties[:MOST_TIES_NAMED], "more besides"]
    raise Refusal(
        f"{sheet.name} cannot be deleted, because others’ history rests on them: {sheet.name} {and_list(ties)}. "
        "Record them as retired instead, and rename them if the name is in the way."
    )


def _training_ties(sheet: Sheet) -> Iterator[str]:
    own = sheet.character.pk
    for course in Course.objects.filter(teacher=own).select_related("character", "skill").order_by("pk"):
        yield f"taught {course.character} {course.skill}"
    for event in Event.objects.filter(teacher=own).select_related("character", "course__skill").order_by("pk"):
        if event.course:
            yield f"taught {event.character} {event.course.skill}"
        else:
            yield f"promised {event.character} a free course"
    for request in TrainingRequest.objects.filter(teacher=own).select_related("character").order_by("pk"):
        yield f"was asked to teach {request.character}"
    fees = Event.objects.filter(Q(character=own) | Q(course__character=own), kind=EventKind.GOLD, course__isnull=False)
    fees = fees.exclude(character=F("course__character")).order_by("pk")
    for payer, payer_name, pupil_name in fees.values_list("character", "character__name", "course__character__name"):
        yield f"paid for {pupil_name}’s course" if payer == own else f"had a course paid for by {payer_name}"


def _gift_ties(change: Change, sheet: Sheet) -> Iterator[str]:
    gifts = Entry.objects.filter(campaign=change.campaign, kind=Kind.GOLD, data__counterpart=sheet.id).order_by("pk")
    for counterpart in gifts.exclude(subject="").values_list("subject", flat=True):
        yield f"exchanged gold with {change.party.characters[counterpart].name}"


def _roll_ties(change: Change, sheet: Sheet) -> Iterator[str]:
    rolls = Entry.objects.filter(campaign=change.campaign, kind=Kind.ROLL).order_by("pk")
    # The `other` column leaves out an opponent whom players may not know of, so the roll itself is asked.
    contests = rolls.filter(Q(subject=sheet.id) | Q(data__check__opponent__character=sheet.id))
    for data in contests.values_list("data", flat=True):
        for id in ROLL_JSON.read(data).check.characters:
            if id != sheet.id:
                yield f"was in a contest with {change.party.characters[id].name}"
    calls = CalledCheck.objects.filter(campaign=change.campaign, request__icontains=sheet.id).order_by("pk")
    for call in calls.select_related("character"):
        if any(opponent.character == sheet.id for opponent in call.asked.opponents):
            yield f"was called to oppose {call.character.name}"
    # Players would see such a roll vanish, and so learn what had become of a hidden character.
    revealed = _entries_about(change, sheet).filter(kind__in=ROLLS, audience=Audience.REVEALED)
    if sheet.character.hidden and revealed.exists():
        yield "made a roll that was revealed to the players"


def _what_is_lost(change: Change, sheet: Sheet, entries: QuerySet[Entry]) -> list[str]:
    lost = []
    if sheet.skills:
        lost.append(counted(len(sheet.skills), "skill"))
    if sheet.gold:
        lost.append(f"{sheet.gold:,} gp")
    if sheet.xp:
        lost.append(f"{sheet.xp:,} XP")
    if change.party.characters[sheet.id].notes:
        lost.append("their notes")
    kinds_of_work = Counter(line.noun for line in change.roster.courses(sheet.id))
    lost += [counted(number, noun) for noun, number in kinds_of_work.items()]
    rolls = entries.filter(kind__in=ROLLS).count()
    if rolls:
        lost.append(counted(rolls, "roll"))
    return [*lost, "all that the log says of them"]


def _erase(change: Change, entries: QuerySet[Entry], note: Entry) -> None:
    """Leaves no entry pointing at one that has gone."""
    journal = Entry.objects.filter(campaign=change.campaign)
    others = journal.exclude(pk__in=entries)
    # An undo that took back only this character's entries has nothing left to tell of.
    undos = journal.filter(kind=Kind.UNDO, pk__in=entries.values("voided_by"))
    undos = undos.exclude(pk__in=others.exclude(voided_by=None).values("voided_by"))
    undos.delete()
    # What a change to several characters voided or closed points at its first entry, which may be one of these.
    _repoint(others, "voided_by", entries, note)
    for model in PENDING_MODELS:
        _repoint(model.objects.filter(campaign=change.campaign), "closed_by", entries, note)
    entries.delete()


def _repoint(rows: QuerySet[Any], column: str, erased: QuerySet[Entry], note: Entry) -> None:
    """Points the column at what is left of the same change, so that undoing that still takes everything back."""
    for entry in list(erased.filter(pk__in=rows.values(column))):
        same_change = Entry.objects.filter(campaign=entry.campaign_id, batch=entry.batch, kind=entry.kind)
        heir = same_change.exclude(subject=entry.subject).order_by("pk").first()
        rows.filter(**{column: entry}).update(**{column: heir or note})


def _forget_checks(change: Change, sheet: Sheet) -> None:
    """The Again button must not offer a check that needs the deleted character."""
    checks = AskedCheck.objects.filter(member__campaign=change.campaign)
    if sheet.character.hidden:
        # A change to a player's button would tell them that something had happened.
        checks = checks.filter(member__role=Role.REFEREE)
    for asked in checks:
        if sheet.id in _characters_in(asked):
            asked.delete()


def _characters_in(row: AskedCheck) -> list[str]:
    if row.manner == AskedCheck.Manner.REFEREES_OWN:
        return [row.referee_request.character]
    return [entrant.character for entrant in row.asked.entrants]
