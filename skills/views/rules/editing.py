"""The editor of the rules. Each part of them has a page of its own."""

from contextlib import suppress
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.errors import Missing
from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required
from campaign.views.dialogs import dialog, first_reply, posted_data
from campaign.views.replies import reply_done
from campaign.wording import name_key
from skills.forms.rules.editor import RulesEditor
from skills.forms.rules.notes import NotesEditor
from skills.forms.rules.points import PointsEditor
from skills.forms.rules.ranks import RanksEditor
from skills.forms.rules.roll import RollEditor
from skills.forms.rules.table import TableEditor
from skills.rules import CampaignRules, Grid, grids_of, idle_additions, odds_table
from skills.selectors.campaign_rules import rules_in_force
from skills.services.setup.changing_rules import change_rules
from skills.views.rules.consequences import consequences


@dataclass(frozen=True)
class Part:
    title: str
    editor: type[RulesEditor]
    shows_odds: bool = False


PARTS = {
    "roll": Part("The roll", RollEditor, shows_odds=True),
    "ranks": Part("Ranks", RanksEditor, shows_odds=True),
    "points": Part("Points", PointsEditor),
    "notes": Part("Notes", NotesEditor),
}


@referee_required
def edit_part(request: HttpRequest, member: Member, part: str) -> HttpResponse:
    if part not in PARTS:
        raise Missing("The rules have no such part.")
    shown = PARTS[part]
    editor = shown.editor(rules_in_force(member), posted_data(request))
    return _edit(request, member, editor, page=part, title=shown.title, to=request.path, shows_odds=shown.shows_odds)


@referee_required
def tables(request: HttpRequest, member: Member) -> HttpResponse:
    rules = rules_in_force(member)
    context = {
        "title": "Tables",
        "page": "tables",
        "parts": PARTS,
        "grids": grids_of(rules.system, rules.tables),
        "idle": sorted({row.skill for row in idle_additions(rules.tables)}),
    }
    return render(request, "settings/rules/tables.html", context)


@referee_required
def edit_table(request: HttpRequest, member: Member) -> HttpResponse:
    """The query names the table. If there is no such table, a new one is begun."""
    rules = rules_in_force(member)
    grid = _grid_asked_for(request, rules)
    editor = TableEditor(rules, posted_data(request), grid)
    title = grid.title if grid else "A new table"
    return _edit(request, member, editor, page="table", title=title, to=member.campaign.url("rules-tables"))


def _grid_asked_for(request: HttpRequest, rules: CampaignRules) -> Grid | None:
    query = request.GET
    wanted = (name_key(query.get("who", "")), query.get("by"), query.get("gives"), query.get("part", "1"))
    grids = grids_of(rules.system, rules.tables)
    return next((grid for grid in grids if (name_key(grid.who), grid.by, grid.gives, str(grid.part)) == wanted), None)


def _edit(
    request: HttpRequest,
    member: Member,
    editor: RulesEditor,
    *,
    page: str,
    title: str,
    to: str,
    shows_odds: bool = False,
) -> HttpResponse:
    """If anyone writes while the editor is being built, `dialog` starts the view again, so its rules are not stale."""

    def put_in_force(seat: Member, values: Values) -> str:
        return change_rules(member=seat, edit=lambda _: values["rules"])

    def warn(values: Values) -> Values:
        if values["rules"] == editor.rules:
            return {}
        effects = consequences(member, lambda seat: put_in_force(seat, values), counting_rows=False)
        return {"effects": effects} if effects.sentences else {}

    def preview(values: Values) -> Values:
        rules = values["rules"]
        return {"odds": odds_table(rules.system) if shows_odds else None, "is_changed": rules != editor.rules}

    def save(values: Values) -> str:
        editor.must_not_clash()
        if values["rules"] == editor.rules:
            return "There was no change to save."
        return f"The rules are saved. {put_in_force(member, values)}".strip()

    is_saving = request.method == "POST" and "preview" not in request.POST
    if is_saving and not editor.is_valid():
        # A table that is sent twice is at fault the second time, for repeating what the first has saved.
        with suppress(Missing):
            return reply_done(request, first_reply(request, Missing("This form has not been saved.")), to=to)
    return dialog(
        request,
        editor,
        save,
        then=lambda message: reply_done(request, message, to=to),
        preview=preview,
        warn=warn,
        template=f"settings/rules/{page}.html",
        preview_template="settings/rules/preview.html",
        title=title,
        page=page,
        parts=PARTS,
    )
