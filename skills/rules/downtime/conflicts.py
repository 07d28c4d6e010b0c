"""What later facts rest on earlier ones, so that backdating or voiding cannot quietly undermine them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from skills.rules.characters.party import END_OF_DAY, Party
from skills.rules.characters.records import Character
from skills.rules.downtime.facts import Course, EventKind
from skills.rules.downtime.interruptions import covering, pauses
from skills.rules.downtime.progress import Progress, Stretch
from skills.rules.downtime.schedule import NEVER
from skills.rules.systems.ranks import UNRANKED, Rank


@dataclass(frozen=True)
class Conflict:
    """`key` says which facts conflict, so that the same conflict is recognised before and after a change."""

    key: tuple[str, str]
    message: str
    is_debt: bool = False


def new_conflict(before: Party, after: Party, *, allow_debt: bool = False) -> str | None:
    """The first conflict that `after` has and `before` had not. An old one, such as a lost level leaves, is allowed."""
    found = {conflict.key: conflict for conflict in _conflicts(after)}
    if not found:
        return None
    old_keys = {conflict.key for conflict in _conflicts(before)}
    for conflict in found.values():
        is_allowed = conflict.key in old_keys or (conflict.is_debt and allow_debt)
        if not is_allowed:
            return conflict.message
    return None


def stranded_booking(before: Party, after: Party, today: int) -> str | None:
    """A booking that has begun may slide, but it may not lose its prerequisite for good."""
    for id, progress in after.progress.items():
        course = progress.course
        had_begun = id in before.progress and before.progress[id].has_begun_by(today)
        if not had_begun or progress.start is not None or progress.cancelled:
            continue
        if after.rank(course.character, course.skill, NEVER) < course.prerequisite:
            return _rests_on(after, course, course.character, course.prerequisite)
    return None


def level_undermined(before: Party, after: Party, today: int) -> str | None:
    """A level may not be taken from under a later one."""
    for id in after.characters.keys() & before.characters.keys():
        had = before.level_gains(id, today)
        has = {gain.id for gain in after.level_gains(id, today)} if had else set()
        first_lost = next((place for place, gain in enumerate(had) if gain.id not in has), len(had))
        kept_after_a_loss = [gain for gain in had[first_lost:] if gain.id in has]
        if kept_after_a_loss:
            later = before.character_on(id, kept_after_a_loss[-1].day, kept_after_a_loss[-1].order)
            return f"{later.name}’s level {later.level_text} rests on the one before it. Void the later level first."
    return None


def _rests_on(party: Party, course: Course, character: str, rank: Rank) -> str:
    who = party.characters[character].name
    return f"{course_name(party, course)} rests on {who} being {party.rules.rank_name(rank)} by then."


def course_name(party: Party, course: Course) -> str:
    if course.project:
        return f"{party.characters[course.character].name}’s project “{course.project}”"
    rank = party.rules.rank_name(course.rank)
    return f"{party.characters[course.character].name}’s course to {rank} {party.skills[course.skill].name}"


def teaching_while_training(party: Party, own: Progress, taught: Progress) -> str | None:
    """Nobody teaches and trains on one day. Says so if the pupil of `own` would also be teaching `taught`."""
    teacher = own.course.character
    lessons = [each for each in taught.stretches if each.teacher and each.teacher.character == teacher]
    for lesson, study in product(lessons, own.stretches):
        if _share_a_working_day(lesson, study):
            sharing = f"would share days with teaching {course_name(party, taught.course)}"
            return f"{course_name(party, own.course)} {sharing}. Pause one, or change the teacher."
    return None


def _conflicts(party: Party) -> Iterator[Conflict]:
    for course in party.courses:
        yield from _unmet_ranks(party, course)
        yield from _missing_causes(party, course)
        yield from _busy_teachers(party, course)
    for character in party.characters.values():
        yield from _overlapping_courses(party, character)
        yield from _raised_without_leaving(party, character)
        yield from _debts(party, character)


def _unmet_ranks(party: Party, course: Course) -> Iterator[Conflict]:
    """The pupil needs a rank when the course begins, and each teacher with a sheet needs one on taking it up."""
    progress = party.progress[course.id]
    if progress.start is None or not progress.stretches:
        return
    needs = [(course.character, course.prerequisite, progress.start, END_OF_DAY if course.is_booking else course.order)]
    appointments = [(course.teacher, course.day, course.order)]
    appointments += [(event.teacher, event.day, event.order) for event in party.events_of(course.id)]
    for teacher, day, order in appointments:
        if teacher and teacher.character:
            needs.append((teacher.character, _rank_to_teach_from(party, course, day), day, order))

    for character, rank, day, order in needs:
        if rank and party.rank(character, course.skill, day, order) < min(rank, party.rules.top_rank):
            yield Conflict((character, course.id), _rests_on(party, course, character, rank))


def _rank_to_teach_from(party: Party, course: Course, day: int) -> Rank:
    """The least rank of a teacher for what is left of the course on this day."""
    stretches_left = [stretch for stretch in party.progress[course.id].stretches if stretch.start >= day]
    first_rank_left = stretches_left[0].rank if stretches_left else UNRANKED
    needs = [stage.needs for stage in course.stages if stage.needs and stage.rank >= first_rank_left]
    return max(needs, default=UNRANKED)


def _missing_causes(party: Party, course: Course) -> Iterator[Conflict]:
    """A lesson used needs the lesson, a refund needs the fee, and a resume needs the pause."""
    name = course_name(party, course)
    if course.lesson and all(event.id != course.lesson for event in party.events_of(course.character)):
        yield Conflict(("lesson", course.id), f"{name} took that free course.")
    if any(amount < 0 for amount in party.fees_paid(course.id).values()):
        yield Conflict(("refund", course.id), f"That fee for {name} was later refunded. Void the refund first.")
    was_refunded = any(event.kind == EventKind.GOLD and event.amount > 0 for event in party.events_of(course.id))
    if was_refunded and not party.fees_paid(course.id) and not party.progress[course.id].cancelled:
        yield Conflict(("unpaid", course.id), f"The fee for {name} was refunded. Void the refund first.")
    was_paused = False
    for event in party.events_of(course.id):
        if event.kind == EventKind.PAUSE:
            was_paused = True
        elif event.kind == EventKind.RESUME and not was_paused:
            yield Conflict(("resume", event.id), f"{name} was resumed after that pause. Void the resume first.")


def _busy_teachers(party: Party, course: Course) -> Iterator[Conflict]:
    taught = party.progress[course.id]
    teachers = {stretch.teacher.character for stretch in taught.stretches if stretch.teacher}
    for teacher in sorted(teachers):
        for own in party.studies(teacher):
            message = teaching_while_training(party, own, taught)
            if message:
                yield Conflict((own.course.id, course.id), message)


def _overlapping_courses(party: Party, character: Character) -> Iterator[Conflict]:
    begun = [
        progress for progress in party.studies(character.id) if progress.stretches or not progress.course.is_booking
    ]
    studies = sorted(begun, key=lambda progress: (progress.start, progress.course.order))
    running: list[Progress] = []
    for later in studies:
        running = [each for each in running if later.start is not None and each.runs_on(later.start)]
        for earlier in running:
            if message := overlap(party, earlier, later):
                yield Conflict(("overlap", later.course.id), message)
        running.append(later)


def overlap(party: Party, one: Progress, other: Progress) -> str | None:
    """Says so if these runs of one pupil would be under way at once. Only a project may be, in the other's pause."""
    earlier, later = sorted((one, other), key=lambda progress: (progress.start or 0, progress.course.order))
    if later.start is None or not earlier.runs_on(later.start):
        return None
    earlier_name, later_name = course_name(party, earlier.course), course_name(party, later.course)
    if not (later.course.project and covering(pauses(party.events_of(earlier.course.id)), later.start)):
        return f"{earlier_name} would still be running when {later_name} began."
    if any(_share_a_working_day(*pair) for pair in product(earlier.stretches, later.stretches)):
        return f"{earlier_name} would share days with {later_name}. One must stay paused until the other ends."
    return None


def _share_a_working_day(one: Stretch, other: Stretch) -> bool:
    return not (one.stop or other.stop) and (one.covers(other.start) or other.covers(one.start))


def _raised_without_leaving(party: Party, character: Character) -> Iterator[Conflict]:
    days_back_in_play = {period.end for period in party.absences(character.id) if period.kind != EventKind.AWAY}
    for event in party.events_of(character.id):
        if event.kind == EventKind.RAISED and event.day not in days_back_in_play:
            yield Conflict(("raised", event.id), f"{character.name} was later brought back into play. Void that first.")


def _debts(party: Party, character: Character) -> Iterator[Conflict]:
    purse = character.opening_gold
    if purse is None:
        return
    for payment in party.payments(character.id):
        purse += payment.amount
        if purse < 0 and payment.amount < 0:
            paid_for = party.progress.get(payment.course)
            what = course_name(party, paid_for.course) if paid_for else f"a payment of {-payment.amount:,} gp"
            message = f"{character.name} would have been {-purse:,} gp short for {what}."
            yield Conflict(("purse", payment.id), message, is_debt=True)
