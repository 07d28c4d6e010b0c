"""What is waiting on someone: called checks, and requests to train."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from campaign.cache import ENTRY_BYTES, cache
from campaign.calendars.almanac import Almanac
from campaign.errors import Refusal
from campaign.models import Campaign, Member, sql
from campaign.wording import counted
from skills.models import CalledCheck, Pending, TrainingRequest
from skills.rules import (
    Course,
    Enrolment,
    Move,
    PreparedCheck,
    Quote,
    Roster,
    TeacherChoice,
    Visibility,
    course_name,
    decide_visibility,
    describe_check,
    doubt_about_teacher,
    odds_in_words,
    prepare_checks,
    quote_course,
)
from skills.selectors.lines import line_of
from skills.selectors.parties import plays, roster_for, roster_of
from skills.selectors.secrecy.entries import in_sight
from skills.selectors.secrecy.party import UNNAMED_TEACHER


@dataclass(frozen=True)
class CallPrompt:
    """One character's part in a called check. `dice` names what to throw, unless the call is blind."""

    id: str
    batch: str
    character: str
    name: str
    skill: str
    blind: bool
    private: bool
    note: str = ""
    dice: str = ""
    reading: str = ""
    odds: str = ""


@dataclass(frozen=True)
class TrainingPrompt:
    """A request to train or for a project, with its `terms` in words, and any `obstacle` to approving it."""

    id: str
    character: str
    text: str
    terms: str = ""
    obstacle: str = ""
    price: int = 0
    days: int = 0
    is_project: bool = False
    # Whether the obstacle is only that someone is busy, so that it could be booked for when they are free.
    could_be_booked: bool = False
    # What an approval would take on trust or move aside, and if it would move a booking, the first day that moves none.
    remarks: tuple[str, ...] = ()
    clear_day: int | None = None


def called_checks(campaign: Campaign) -> QuerySet[CalledCheck]:
    return CalledCheck.objects.filter(campaign=campaign).select_related("entry").order_by("pk")


def training_requests(campaign: Campaign) -> QuerySet[TrainingRequest]:
    return TrainingRequest.objects.filter(campaign=campaign).select_related("entry", "teacher").order_by("pk")


def enrolment_of(request: TrainingRequest, roster: Roster) -> Enrolment:
    """A known teacher has the rank that is on record, whatever the player said."""
    rules = roster.rules
    if request.project:
        terms = ("project", "days", "price", "days_dice", "price_dice", "gives_level", "calling", "levels_counted_on")
        return Enrolment(request.entry.subject, **{name: getattr(request, name) for name in terms})
    teacher_choice = None
    if request.teacher_name:
        character = request.teacher.uid if request.teacher else ""
        recorded = roster.party.recorded_rank(request.teacher_name, roster.skill_named(request.skill).id)
        rank = rules.rank_name(request.teacher_rank if recorded is None else recorded)
        teacher_choice = TeacherChoice(character, request.teacher_name, rank)
    return Enrolment(
        request.entry.subject, request.skill, rules.rank_name(request.rank), teacher_choice, lesson=request.lesson
    )


def waiting_calls(member: Member) -> list[CallPrompt]:
    """A player's own, or for a referee everyone's."""
    campaign = member.campaign
    calls = cache.get(
        key=("calls", campaign.uid),
        version=campaign.revision,
        make=lambda: list(called_checks(campaign).filter(waiting=True)) if _any_wait(CalledCheck, campaign) else [],
        weigh=lambda rows: ENTRY_BYTES * len(rows),
    )
    return [call_prompt(member, call) for call in calls if _concerns(member, call)]


def waiting_requests(member: Member) -> list[TrainingPrompt]:
    """A player's own, or for a referee everyone's."""
    campaign = member.campaign

    def prompts() -> list[TrainingPrompt]:
        if not _any_wait(TrainingRequest, campaign):
            return []
        waiting = training_requests(campaign).filter(waiting=True)
        seen = in_sight(member, (request.entry for request in waiting))
        return [training_prompt(member, request) for request in waiting if request.entry in seen]

    # Every player sees the same requests in the log, so they share one list.
    shared = cache.get(
        key=("requests", campaign.uid, member.is_referee),
        version=campaign.stamp,
        make=prompts,
        weigh=lambda rows: ENTRY_BYTES * len(rows),
    )
    sheets = roster_of(member).sheets
    return [each for each in shared if each.character in sheets and plays(member, sheets[each.character])]


def _any_wait(model: type[Pending], campaign: Campaign) -> bool:
    """Nearly always none does, and this finds that out without the cost of building the query that loads them."""
    table = model._meta.db_table
    return bool(sql.select(f"SELECT id FROM {table} WHERE campaign_id = %s AND waiting LIMIT 1", campaign.pk))


def _concerns(member: Member, call: CalledCheck) -> bool:
    sheet = roster_of(member).sheets.get(call.entry.subject)
    return bool(sheet and plays(member, sheet) and in_sight(member, [call.entry]))


