"""The referee's lists: skills, backgrounds, classes, saved checks and rolls, places, lights and teachers."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any, TypeVar

from django.db.models import RestrictedError
from pydantic_core import to_jsonable_python

from campaign import limits
from campaign.errors import Refusal
from campaign.models import Member
from campaign.wording import name_key
from skills.models import (
    FACTS_WITH_A_SKILL,
    Background,
    Character,
    CharacterClass,
    KnownTeacher,
    Light,
    Origin,
    Place,
    SavedCheck,
    SavedRoll,
    Skill,
)
from skills.models.catalogue import Named
from skills.rules import (
    MOST_LIGHTS,
    MOST_PLACES,
    ClassRule,
    Course,
    Event,
    LightRule,
    PlaceRule,
    RefereeRollRule,
    RulesFault,
    SavedCheckRule,
    SkillRule,
    by_name_key,
    keeping_printed_name,
    must_be_a_chain,
    must_be_a_place,
    read_referee_roll,
    read_saved_chance,
    stranger_key,
    tidied,
)
from skills.selectors.catalogue import find_row, in_use
from skills.services.setup.class_names import follow_class_removal, follow_class_rename
from skills.services.setup.renaming import (
    follow_new_chance,
    follow_place_rename,
    follow_roll_removal,
    follow_roll_rename,
    follow_skill_removal,
    follow_skill_rename,
)
from skills.services.writing.changes import Change, changing_campaign

Row = TypeVar("Row", bound=Named)
MOST_ROWS: dict[type[Named], int] = {Place: MOST_PLACES, Light: MOST_LIGHTS}
EDIT_THE_LISTS = "edit the campaign’s lists"


def save(*, member: Member, model: type[Row], id: str = "", changes: Mapping[str, Any]) -> Row:
    """Adds a row, or changes only the named fields of the one with this id."""
    member.require_referee(EDIT_THE_LISTS)
    with changing_campaign(member) as change:
        others = model._default_manager.filter(campaign=change.campaign).exclude(uid=id)
        most = MOST_ROWS.get(model, limits.LIST_ROWS)
        if others.count() >= most:
            raise Refusal(f"This list has reached its limit of {most:,}.")
        row = find_row(member, model, id) if id else model(campaign=change.campaign)
        old_name = row.name
        row.name = limits.clean_name(changes.get("name", row.name))
        namesakes = [each for each in others if name_key(each.name) == name_key(row.name)]
        if model is not KnownTeacher and any(in_use(member, namesakes)):
            raise Refusal(f"There is already a {model._meta.verbose_name} called {row.name}.", "name")
        if isinstance(row, KnownTeacher) and old_name and name_key(old_name) != name_key(row.name):
            _name_must_be_spare(change, row, old_name)
        FILLERS[model](change, row, changes)
        if isinstance(row, Skill | CharacterClass) and old_name:
            row.also = keeping_printed_name(row.also, old_name, row.name)
        row.save()
        if isinstance(row, Skill):
            _take_over(row, unused=[each.pk for each in namesakes])
        if isinstance(row, Origin) and "skills" in changes:
            row.skills.set(change.find_or_add_skill(name, "skills").pk for name in changes["skills"])
        if old_name and old_name != row.name:
            _follow_rename(change, row, old_name)
        if isinstance(row, SavedRoll | Place):
            _must_be_playable_together(change)
        change.journal.note_for_referees(f"The {model._meta.verbose_name} {row.name} is {'edited' if id else 'added'}.")
    return row


def remove(*, member: Member, model: type[Named], id: str) -> str:
    member.require_referee(EDIT_THE_LISTS)
    with changing_campaign(member) as change:
        row = find_row(member, model, id)
        if isinstance(row, KnownTeacher):
            _name_must_be_spare(change, row, row.name)
        says = f"The {model._meta.verbose_name} {row.name} is removed."
        change.journal.note_for_referees(says)
        change.journal.refresh_everyone = isinstance(row, KnownTeacher) and row.listed and not row.hidden
        try:
            row.delete()
        except RestrictedError:
            advice = "It can be renamed, or merged into another skill."
            raise Refusal(f"{row.name} is part of a character’s history, so it stays. {advice}") from None
        if isinstance(row, Skill):
            follow_skill_removal(change, row.name)
        elif isinstance(row, SavedRoll):
            follow_roll_removal(change)
        elif isinstance(row, CharacterClass):
            follow_class_removal(change, row)
    return says


def _take_over(skill: Skill, unused: list[int]) -> None:
    """A skill of the same name that has gone out of use hands on the void facts that still refer to it."""
    for model in (*FACTS_WITH_A_SKILL, KnownTeacher):
        model.objects.filter(skill__in=unused).update(skill=skill)
    Skill.objects.filter(pk__in=unused).delete()


def _copy(row: Named, changes: Mapping[str, Any], *names: str) -> None:
    for name in set(names) & set(changes):
        setattr(row, name, changes[name])


def _fill_skill(change: Change, row: Skill, changes: Mapping[str, Any]) -> None:
    stored = {field.name: getattr(row, field.name) for field in fields(SkillRule)}
    skill = asdict(tidied(SkillRule, {**stored, **changes}))
    _copy(row, skill, *skill)
    row.kept = True
    try:
        change.rules.must_be_a_fallback(row.fallback)
    except Refusal as refusal:
        raise Refusal(refusal.message, "fallback") from None
    if changes.get("resisted_by") and row.resisted_by:
        row.resisted_by = _resisting_skill(change, row)
    if "also" in changes:
        _other_names_must_be_free(change, row)


def _resisting_skill(change: Change, row: Skill) -> str:
    """Its name. It is kept in the list from now on, so that it cannot go out of use and leave nothing to resist."""
    resisting = change.roster.skill_named(row.resisted_by)
    if resisting.id == row.uid or name_key(resisting.name) == name_key(row.name):
        raise Refusal("Name another skill, or leave this blank for a skill that meets itself.", "resisted_by")
    if not resisting.id:
        raise Refusal(f"There is no skill called {resisting.name}. Add it to the list first.", "resisted_by")
    Skill.objects.filter(pk=resisting.pk).update(kept=True)
    return resisting.name


def _other_names_must_be_free(change: Change, row: Skill) -> None:
    for name in row.also:
        found = change.roster.skill_named(name)
        if found.id and found.id != row.uid:
            raise Refusal(f"“{name}” already finds the skill {found.name}.", "also")


def _fill_class(change: Change, row: CharacterClass, changes: Mapping[str, Any]) -> None:
    given = {name: changes.get(name, getattr(row, name)) for name in ("thief", "xp", "also", "race")}
    _copy(row, to_jsonable_python(tidied(ClassRule, {"name": row.name, **given})), *given)
    for other in change.party.classes if "also" in changes else ():
        taken = {name_key(name) for name in (other.name, *other.also)} if other.id != row.uid else set()
        for name in row.also:
            if name_key(name) in taken:
                raise Refusal(f"“{name}” already finds {other.name}.", "also")


def _fill_saved_check(change: Change, row: SavedCheck, changes: Mapping[str, Any]) -> None:
    stored = asdict(row.rule) if row.pk else {}
    # A field that is left blank takes its default.
    given = {name: value for name, value in {**stored, **changes}.items() if value is not None}
    check = tidied(SavedCheckRule, given)
    check = replace(check, skill=change.roster.skill_named(check.skill or check.name).name)
    row.asked = replace(check, chance=read_saved_chance(change.rules, check.chance, hazard=check.hazard)).request


def _fill_saved_roll(change: Change, row: SavedRoll, changes: Mapping[str, Any]) -> None:
    roll = tidied(RefereeRollRule, {**asdict(row.rule), **changes})
    roll = replace(roll, roll=read_referee_roll(roll).roll)
    if row.pk and roll.roll != row.roll:
        follow_new_chance(change, row.rule, roll)
    columns = to_jsonable_python(roll)
    _copy(row, columns, *columns)


def _fill_place(change: Change, row: Place, changes: Mapping[str, Any]) -> None:
    """Once its figures have been changed, they are this table's own."""
    place = tidied(PlaceRule, {**asdict(row.rule), **changes})
    columns = to_jsonable_python(replace(place, house=place.house or place != row.rule))
    _copy(row, columns, *columns)


