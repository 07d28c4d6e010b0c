"""Which lists the referee keeps, and how each is titled, edited and described on its page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaign.errors import Missing
from campaign.models import Member
from campaign.wording import and_list, counted, signed
from skills import models
from skills.forms import catalogue as forms
from skills.forms.places import LightForm, PlaceForm
from skills.forms.referee_rolls import SavedRollForm
from skills.forms.short_lists import write_costs
from skills.models.catalogue import Named
from skills.rules import Visibility, read_referee_roll, stranger_key
from skills.selectors.parties import roster_of
from skills.selectors.party_list import absence_in_words


@dataclass(frozen=True)
class ListPage:
    title: str
    noun: str
    model: type[Named]
    form: type[forms.ListRowForm]
    # The phrases shown beside a row's name. Empty ones are left out.
    phrases: Callable[[Any, Member], list[str]]
    prefetch: tuple[str, ...] = ()

    def describe(self, row: Named, member: Member) -> str:
        return " · ".join(phrase for phrase in self.phrases(row, member) if phrase)


def _about_skill(row: models.Skill, member: Member) -> list[str]:
    return [
        row.ability.upper(),
        row.covers,
        "" if row.target is None else f"target {row.target}",
        "" if row.visibility == Visibility.PUBLIC else f"usually {row.visibility}",
        f"falls back on {row.fallback}" if row.fallback else "",
        f"resisted by {row.resisted_by}" if row.resisted_by else "",
        f"costs {write_costs(row.cost)}" if row.cost else "",
        "thief skill" if row.thievery else "",
        "" if row.listed else "unlisted",
    ]


def _about_background(row: models.Background | models.CharacterClass, member: Member) -> list[str]:
    return sorted(skill.name for skill in row.skills.all())


def _about_class(row: models.CharacterClass, member: Member) -> list[str]:
    marks = ["A race" if row.race else "", "A thief" if row.thief else ""]
    return [*marks, *_about_background(row, member), f"also {', '.join(row.also)}" if row.also else ""]


def _about_saved_check(row: models.SavedCheck, member: Member) -> list[str]:
    check = row.rule
    modifier = signed(check.modifier) if check.modifier else ""
    return [check.skill, check.chance, "hazard" if check.hazard else "", modifier, check.visibility]


def _about_saved_roll(row: models.SavedRoll, member: Member) -> list[str]:
    results = read_referee_roll(row.rule).results
    return [
        row.roll,
        f"adds {row.ability.upper()}" if row.ability else "",
        "its own modifiers" if row.ability and row.modifiers else "",
        counted(len(results), "result") if results else "",
        f"then {and_list(row.then)}" if row.then else "",
        row.visibility,
    ]


def _about_place(row: models.Place, member: Member) -> list[str]:
    return [f"by {row.step}s", f"rest 1 turn in {row.rest_every}" if row.rest_every else ""]


def _about_light(row: models.Light, member: Member) -> list[str]:
    return [f"{row.turns} turns"]


def _about_teacher(row: models.KnownTeacher, member: Member) -> list[str]:
    roster = roster_of(member)
    secrecy = "" if row.listed else "unknown to players"
    key = stranger_key(row.name)
    absences = [roster.party.absence(key, roster.day), *roster.absences_ahead(key)]
    return [
        f"{roster.rules.rank_name(row.rank)} in {row.skill}",
        "hidden" if row.hidden else secrecy,
        *(absence_in_words(each, roster.day, member.campaign.almanac) for each in absences if each),
    ]


LISTS = {
    "skills": ListPage("Skills", "skill", models.Skill, forms.SkillForm, _about_skill),
    "backgrounds": ListPage(
        "Backgrounds", "background", models.Background, forms.BackgroundForm, _about_background, ("skills",)
    ),
    "classes": ListPage("Classes", "class", models.CharacterClass, forms.ClassForm, _about_class, ("skills",)),
    "checks": ListPage("Saved checks", "saved check", models.SavedCheck, forms.SavedCheckForm, _about_saved_check),
    "referee-rolls": ListPage("Referee’s rolls", "roll", models.SavedRoll, SavedRollForm, _about_saved_roll),
    "places": ListPage("Places", "place", models.Place, PlaceForm, _about_place),
    "lights": ListPage("Lights", "light", models.Light, LightForm, _about_light),
    "teachers": ListPage(
        "Teachers", "teacher", models.KnownTeacher, forms.KnownTeacherForm, _about_teacher, ("skill",)
    ),
}


def find_list(kind: str) -> ListPage:
    if kind not in LISTS:
        raise Missing("There is no such list.")
    return LISTS[kind]