def call_prompt(member: Member, call: CalledCheck) -> CallPrompt:
    """A player is shown no hidden opponent. With no other, the call reads as their own side of it, with no note."""
    # The skill may be one that is not listed, whose usual ability the player cannot look up.
    whole = roster_for(member.campaign, secrets=True)
    request = decide_visibility(whole, call.asked, is_call=True)
    sheet = roster_of(member).sheet(call.entry.subject)
    blind = request.visibility == Visibility.BLIND
    private = request.visibility == Visibility.PRIVATE
    prompt = CallPrompt(call.entry.uid, call.entry.batch, sheet.id, sheet.name, call.skill, blind, private)
    if blind and not member.is_referee:
        return prompt

    is_kept_from_them = request.is_against_the_hidden and not member.is_referee
    prompt = replace(prompt, note="" if is_kept_from_them else request.note)
    try:
        (checks,) = prepare_checks(whole, request)
    except Refusal as refusal:
        return replace(prompt, reading=refusal.message if member.is_referee else "")
    if is_kept_from_them:
        checks = [PreparedCheck(checks[0].check.side.own_check)]
    elif request.opponents and not member.is_referee:
        checks = [each for each, opponent in zip(checks, request.opponents, strict=True) if not opponent.hidden]
    own = checks[0].check
    prompt = replace(prompt, dice=own.dice.to_throw if own.dice else "")
    # A roll for a total is rare enough to hint at a hidden opponent, so it reads as any hidden target does.
    would_ask_for_a_total = is_kept_from_them and own.number is None
    if (request.hide_target or would_ask_for_a_total) and not member.is_referee:
        return replace(prompt, reading=describe_check(own, hide_target=True))
    return replace(
        prompt,
        reading=" ".join(each.reading for each in checks),
        odds="; ".join(odds_in_words(each.odds) for each in checks),
    )


def training_prompt(member: Member, request: TrainingRequest) -> TrainingPrompt:
    roster = roster_of(member)
    text = line_of(request.entry, roster, member.campaign.almanac).text
    prompt = TrainingPrompt(request.entry.uid, request.entry.subject, text, is_project=bool(request.project))
    enrolment = enrolment_of(request, roster)
    if enrolment.teacher and enrolment.teacher.character not in ("", *roster.characters):
        enrolment = replace(enrolment, teacher=TeacherChoice(name=UNNAMED_TEACHER, rank=roster.rules.ranks[-1].name))
    try:
        quoted = quote_course(roster, enrolment)
    except Refusal as refusal:
        return replace(prompt, obstacle=refusal.message)
    if quoted.course is None:
        return replace(prompt, obstacle="The referee names the days and the price.")
    could_be_booked = bool(quoted.clash) and not quote_course(roster, replace(enrolment, when_free=True)).obstacle
    return replace(
        prompt,
        terms=_terms(quoted, quoted.course, member.campaign),
        obstacle=quoted.obstacle.message if quoted.obstacle else "",
        price=quoted.course.price,
        days=quoted.course.days,
        could_be_booked=could_be_booked,
        remarks=(*_about_the_teacher(roster, request, quoted), *moves_in_words(quoted, member.campaign.almanac)),
        clear_day=quoted.clear_day if member.is_referee and (could_be_booked or not quoted.obstacle) else None,
    )


def _about_the_teacher(roster: Roster, request: TrainingRequest, quoted: Quote) -> Iterator[str]:
    """Tells the referee what the player claimed of a teacher with no sheet, where the record does not bear it out."""
    teacher = quoted.teacher
    if not (roster.secrets and request.teacher_name and teacher and quoted.skill) or teacher.character:
        return
    if teacher.rank != request.teacher_rank:
        claimed, recorded = map(roster.rules.rank_name, (request.teacher_rank, teacher.rank))
        yield f"The request calls {teacher.name} {claimed}. The rank on record, {recorded}, is the one that counts."
    elif doubt := doubt_about_teacher(roster, teacher, quoted.skill):
        yield doubt


def moves_in_words(quoted: Quote, almanac: Almanac) -> list[str]:
    """A sentence for each booking that the course would move."""

    def sentence(move: Move) -> str:
        assert move.was.start is not None, "Only a booking with a first day can move."
        booking = f"{course_name(quoted.party, move.was.course)}, booked for {almanac.date(move.was.start).text},"
        if move.start is None:
            return f"{booking} would wait with no first day in sight."
        return f"{booking} would move to {almanac.date(move.start).text}."

    return list(map(sentence, quoted.moves))


def _terms(quoted: Quote, course: Course, campaign: Campaign) -> str:
    price = quoted.asked.price_dice or f"{course.price:,}"
    days = f"{quoted.asked.days_dice} days" if quoted.asked.days_dice else counted(course.days, "day")
    terms = f"{price} gp and {days}"
    if quoted.end is None:
        return f"{terms}, with no end in sight."
    ending = f"ending {'by ' if quoted.asked.days_dice else ''}{campaign.almanac.date(quoted.end).text}"
    if quoted.later_start is None:
        return f"{terms}, {ending}."
    return f"{terms}, {ending} if begun on {campaign.almanac.date(quoted.later_start).text}."
