"""What a change to the settings or the lists would take away, for the warning that comes before it."""

from collections.abc import Callable

from campaign.forms.base import Values
from campaign.models import Member
from campaign.wording import and_list, counted, name_key, some_of
from skills import models
from skills.models.catalogue import Named
from skills.rules import Sheet, names_a_race
from skills.selectors.effects import effects_between
from skills.selectors.expedition import route_of
from skills.selectors.parties import roster_of
from skills.services.writing.rehearsal import rehearsing


def if_ranks_are_lost(member: Member, act: Callable[[Member], object]) -> Values:
    """A dialog's warning of all that the act would do, or nothing if nobody would be the worse for it."""
    before = roster_of(member)
    with rehearsing(member) as stand_in:
        act(stand_in)
        after = roster_of(stand_in)
    someone_loses = any(
        _is_worse_off(sheet, after.sheets[id]) for id, sheet in before.sheets.items() if id in after.sheets
    )
    return {"effects": effects_between(before, after, member.campaign.almanac)} if someone_loses else {}


def _is_worse_off(old: Sheet, new: Sheet) -> bool:
    return any(new.rank(skill) < old.rank(skill) for skill in old.skills) or bool(old.chances.keys() - new.chances)


def lost_by_removing(member: Member, row: Named) -> list[str]:
    """What a removal takes that is on no sheet."""
    sentences = []
    if isinstance(row, models.SavedCheck):
        sentences.append("It leaves the roller. Rolls already made stay in the log.")
    elif isinstance(row, models.SavedRoll):
        sentences.append("It leaves the table. Rolls already made stay in the log.")
        if users := _users_of_roll(member, row.name):
            sentences.append(f"It will no longer be rolled by {some_of(users)}.")
    elif isinstance(row, models.Place):
        if route_of(member.campaign).place == row.rule:
            sentences.append("The party is there, and will be in no place.")
    elif isinstance(row, models.Light):
        sentences.append("It leaves the table. One that is burning goes on.")
    elif isinstance(row, models.KnownTeacher):
        sentences.append(
            f"The page on learning stops offering {row.name} for {row.skill}. A course already begun goes on."
        )
    elif isinstance(row, models.Skill):
        if origins := _origins_giving(row):
            sentences.append(f"It will no longer be given by {origins}.")
        if table_rows := models.TableRow.objects.filter(skill=row).count():
            sentences.append(f"The tables lose its {counted(table_rows, 'row')}.")
        roster = roster_of(member)
        resisted = [each.name for each in roster.skills.values() if name_key(each.resisted_by) == name_key(row.name)]
        if resisted:
            sentences.append(f"It will no longer resist {and_list(resisted)} in a contest.")
        if roster.rules.without_certain_faces_in([row.name]) != roster.rules:
            sentences.append("Its certain faces leave the rules.")
        if teachers := _teachers_of(member, row):
            sentences.append(f"Its teachers leave the list: {teachers}.")
        if users := _users_of_skill(member, row.name):
            sentences.append(f"It is rolled by {some_of(users)}, whose odds will be those of a skill that nobody has.")
    else:
        sentences += _lost_with_an_origin(member, row)
    return [*sentences, "This cannot be undone."]


def _users_of_skill(member: Member, name: str) -> list[str]:
    checks = [row.rule for row in models.SavedCheck.objects.filter(campaign=member.campaign).order_by("pk")]
    users = [f"the saved check {each.name}" for each in checks if name_key(each.skill or each.name) == name_key(name)]
    places = route_of(member.campaign).places.values()
    return users + [each.name for each in places if name_key(name) in {name_key(roll.skill) for roll in each.rolls}]


def _lost_with_an_origin(member: Member, row: Named) -> list[str]:
    roster = roster_of(member)
    key = name_key(row.name)
    is_a_class = isinstance(row, models.CharacterClass)
    characters = roster.characters.values()
    bearers = [
        each.name for each in characters if key in (each.callings if is_a_class else [name_key(each.background)])
    ]
    sentences = [f"It stays written on the sheets of {some_of(bearers)}."] if bearers else []
    if isinstance(row, models.Origin) and (skills := sorted(skill.name for skill in row.skills.all())):
        sentences.append(f"It will no longer give {some_of(skills)}.")
    rows_are_for = [row.who for row in roster.party.tables] + [row.who for row in roster.rules.points]
    rows = sum(name_key(who) == key for who in rows_are_for) if is_a_class else 0
    if rows and names_a_race(row.name, characters):
        sentences.append(f"The tables keep its {counted(rows, 'row')}, since {row.name} is a race too.")
    elif rows:
        sentences.append(f"The tables and points lose its {counted(rows, 'row')}.")
    return sentences


def _users_of_roll(member: Member, name: str) -> list[str]:
    route = route_of(member.campaign)
    users = [roll.name for roll in route.saved_rolls.values() if name_key(name) in map(name_key, roll.then)]
    for place in route.places.values():
        named = [each for roll in place.rolls for each in (*roll.then, roll.name if roll.is_a_saved_roll else "")]
        if name_key(name) in map(name_key, named):
            users.append(place.name)
    return users


def moved_by_merging(member: Member, skill: models.Skill, kept: str) -> list[str]:
    sentences = [f"The ranks, chances, courses, lessons and rolls of {skill.name} pass to {kept}."]
    if origins := _origins_giving(skill):
        sentences.append(f"{kept} will be given by {origins}.")
    if teachers := _teachers_of(member, skill):
        sentences.append(f"{kept} will be taught by {teachers}.")
    return [*sentences, "This cannot be undone."]


def _origins_giving(skill: models.Skill) -> str:
    backgrounds = models.Background.objects.filter(skills=skill)
    classes = models.CharacterClass.objects.filter(skills=skill)
    return and_list(sorted(origin.name for origin in (*backgrounds, *classes)))


def _teachers_of(member: Member, skill: models.Skill) -> str:
    return and_list(sorted(teacher.name for teacher in roster_of(member).party.teachers if teacher.skill == skill.uid))
