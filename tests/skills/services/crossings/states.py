"""Three views of a campaign that the walk compares: what undo must restore, what a player can get, and every row."""

from dataclasses import fields, replace

from django.apps import apps

from campaign.models import Entry
from skills.models import Award, CalledCheck, Kind, Post, TrainingRequest
from skills.models.kinds import ROLLS
from skills.selectors import log, plans, prompts
from skills.selectors.campaign_rules import rules_held_by
from skills.selectors.expedition import expedition_of
from skills.selectors.last_check import again_button
from skills.selectors.parties import roster_of


def contents(roster):
    """A roster as plain values that can be compared."""
    party = roster.party
    return {field.name: getattr(party, field.name) for field in fields(party)} | {
        "day": roster.day,
        "sheets": roster.sheets,
    }


def state_of_play(game):
    """Skills go by name here, since undoing a change of rules may make a skill's row anew."""
    referee = game.referee
    campaign = referee.campaign
    roster = roster_of(referee)
    party = roster.party
    rules = rules_held_by(campaign, party)
    standing = Entry.objects.filter(campaign=campaign, voided_by=None)

    def waiting(model):
        return set(model.objects.filter(campaign=campaign, waiting=True).values_list("uid", flat=True))

    return {
        "date": (campaign.day, campaign.almanac.calendar, campaign.epoch),
        "system": rules.system,
        "lists": {*rules.tables, *rules.skills, *rules.classes, *rules.backgrounds, *rules.saved_checks},
        "places": {*rules.places, *rules.lights, *rules.referee_rolls},
        "expedition": replace(expedition_of(referee), lights=()),
        "rolls": set(standing.filter(kind__in=ROLLS).values_list("uid", flat=True)),
        "facts": (party.grants, party.courses, party.events, party.level_grants),
        "experience": {sheet.name: (sheet.xp, sheet.character.levels_in_all) for sheet in roster.sheets.values()},
        "what gold earns": (rules.experience_rate, rules.earned_by, rules.level_training),
        "purses": {sheet.name: sheet.gold for sheet in roster.sheets.values()},
        "teachers": plans.known_teachers(referee),
        "calls": waiting(CalledCheck),
        "requests": waiting(TrainingRequest),
        "awards": set(Award.objects.filter(entry__in=standing).values_list("uid", flat=True)),
        "notes": set(standing.filter(kind=Kind.NOTE).values_list("uid", flat=True)),
    }


def what_players_get(game):
    """This has each seat's revision, since a page that refreshes tells its player that something has happened."""
    seen = {"posts": list(Post.objects.order_by("pk").values_list("text", flat=True))}
    for seat in (game.ann, game.ben):
        entries = log.matching(seat)
        seen |= {
            f"{seat}’s revision": seat.revision,
            f"{seat}’s party": contents(roster_of(seat)),
            f"{seat}’s log": (entries.count(), log.page(seat, entries, limit=10).lines),
            f"{seat}’s calls": prompts.waiting_calls(seat),
            f"{seat}’s requests": prompts.waiting_requests(seat),
            f"{seat}’s teachers": plans.known_teachers(seat),
            f"{seat}’s clock": expedition_of(seat),
            f"{seat}’s Again": again_button(seat),
        }
    return seen


def every_row():
    models = [model for app in ("campaign", "skills") for model in apps.get_app_config(app).get_models()]
    return {model.__name__: list(model.objects.order_by("pk").values_list()) for model in models}
