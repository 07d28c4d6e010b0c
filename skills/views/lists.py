"""Which lists the referee keeps, and how each is titled, edited and described on its page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaign.errors import Missing
from campaign.wording import counted, signed
from skills import models
from skills.forms import catalogue as forms
from skills.forms.referee_rolls import SavedRollForm
from skills.models.catalogue import Named
from skills.rules import System, Visibility, read_result_lines


@dataclass(frozen=True)
class ListPage:
    title: str
    noun: str
    model: type[Named]
    form: type[forms.ListRowForm]
    # The phrases shown beside a row's name. Empty ones are left out.
    phrases: Callable[[Any, System], list[str]]
    prefetch: tuple[str, ...] = ()

    def describe(self, row: Named, rules: System) -> str:
        return " · ".join(phrase for phrase in self.phrases(row, rules) if phrase)


def _about_skill(row: models.Skill, rules: System) -> list[str]:
    return [
        row.ability.upper(),
        row.covers,
        "" if row.target is None else f"target {row.target}",
        "" if row.visibility == Visibility.PUBLIC else f"usually {row.visibility}",
        "thief skill" if row.thievery else "",
        "" if row.listed else "unlisted",
    ]


def _about_background(row: models.Background | models.CharacterClass, rules: System) -> list[str]:
    return sorted(skill.name for skill in row.skills.all())


def _about_class(row: models.CharacterClass, rules: System) -> list[str]:
    return ["A thief" if row.thief else "", *_about_background(row, rules)]


def _about_saved_check(row: models.SavedCheck, rules: System) -> list[str]:
    modifier = signed(row.modifier) if row.modifier else ""
    return [row.skill, row.chance, "hazard" if row.hazard else "", modifier, row.visibility]


def _about_saved_roll(row: models.SavedRoll, rules: System) -> list[str]:
    results = read_result_lines(row.results)
    return [
        row.roll,
        f"adds {row.ability.upper()}" if row.ability else "",
        counted(len(results), "result") if results else "",
        row.visibility,
    ]


def _about_teacher(row: models.KnownTeacher, rules: System) -> list[str]:
    return [f"{rules.rank_name(row.rank)} in {row.skill}", "" if row.listed else "unknown to players"]


LISTS = {
    "skills": ListPage("Skills", "skill", models.Skill, forms.SkillForm, _about_skill),
    "backgrounds": ListPage(
        "Backgrounds", "background", models.Background, forms.BackgroundForm, _about_background, ("skills",)
    ),
    "classes": ListPage("Classes", "class", models.CharacterClass, forms.ClassForm, _about_class, ("skills",)),
    "checks": ListPage("Saved checks", "saved check", models.SavedCheck, forms.SavedCheckForm, _about_saved_check),
    "referee-rolls": ListPage("Referee’s rolls", "roll", models.SavedRoll, SavedRollForm, _about_saved_roll),
    "teachers": ListPage(
        "Teachers", "teacher", models.KnownTeacher, forms.KnownTeacherForm, _about_teacher, ("skill",)
    ),
}


def find_list(kind: str) -> ListPage:
    if kind not in LISTS:
        raise Missing("There is no such list.")
    return LISTS[kind]