def _fill_light(change: Change, row: Light, changes: Mapping[str, Any]) -> None:
    turns = tidied(LightRule, {"name": row.name, "turns": changes.get("turns", row.turns)}).turns
    row.house = row.house or turns != row.turns
    row.turns = turns


def _must_be_playable_together(change: Change) -> None:
    """A change to one saved roll can lengthen or close a chain that begins with another, or in a place."""
    saved = by_name_key(row.rule for row in SavedRoll.objects.filter(campaign=change.campaign).order_by("pk"))
    for roll in saved.values():
        must_be_a_chain(roll.name, roll.then, saved)
    for place in Place.objects.filter(campaign=change.campaign).order_by("pk"):
        try:
            must_be_a_place(place.rule, change.rules, saved)
        except RulesFault as fault:
            raise Refusal(fault.reason, str(fault.place[0])) from None


def _fill_teacher(change: Change, row: KnownTeacher, changes: Mapping[str, Any]) -> None:
    was_listed = bool(row.pk and row.listed)
    _copy(row, changes, "listed")
    row.kept = True
    was_hidden = stranger_key(row.name) in change.party.hidden_teachers
    # A second skill for a hidden teacher must not bring them to light, though its form has the box unticked.
    wants_hidden = changes.get("hidden", was_hidden or row.hidden)
    row.hidden = wants_hidden if row.pk else wants_hidden or was_hidden
    namesakes = _other_rows_named(change, row, row.name)
    KnownTeacher.objects.filter(pk__in=[each.pk for each in namesakes]).update(hidden=row.hidden)
    is_known = (was_listed or row.listed) and not row.hidden
    change.journal.refresh_everyone = is_known or (was_hidden != row.hidden and bool(row.pk))
    if "skill" in changes:
        row.skill_id = change.find_or_add_skill(changes["skill"]).pk
    if "rank" in changes:
        row.rank = change.rules.read_rank(changes["rank"])


