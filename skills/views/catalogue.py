"""The referee's lists: skills, backgrounds, classes, saved checks and known teachers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.errors import Missing
from campaign.models import Member
from campaign.views.dialogs import Values, dialog, sent
from campaign.views.forms import Choice, EditForm, Number, Text, Tick, Ticks
from campaign.views.guards import refereeing
from campaign.views.replies import act_once, done
from skills import models
from skills.models.catalogue import Named
from skills.reading.parties import roster_of
from skills.rules.basics import ABILITIES, key_of, signed
from skills.rules.rolls import Visibility
from skills.rules.ruleset import RuleSet
from skills.services import catalogue


class NamedForm(EditForm):
    name = Text("Name", required=True)


class SkillForm(NamedForm):
    ability = Choice("Usual ability", [("", "None"), *ABILITIES.items()])
    covers = Text("What it covers")
    thievery = Tick("A thief skill")
    specialised = Tick("Picked once for each language or trade")
    listed = Tick("Players see it before anyone has it", initial=True)


class BackgroundForm(NamedForm):
    skills = Ticks("Skilled in")


class ClassForm(BackgroundForm):
    thief = Tick("Has the thief skills")


class SavedCheckForm(NamedForm):
    skill = Text("Skill", placeholder="the same as its name")
    chance = Text("Chance", placeholder="1-in-6")
    modifier = Number("Modifier", signed=True)
    visibility = Choice("Who sees it", [(each.value, each.capitalize()) for each in Visibility], required=True)
    hazard = Tick("The chance is of a hazard")
    hide_target = Tick("Hide the target")
    short = ("chance", "modifier", "visibility")


class TeacherForm(NamedForm):
    skill = Text("Skill", required=True)
    rank = Choice("Rank", required=True)
    listed = Tick("Players know of them", initial=True)


def _words(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def _skill(row: Any, rules: RuleSet) -> str:
    return _words(row.ability.upper(), row.covers, row.thievery and "thief skill", not row.listed and "unlisted")


def _origin(row: Any, rules: RuleSet) -> str:
    return _words(getattr(row, "thief", False) and "The thief skills", *sorted(each.name for each in row.skills.all()))


def _saved_check(row: Any, rules: RuleSet) -> str:
    return _words(row.skill, row.chance, row.hazard and "hazard", row.modifier and signed(row.modifier), row.visibility)


def _teacher(row: Any, rules: RuleSet) -> str:
    return _words(f"{rules.rank_names[row.rank]} in {row.skill}", not row.listed and "unknown to players")


@dataclass(frozen=True)
class List:
    title: str
    noun: str
    model: type[Named]
    form: type[NamedForm]
    describe: Callable[[Any, RuleSet], str]
    related: tuple[str, ...] = ()


LISTS = {
    "skills": List("Skills", "skill", models.Skill, SkillForm, _skill),
    "backgrounds": List("Backgrounds", "background", models.Background, BackgroundForm, _origin, ("skills",)),
    "classes": List("Classes", "class", models.CharacterClass, ClassForm, _origin, ("skills",)),
    "checks": List("Saved checks", "saved check", models.SavedCheck, SavedCheckForm, _saved_check),
    "teachers": List("Teachers", "teacher", models.KnownTeacher, TeacherForm, _teacher, ("skill",)),
}


def _list(kind: str) -> List:
    if kind not in LISTS:
        raise Missing("There is no such list.")
    return LISTS[kind]


@refereeing
def listing(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    shown, rules = _list(kind), roster_of(member).rules
    found = shown.model._default_manager.filter(campaign=member.campaign).prefetch_related(*shown.related)
    rows = [(row, shown.describe(row, rules)) for row in sorted(found, key=lambda row: key_of(row.name))]
    return render(request, "settings/list.html", {"kind": kind, "shown": shown, "lists": LISTS, "rows": rows})


@refereeing
def edit(request: HttpRequest, member: Member, kind: str, id: str = "") -> HttpResponse:
    shown, roster = _list(kind), roster_of(member)
    row: Any = catalogue.find(member, shown.model, id) if id else None
    initial: Values = {name: getattr(row, name) for name in shown.form.base_fields} if row else {}
    initial |= {"skills": [skill.name for skill in row.skills.all()]} if "skills" in initial else {}
    form, names = shown.form(sent(request), initial=initial), [skill.name for skill in roster.skills.values()]
    if "skill" in form.fields:
        form.suggest("skill", names)
    if "rank" in form.fields:
        form.choose("rank", ((name, name) for name in reversed(roster.rules.rank_names[1:])))
        initial |= {"rank": roster.rules.rank_names[row.rank]} if row else {}
    if "skills" in form.fields:
        form.choose("skills", ((name, name) for name in names))
        form.drop(*["skills"] * (not roster.rules.origins_teach))
    if row:
        form.remember()

    def save(values: Values) -> None:
        catalogue.save(member=member, model=shown.model, id=id, changes=form.changes if row else values)

    title, back = f"Edit {row}" if row else f"New {shown.noun}", member.campaign.url("list", kind)
    context: Values = {"kind": kind, "row": row, "back": back}
    return dialog(request, form, save, template="settings/row.html", title=title, submit="Save", **context)


@require_POST
@refereeing
def remove(request: HttpRequest, member: Member, kind: str, id: str) -> HttpResponse:
    act_once(request, lambda: catalogue.remove(member=member, model=_list(kind).model, id=id))
    return done(request, "Removed.", back=member.campaign.url("list", kind))
