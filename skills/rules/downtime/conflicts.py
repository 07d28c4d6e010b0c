"""What later facts rest on earlier ones, so that backdating or voiding cannot quietly undermine them."""

from collections.abc import Iterator
from itertools import pairwise, product

from skills.rules.characters.party import Party
from skills.rules.downtime.facts import Course, EventKind
from skills.rules.downtime.progress import Progress


def new_conflict(before: Party, after: Party, *, allow_debt: bool = False) -> str | None:
    """The first thing that `after` undermines. What was already so, as after a lost level, is let be."""
    if not (found := dict(_conflicts(after))):
        return None
    old = dict(_conflicts(before))
    new = (key for key in found if key not in old and not (allow_debt and key[0] == "purse"))
    return next((found[key] for key in new), None)


def course_name(party: Party, course: Course) -> str:
    rank = party.rules.rank_names[course.rank]
    return f"{party.characters[course.character].name}’s course to {rank} {party.skills[course.skill].name}"


def _conflicts(party: Party) -> Iterator[tuple[tuple[str, str], str]]:
    for course in party.courses:
        yield from _unmet_ranks(party, course)
        yield from _loose_ends(party, course)
        yield from _divided_days(party, course)
    for character in party.characters.values():
        studies = sorted(party.studies(character.id), key=lambda progress: (progress.course.day, progress.course.order))
        for earlier, later in pairwise(studies):
            if earlier.runs_on(later.course.day):
                names = course_name(party, earlier.course), course_name(party, later.course)
                yield ("overlap", later.course.id), f"{names[0]} would still be running when {names[1]} began."
        ends = {period.end for period in party.absences(character.id) if period.kind != EventKind.AWAY}
        for event in party.events_of(character.id):
            if event.kind == EventKind.RAISED and event.day not in ends:
                yield ("raised", event.id), f"{character.name} was later brought back into play. Void that first."
        if (purse := character.opening_gold) is not None:
            for payment in party.payments(character.id):
                purse += payment.amount
                if purse < 0 and payment.amount < 0:
                    paid = party.progress.get(payment.course)
                    what = course_name(party, paid.course) if paid else f"a payment of {-payment.amount:,} gp"
                    yield ("purse", payment.id), f"{character.name} would have been {-purse:,} gp short for {what}."


def _unmet_ranks(party: Party, course: Course) -> Iterator[tuple[tuple[str, str], str]]:
    needs = [(course.character, course.prerequisite, course.day, course.order)]
    appointments = [(course.teacher, course.day, course.order)]
    appointments += [(event.teacher, event.day, event.order) for event in party.events_of(course.id)]
    for teacher, day, order in appointments:
        if teacher and teacher.character:
            left = [stretch.rank for stretch in party.progress[course.id].stretches if stretch.start >= day]
            stages = (stage for stage in course.stages if not left or stage.rank >= left[0])
            if ranks := [stage.needs for stage in stages if stage.needs]:
                needs.append((teacher.character, max(ranks), day, order))
    for character, rank, day, order in needs:
        if rank and party.rank(character, course.skill, day, order) < rank:
            who, needed = party.characters[character].name, party.rules.rank_names[rank]
            yield (character, course.id), f"{course_name(party, course)} rests on {who} being {needed} by then."


def _divided_days(party: Party, course: Course) -> Iterator[tuple[tuple[str, str], str]]:
    taught = party.progress[course.id]
    teachers = {stretch.teacher.character for stretch in taught.stretches if stretch.teacher}
    for teacher in sorted(teachers):
        for own in party.studies(teacher):
            if clash := divided_days(party, own, taught):
                yield (own.course.id, course.id), clash


def divided_days(party: Party, own: Progress, taught: Progress) -> str | None:
    """Nobody teaches and trains on one day. Says so if the pupil of `own` would also be teaching `taught`."""
    teacher = own.course.character
    lessons = [each for each in taught.stretches if each.teacher and each.teacher.character == teacher]
    for lesson, study in product(lessons, own.stretches):
        if not lesson.stop and not study.stop and (study.covers(lesson.start) or lesson.covers(study.start)):
            sharing = f"would share days with teaching {course_name(party, taught.course)}"
            return f"{course_name(party, own.course)} {sharing}. Pause one, or change the teacher."
    return None


def _loose_ends(party: Party, course: Course) -> Iterator[tuple[tuple[str, str], str]]:
    name = course_name(party, course)
    if course.lesson and all(event.id != course.lesson for event in party.events_of(course.character)):
        yield ("lesson", course.id), f"{name} used that lesson."
    if any(amount < 0 for amount in party.fees_paid(course.id).values()):
        yield ("refund", course.id), f"That fee for {name} was later refunded. Void the refund first."
    paused = False
    for event in party.events_of(course.id):
        paused |= event.kind == EventKind.PAUSE
        if event.kind == EventKind.RESUME and not paused:
            yield ("resume", event.id), f"{name} was resumed after that pause. Void the resume first."
