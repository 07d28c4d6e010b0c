"""The pages that stay open all evening: the referee's table, a character's sheet, and the log."""

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.forms.base import Values
from campaign.models import Member
from campaign.services import reseating
from campaign.views.decorators import is_refresh, seat_required
from campaign.views.replies import reply_to_tap
from skills.forms.roller import RollerForm
from skills.models.kinds import Filter
from skills.rules import Sheet
from skills.selectors import log, prompts
from skills.selectors.expedition import expedition_of
from skills.selectors.missed import missed_by
from skills.selectors.parties import plays, roster_of, with_notes
from skills.selectors.recent import recent
from skills.selectors.skill_lines import lines_with_odds
from skills.selectors.steps import latest_step
from skills.services import looking
from skills.views.roller import lines_for_a_sheet, odds_context, roller_context, sheets_played_by
from skills.views.time import date_context

# How many lines of the log each page shows, besides the newest check.
LINES_ON_THE_TABLE = 3
LINES_ON_A_SHEET = 5
CHARACTERS_IN_A_GRID = 100


def _play_context(request: HttpRequest, member: Member, lines: int, character: str = "") -> Values:
    """The roller, what is waiting and the log: those of one character, or with none those of the whole table."""
    calls = prompts.waiting_calls(member)
    training_requests = prompts.waiting_requests(member)
    if character:
        calls = [each for each in calls if each.character == character]
        training_requests = [each for each in training_requests if each.character == character]
    return {
        **roller_context(request, member),
        "waiting_calls": calls,
        "training_requests": training_requests,
        "expedition": expedition_of(member),
        "recent": recent(member, lines, character),
    }


@seat_required
def table(request: HttpRequest, member: Member) -> HttpResponse:
    """A player's place at the table is their sheet: that of a character who is not busy, if they have one."""
    own = [] if member.is_referee else sheets_played_by(member)
    if own:
        not_busy = [sheet for sheet in own if sheet.status not in ("training", "working", "teaching")]
        return _show_sheet(request, member, (not_busy or own)[0])
    context = _play_context(request, member, LINES_ON_THE_TABLE) | date_context(member)
    context["latest_step"] = latest_step(context["recent"].newest)
    context["stranded_players"] = reseating.stranded_players(member)
    if member.is_referee and "character" in request.GET:
        # Without scripts, this is how those who were chosen stay chosen after a roll.
        form = RollerForm(member, QueryDict(urlencode({"character": request.GET.getlist("character")}, doseq=True)))
        context |= odds_context(form) | {"typed": form.data, "chosen": form.characters}
    return render(request, "table/table.html", context)


@seat_required
def sheet(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    return _show_sheet(request, member, roster_of(member).sheet(character))


def _show_sheet(request: HttpRequest, member: Member, sheet: Sheet) -> HttpResponse:
    roster = roster_of(member)
    yours = plays(member, sheet)
    # A player's own sheet is their place at the table, so it shows everyone's log.
    at_table = yours and not member.is_referee
    own = sheets_played_by(member) if at_table else []
    if at_table:
        looking.look_at_sheet(member=member, already_open=is_refresh(request))
    context = _play_context(request, member, LINES_ON_A_SHEET, "" if at_table else sheet.id)
    context |= {
        "own_lines": lines_for_a_sheet(context["recent"].newest, [each.id for each in (sheet, *own)]),
        "sheet": with_notes(member, sheet),
        "skill_lines": lambda: lines_with_odds(sheet),
        "yours": yours,
        "unknown_names": roster.unknown_names(sheet.id) if yours else [],
        "at_table": at_table,
        "own": own,
        "missed": missed_by(member) if at_table else None,
        "lessons": [(owed, roster.skills[owed.skill]) for owed in roster.lessons_owed(sheet.id)],
        "has_ranks": roster.rules.top_rank > 0,
        "past_courses": [line for line in roster.courses(sheet.id) if line.is_over],
    }
    return render(request, "sheet/sheet.html", context)


@require_POST
@seat_required
def dismiss_missed(request: HttpRequest, member: Member, entry: str) -> HttpResponse:
    return reply_to_tap(request, lambda: looking.dismiss_missed(member=member, through=entry))


@seat_required
def grid(request: HttpRequest, member: Member) -> HttpResponse:
    roster = roster_of(member)
    page = Paginator(roster.playing, CHARACTERS_IN_A_GRID).get_page(request.GET.get("page"))
    return render(request, "table/who_has_what.html", {"page": page, "skills": roster.held_by(page)})


@seat_required
def history(request: HttpRequest, member: Member) -> HttpResponse:
    filters = {name: request.GET.get(name, "") for name in ("q", "character", "skill", "kind")}
    context = {
        "page": log.page_to_read(member, before=request.GET.get("before", ""), **filters),
        "filters": filters,
        "filtered": any(filters.values()),
        "kinds": Filter.choices,
        "roster": roster_of(member),
    }
    return render(request, "log/log.html", context)
