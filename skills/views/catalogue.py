"""The referee's lists: skills, backgrounds, classes, saved checks and known teachers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import Missing
from campaign.forms.base import Form, Values
from campaign.forms.editing import EditForm
from campaign.forms.fields import Choice, Number, Text, Tick, Ticks
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, first_reply, posted_data
from campaign.views.replies import reply_done
from campaign.wording import and_list, name_key, signed
from skills import models
from skills.models.catalogue import Named
from skills.rules import ABILITIES, Roster, RuleSet, Visibility
from skills.selectors.catalogue import find_row
from skills.selectors.parties import roster_of
from skills.services.setup import catalogue, merging
from skills.services.writing.rehearsal import preview_effects
from skills.views.hints import if_misspelt_skill
from skills.views.losses import if_ranks_are_lost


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


@referee_required
def listing(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    shown, rules = _list(kind), roster_of(member).rules
    found = shown.model._default_manager.filter(campaign=member.campaign).prefetch_related(*shown.related)
    rows = [(row, shown.describe(row, rules)) for row in sorted(found, key=lambda row: name_key(row.name))]
    return render(request, "settings/list.html", {"kind": kind, "shown": shown, "lists": LISTS, "rows": rows})


def _form_for(request: HttpRequest, shown: List, row: Any, roster: Roster) -> NamedForm:
    form = shown.form(posted_data(request))
    skill_names = [skill.name for skill in roster.skills.values()]
    if "skill" in form.fields:
        form.suggest("skill", skill_names)
    if "rank" in form.fields:
        form.choose("rank", ((name, name) for name in reversed(roster.rules.rank_names[1:])))
    if "skills" in form.fields:
        form.choose("skills", ((name, name) for name in skill_names))
    if not roster.rules.origins_teach:
        form.drop("skills")
    if row:
        form.initial = {name: getattr(row, name) for name in form.fields}
        if "rank" in form.fields:
            form.initial["rank"] = roster.rules.rank_names[row.rank]
        if "skills" in form.fields:
            form.initial["skills"] = sorted(skill.name for skill in row.skills.all())
        form.remember()
    return form


@referee_required
def edit(request: HttpRequest, member: Member, kind: str, id: str = "") -> HttpResponse:
    shown = _list(kind)
    roster = roster_of(member)
    row = find_row(member, shown.model, id) if id else None
    form = _form_for(request, shown, row, roster)

    def save(seat: Member) -> None:
        catalogue.save(member=seat, model=shown.model, id=id, changes=form.changes if row else form.cleaned_data)

    def warn(values: Values) -> Values:
        if shown.model is models.KnownTeacher:
            return {"sentences": if_misspelt_skill(values["skill"], roster)}
        return if_ranks_are_lost(member, save) if form.changes else {}

    return dialog(
        request,
        form,
        lambda _: save(member),
        warn=warn,
        template="settings/row.html",
        title=f"Edit {row}" if row else f"New {shown.noun}",
        submit="Save",
        back=member.campaign.url("list", kind),
        kind=kind,
        row=row,
    )


@referee_required
def remove(request: HttpRequest, member: Member, kind: str, id: str) -> HttpResponse:
    shown = _list(kind)
    back = member.campaign.url("list", kind)
    try:
        row = find_row(member, shown.model, id)
    except Missing as missing:
        return reply_done(request, first_reply(request, missing), back=back)

    def act(seat: Member) -> str:
        return catalogue.remove(member=seat, model=shown.model, id=id)

    return dialog(
        request,
        Form(posted_data(request)),
        lambda _: act(member),
        warn=lambda _: {"effects": preview_effects(member=member, act=act), "sentences": _what_goes_with(row)},
        title=f"Remove {row.name}",
        submit=f"Remove the {shown.noun}",
        back=back,
    )


def _what_goes_with(row: Named) -> list[str]:
    """What a removal takes that is on no sheet."""
    sentences = []
    if isinstance(row, models.SavedCheck):
        sentences.append("It leaves the roller. Rolls already made stay in the log.")
    elif isinstance(row, models.KnownTeacher):
        sentences.append(f"The planner stops offering {row.name} for {row.skill}. A course already begun goes on.")
    elif isinstance(row, models.Skill):
        if origins := _origins_giving(row):
            sentences.append(f"It will no longer be given by {origins}.")
        if teachers := _teachers_of(row):
            sentences.append(f"Its teachers leave the list: {teachers}.")
    else:
        sentences.append(f"Sheets that say {row.name} will still say it, but it will give no skills.")
    return [*sentences, "This cannot be undone."]


def _origins_giving(skill: models.Skill) -> str:
    backgrounds = models.Background.objects.filter(skills=skill)
    classes = models.CharacterClass.objects.filter(skills=skill)
    return and_list(sorted(origin.name for origin in (*backgrounds, *classes)))


def _teachers_of(skill: models.Skill) -> str:
    return and_list(sorted(teacher.name for teacher in models.KnownTeacher.objects.filter(skill=skill)))


class MergeForm(Form):
    into = Choice("Merge it into", required=True)


@referee_required
def merge(request: HttpRequest, member: Member, id: str) -> HttpResponse:
    back = member.campaign.url("list", "skills")
    try:
        skill = find_row(member, models.Skill, id)
    except Missing as missing:
        return reply_done(request, first_reply(request, missing), back=back)
    others = {each.id: each.name for each in roster_of(member).skills.values() if each.id != id}
    form = MergeForm(posted_data(request))
    form.choose("into", [("", "Choose a skill"), *others.items()])

    def warn(values: Values) -> Values:
        kept = others[values["into"]]
        sentences = [f"The ranks, courses, lessons and rolls of {skill.name} pass to {kept}."]
        if origins := _origins_giving(skill):
            sentences.append(f"{kept} will be given by {origins}.")
        if teachers := _teachers_of(skill):
            sentences.append(f"{kept} will be taught by {teachers}.")
        sentences.append("This cannot be undone.")
        effects = preview_effects(member=member, act=lambda seat: merging.merge_skills(member=seat, skill=id, **values))
        return {"effects": effects, "sentences": sentences}

    return dialog(
        request,
        form,
        lambda values: merging.merge_skills(member=member, skill=id, **values),
        warn=warn,
        title=f"Merge {skill.name}",
        lead=f"{skill.name} leaves the list. Anyone who has both skills keeps the higher rank.",
        submit="Merge the skills",
        back=back,
    )