def _other_rows_named(change: Change, row: KnownTeacher, name: str) -> list[KnownTeacher]:
    others = KnownTeacher.objects.filter(campaign=change.campaign).exclude(uid=row.uid)
    return [other for other in others if name_key(other.name) == name_key(name)]


def _name_must_be_spare(change: Change, row: KnownTeacher, name: str) -> None:
    """Courses know a teacher by name, so the last row of a name stays while it hides them or can bring them back."""
    key = stranger_key(name)
    facts: list[Course | Event] = [*change.party.courses, *change.party.events]
    has_another_row = any(in_use(change.member, _other_rows_named(change, row, name)))
    if has_another_row or all(not fact.teacher or fact.teacher.key != key for fact in facts):
        return
    if key in change.party.hidden_teachers:
        raise Refusal(f"{name} is hidden, and players would see that name on old courses. Stop hiding them first.")
    if change.party.absence(key, change.today) or change.roster.absences_ahead(key):
        raise Refusal(f"{name} is away, or is booked to be. Bring them back first.")


FILLERS: dict[type[Named], Callable[[Change, Any, Mapping[str, Any]], None]] = {
    Skill: _fill_skill,
    Background: lambda change, row, changes: None,
    CharacterClass: _fill_class,
    SavedCheck: _fill_saved_check,
    SavedRoll: _fill_saved_roll,
    Place: _fill_place,
    Light: _fill_light,
    KnownTeacher: _fill_teacher,
}


def _follow_rename(change: Change, row: Named, old: str) -> None:
    """What refers to the row by name goes on referring to it."""
    if isinstance(row, Skill):
        follow_skill_rename(change, old, row.name)
    elif isinstance(row, Background):
        _rename_background_on_sheets(change, old, row.name)
    elif isinstance(row, CharacterClass):
        follow_class_rename(change, old, row)
    elif isinstance(row, SavedRoll):
        follow_roll_rename(change, old, row.name)
    elif isinstance(row, Place):
        follow_place_rename(change, old, row.name)


def _rename_background_on_sheets(change: Change, old: str, new: str) -> None:
    for character in change.party.characters.values():
        if name_key(character.background) == name_key(old):
            Character.objects.filter(pk=character.pk).update(background=new)
