"""Pages to read or print: the rules, a sheet and the party grid."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.forms.base import Values
from campaign.models import Member
from campaign.views.decorators import referee_required, seat_required
from skills.models.stored import training_from_text
from skills.rules import Handout, from_hundredths
from skills.selectors.expedition import route_of
from skills.selectors.parties import roster_of, with_notes
from skills.selectors.printed_grids import printed_grids


def _rules(member: Member) -> Values:
    roster = roster_of(member)
    handout = Handout(roster.rules, roster.party.tables, tuple(roster.skills.values()))
    return {"roster": roster, "rules": roster.rules, "handout": handout}


@seat_required
def rules(request: HttpRequest, member: Member) -> HttpResponse:
    roster = roster_of(member)
    origins = [
        (origin, sorted(roster.skills[id].name for id in origin.skills))
        for origin in (*roster.backgrounds, *roster.classes)
    ]
    teaches = roster.rules.origins_teach and roster.rules.top_rank
    context = {
        "origins": [(origin, skills) for origin, skills in origins if teaches and skills],
        "thief_skills": [skill.name for skill in roster.skills.values() if skill.thievery],
        "rate": from_hundredths(member.campaign.experience_rate),
        "level_training": training_from_text(member.campaign.level_training),
        "route": route_of(member.campaign) if member.is_referee else None,
    }
    return render(request, "rules/rules.html", _rules(member) | context)


@seat_required
def print_sheet(request: HttpRequest, member: Member, character: str) -> HttpResponse:
    sheet = with_notes(member, roster_of(member).sheet(character))
    return render(request, "print/sheet.html", _rules(member) | {"sheet": sheet})


@referee_required
def print_party(request: HttpRequest, member: Member) -> HttpResponse:
    roster = roster_of(member)
    busy = [sheet for sheet in roster.playing if sheet.has_plans]
    return render(request, "print/party.html", _rules(member) | {"grids": printed_grids(roster), "busy": busy})
