"""The pages that stay open all evening: the referee's table, a character's sheet, and the log."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import seat_required
from skills.models import SavedCheck
from skills.rules import ABILITIES, Sheet
from skills.selectors import log, prompts, recent
from skills.selectors.last_check import again_button
from skills.selectors.lines import Line
from skills.selectors.parties import plays, roster_of, with_notes
from skills.views.seen import seen_choice

SHORTEST_MONTH, USUAL_MONTH = 20, 30


def roller_context(request: HttpRequest, member: Member) -> Values:
    roster = roster_of(member)
    return {
        "roster": roster,
        "rules": roster.rules,
        "abilities": ABILITIES,
        "seen": seen_choice(request, member),
        # The template calls this only if it draws a roller.
        "again": cache(lambda: again_button(member)),
        # Read only if the roller is not in the cache.
        "saved_checks": SavedCheck.objects.filter(campaign=member.campaign_id).order_by("pk")
        if member.is_referee
        else (),
    }


def date_context(member: Member) -> Values:
    almanac = member.campaign.almanac
    month = len(almanac.month_around(member.campaign.day))
    return {"week": almanac.week_length, "month_days": month if SHORTEST_MONTH <= month <= 100 else USUAL_MONTH}


def _evening(request: HttpRequest, member: Member, character: str = "") -> Values:
    asks = [each for each in prompts.waiting_calls(member) if character in ("", each.character)]
    training_requests = [each for each in prompts.waiting_requests(member) if character in ("", each.character)]
    page = log.page(member, log.matching(member, character=character)) if character else recent.first_page(member)
    return {
        **roller_context(request, member),
        "asks": asks,
        "training_requests": training_requests,
        "page": page,
        "latest": latest_result(member, page.lines),
    }


def latest_result(member: Member, newest_first: list[Line]) -> list[Line]:
    """The newest throw, with its line against each opponent. Of a group check, it is the reader's own."""
    rolls = [line for line in newest_first if line.result]
    if not rolls:
        return []
    together = [line for line in rolls if line.batch == rolls[0].batch]
    own = {sheet.id for sheet in _own(member)}
    roller = next((line.character for line in together if line.character in own), together[0].character)
    return [line for line in reversed(together) if line.character == roller]


def _own(member: Member) -> list[Sheet]:
    return [sheet for sheet in roster_of(member).playing if sheet.character.player == member.pk]


@seat_required
def table(request: HttpRequest, member: Member) -> HttpResponse:
    """A player's place at the table is their sheet: that of a character who is not busy, if they have one."""
    if not member.is_referee and (own := _own(member)):
        return _sheet(request, member, min(own, key=lambda sheet: sheet.status in ("training", "teaching")))
    return render(request, "table/table.html", _evening(request, member) | date_context(member))


@seat_required
def sheet(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    return _sheet(request, member, roster_of(member).sheet(character))


def _sheet(request: HttpRequest, member: Member, sheet: Sheet) -> HttpResponse:
    roster, yours = roster_of(member), plays(member, sheet)
    at_table = yours and not member.is_referee
    context = _evening(request, member, "" if at_table else sheet.id)
    context |= {
        "sheet": with_notes(member, sheet),
        "yours": yours,
        "at_table": at_table,
        "own": _own(member) if at_table else [],
    }
    context |= {"lessons": [(owed, roster.skills[owed.skill]) for owed in roster.lessons_owed(sheet.id)]}
    context |= {"past_courses": [line for line in roster.courses(sheet.id) if line.state != "running"]}
    return render(request, "sheet/sheet.html", context)


@seat_required
def history(request: HttpRequest, member: Member) -> HttpResponse:
    filters = {name: request.GET.get(name, "") for name in ("character", "skill", "kind")}
    page = log.page(member, log.matching(member, **filters), before=request.GET.get("before", ""))
    context = {"page": page, "filters": filters, "filtered": any(filters.values()), "kinds": log.KIND_FILTERS}
    return render(request, "log/log.html", context | {"roster": roster_of(member)})
