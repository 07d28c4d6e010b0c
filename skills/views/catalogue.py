"""The pages of the referee's lists, which `lists.py` describes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import Missing
from campaign.forms.base import Form, Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, first_reply, posted_data
from campaign.views.replies import reply_done
from campaign.wording import name_key
from skills import models
from skills.forms.catalogue import MergeForm
from skills.forms.hints import if_misspelt_skill
from skills.selectors.catalogue import find_row, in_use
from skills.selectors.parties import roster_of
from skills.services.setup import catalogue, merging
from skills.services.writing.rehearsal import preview_effects
from skills.views.lists import LISTS, find_list
from skills.views.losses import if_ranks_are_lost, lost_by_removing, moved_by_merging


@referee_required
def listing(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    shown = find_list(kind)
    found = shown.model._default_manager.filter(campaign=member.campaign).prefetch_related(*shown.prefetch)
    rows = [
        (row, shown.describe(row, member)) for row in sorted(in_use(member, found), key=lambda row: name_key(row.name))
    ]
    return render(request, "settings/list.html", {"kind": kind, "shown": shown, "lists": LISTS, "rows": rows})


@referee_required
def edit(request: HttpRequest, member: Member, kind: str, id: str = "") -> HttpResponse:
    shown = find_list(kind)
    roster = roster_of(member)
    row = find_row(member, shown.model, id) if id else None
    form = shown.form(member, row, posted_data(request))

    def save(seat: Member) -> None:
        catalogue.save(member=seat, model=shown.model, id=id, changes=form.values_to_save())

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
    shown = find_list(kind)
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
        warn=lambda _: {"effects": preview_effects(member=member, act=act), "sentences": lost_by_removing(member, row)},
        title=f"Remove {row.name}",
        submit=f"Remove the {shown.noun}",
        back=back,
    )


@referee_required
def merge(request: HttpRequest, member: Member, id: str) -> HttpResponse:
    back = member.campaign.url("list", "skills")
    try:
        skill = find_row(member, models.Skill, id)
    except Missing as missing:
        return reply_done(request, first_reply(request, missing), back=back)
    roster = roster_of(member)

    def act(seat: Member, into: str) -> str:
        return merging.merge_skills(member=seat, skill=id, into=into)

    def warn(values: Values) -> Values:
        kept = roster.skills[values["into"]]
        effects = preview_effects(member=member, act=lambda stand_in: act(stand_in, kept.id))
        return {"effects": effects, "sentences": moved_by_merging(member, skill, kept.name)}

    return dialog(
        request,
        MergeForm(roster, id, posted_data(request)),
        lambda values: act(member, values["into"]),
        warn=warn,
        title=f"Merge {skill.name}",
        lead=f"{skill.name} leaves the list. Anyone who has both skills keeps the higher rank.",
        submit="Merge the skills",
        back=back,
    )
