"""Puts the difference between two states of the party into sentences."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.calendars.almanac import Almanac
from campaign.models import Campaign, Entry, Member
from campaign.wording import and_list, counted
from skills.models import Kind
from skills.rules import UNRANKED, CourseLine, Roster, Sheet, is_stranded
from skills.selectors import prompts
from skills.selectors.expedition import Expedition
from skills.selectors.parties import roster_of
from skills.selectors.secrecy.entries import in_sight


@dataclass(frozen=True)
class Effects:
    """What an act would do to the date, to the sheets in order of the party, and to what waits for an answer."""

    sentences: tuple[str, ...]


def effects_between(before: Roster, after: Roster, almanac: Almanac) -> Effects:
    sentences = []
    if after.day != before.day:
        sentences.append(f"It will be {almanac.date(after.day).full}.")
    stranded = {id for id in after.party.progress if is_stranded(after.party, id)}
    as_able = before.as_able_in(after)
    for id, old in before.sheets.items():
        new = after.sheets.get(id)
        if new is None:
            sentences.append(f"{old.name} leaves the campaign.")
            continue
        sentences += _whereabouts(old, new, after.day, almanac)
        if old.character.level_text != new.character.level_text:
            sentences.append(f"{new.name} will be level {new.character.level_text}.")
        if id not in as_able:
            sentences += _ranks(old, new)
            sentences += chances_changed(old, new)
        sentences += _points(old, new)
        sentences += _courses(new.name, before.courses(id), after.courses(id), stranded, almanac)
        sentences += _purse(old, new)
        sentences += _experience(old, new)
    return Effects(tuple(sentences))


def what_a_level_changes(old: Sheet, new: Sheet) -> list[str]:
    return [*_ranks(old, new), *chances_changed(old, new), *_points(old, new)]


def changes_to_calendar(before: Campaign, after: Campaign) -> Iterator[str]:
    if (before.calendar, before.epoch) != (after.calendar, after.epoch):
        yield f"The calendar changes, and today will be {after.today.full}."


def changes_to_expedition(before: Expedition, after: Expedition) -> Iterator[str]:
    old_place, new_place = (each.place.name if each.place else "" for each in (before, after))
    if old_place != new_place:
        yield f"The party’s place will be {new_place}." if new_place else "The party will be in no place."
    if before.guide != after.guide:
        yield f"{after.guide_name or 'Nobody'} will be the guide."
    if before.turn != after.turn:
        yield f"It will be turn {after.turn:,}."
    for timer in after.timers:
        if timer not in before.timers:
            yield f"{timer.name} will have {counted(timer.turns_left, 'turn')} left."
    running = {timer.id for timer in after.timers}
    for timer in before.timers:
        if timer.id not in running:
            yield f"{timer.name} will be out."


def waiting_titles(member: Member) -> dict[Entry, str]:
    """What to call each waiting call and request to train that this seat can see, by its entry."""
    roster = roster_of(member)
    calls = {call.entry: call for call in prompts.called_checks(member.campaign).filter(waiting=True)}
    requests = {each.entry: each for each in prompts.training_requests(member.campaign).filter(waiting=True)}
    titles = {}
    for entry in in_sight(member, calls):
        titles[entry] = f"The call for {roster.characters[entry.subject].name} to roll {calls[entry].skill}"
    for entry in in_sight(member, requests):
        asked = requests[entry]
        aim = (
            f"for “{asked.project}”"
            if asked.project
            else f"to train to {roster.rules.rank_name(asked.rank)} {asked.skill}"
        )
        titles[entry] = f"{roster.characters[entry.subject].name}’s request {aim}"
    return titles


def changes_to_waiting(member: Member, before: dict[Entry, str]) -> Iterator[str]:
    """What has closed or reopened since `waiting_titles` gave `before`."""
    after = waiting_titles(member)
    closed = [entry for entry in before if entry not in after]
    requests = prompts.training_requests(member.campaign).filter(entry__in=closed)
    approved = {request.entry for request in requests.filter(closed_by__kind=Kind.TRAINING)}
    for entry in closed:
        yield f"{before[entry]} is {'approved' if entry in approved else 'withdrawn'}."
    for entry, title in after.items():
        if entry not in before:
            yield f"{title} waits for an answer again."


def _whereabouts(old: Sheet, new: Sheet, day: int, almanac: Almanac) -> Iterator[str]:
    for period in new.booked_absences:
        if period not in (old.absence, *old.booked_absences):
            until = "" if period.end is None else f" until {almanac.date(period.end).text}"
            yield f"{new.name} will be away from {almanac.date(period.start).text}{until}."
    starts = {period.start for period in (new.absence, *new.booked_absences) if period}
    for period in old.booked_absences:
        if period.start > day and period.start not in starts:
            yield f"{new.name} will not leave on {almanac.date(period.start).text}."
    if old.absence == new.absence:
        return
    if new.absence is None:
        yield f"{new.name} will be with the party."
    elif new.absence.end is None:
        yield f"{new.name} will be {new.status}."
    else:
        yield f"{new.name} will be {new.status} until {almanac.date(new.absence.end).text}."


def _ranks(old: Sheet, new: Sheet) -> Iterator[str]:
    skills_by_change: dict[str, list[str]] = defaultdict(list)
    for id, line in {**old.skills, **new.skills}.items():
        if new.rank(id) == UNRANKED:
            skills_by_change["loses"].append(line.skill.name)
        elif new.rank(id) < old.rank(id):
            skills_by_change[f"falls to {line.rank_name} in"].append(line.skill.name)
        elif new.rank(id) > old.rank(id) or line.rank_name != old.skills[id].rank_name:
            skills_by_change[f"will be {line.rank_name} in"].append(line.skill.name)
    for change, skills in skills_by_change.items():
        yield f"{new.name} {change} {and_list(skills)}."


def chances_changed(old: Sheet, new: Sheet) -> Iterator[str]:
    """One sentence, if any own chance differs between the two sheets."""
    changes = []
    for id, line in {**old.chances, **new.chances}.items():
        if id not in new.chances:
            changes.append(f"{line.skill.name} {line.text} is lost")
        elif id not in old.chances:
            changes.append(f"{line.skill.name} {line.text} is new")
        elif old.chances[id].text != line.text:
            changes.append(f"{line.skill.name} from {old.chances[id].text} to {line.text}")
    if changes:
        yield f"{new.name}’s chances change: {', '.join(changes)}."


def _points(old: Sheet, new: Sheet) -> Iterator[str]:
    if new.points_overspent > old.points_overspent:
        yield f"{new.name} will have spent {counted(new.points_overspent, 'point')} too many."
    elif (old.points_left or 0) != (new.points_left or 0):
        yield f"{new.name} will have {counted(new.points_left or 0, 'point')} to spend, not {old.points_left or 0:,}."


def _courses(
    pupil: str, old: list[CourseLine], new: list[CourseLine], stranded: set[str], almanac: Almanac
) -> Iterator[str]:
    def title(course: CourseLine) -> str:
        return f"{pupil}’s project “{course.title}”" if course.is_project else f"{pupil}’s course to {course.aim}"

    earlier = {course.id: course for course in old}
    for course in new:
        was = earlier.pop(course.id, None)
        if was and was.end == course.end:
            continue
        if course.state == "cancelled":
            yield f"{title(course)} is cancelled."
            continue
        if course.id in stranded:
            yield f"{title(course)} cannot begin without the rank before it. It stays booked and paid for."
            continue
        if course.end is None:
            yield f"{title(course)} waits, with no end in sight."
            continue
        instead = f", not {almanac.date(was.end).text}" if was and was.end is not None else ""
        begins = ""
        if course.state == "booked" and course.start is not None:
            begins = f" begins on {almanac.date(course.start).text} and"
        yield f"{title(course)}{begins} ends on {almanac.date(course.end).text}{instead}."
    for course in earlier.values():
        yield f"{title(course)} becomes void."


def _purse(old: Sheet, new: Sheet) -> Iterator[str]:
    def words(gold: int | None) -> str:
        return "being kept on paper" if gold is None else f"{gold:,} gp"

    if old.gold != new.gold:
        yield f"{new.name}’s purse goes from {words(old.gold)} to {words(new.gold)}."


def _experience(old: Sheet, new: Sheet) -> Iterator[str]:
    def words(xp: int | None) -> str:
        return "being kept on paper" if xp is None else f"{xp:,} XP"

    if old.xp != new.xp:
        yield f"{new.name}’s experience goes from {words(old.xp)} to {words(new.xp)}."
