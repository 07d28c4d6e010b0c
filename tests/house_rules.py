"""Rules files for tests, and ways to put rules in force in a `Game`."""

from skills.selectors.campaign_rules import rules_file
from skills.services.setup import changing_rules

LADDER = [
    {"name": "green", "dice": "2d6", "add": -1},
    {"name": "handy", "dice": "2d6"},
    {"name": "deft", "dice": "3d6", "keep": 2, "points": 2},
    {"name": "grand", "dice": "3d6", "keep": 2, "add": 1, "points": 3, "level": 5},
]


def house_file(**fields):
    """Its ladder is as long as the Middle Road's, so it strands nobody in the `game`."""
    return {"format": "journeyman-rules", "version": 1, "title": "Our rules", "ranks": LADDER, **fields}


def row(skill, who, steps, gives="chance", by="level"):
    by_text = {str(start): value for start, value in steps.items()}
    return {"skill": skill, "for": who, "by": by, "gives": gives, "steps": by_text}


def upload(game, file):
    return changing_rules.upload_rules(member=game.referee, file=file)


def amend_rules(game, **fields):
    """Replaces these fields of the campaign's own rules file."""
    return upload(game, rules_file(game.referee) | fields)


def switch(game, preset):
    changing_rules.switch_preset(member=game.referee, preset=preset)


def use_book(game, book="bx", thieves=True):
    changing_rules.use_book(member=game.referee, book=book, thieves=thieves)


def chances(game, character, seen_by=None):
    """What a tap on each skill would roll, by the skill's name."""
    return {line.skill.name: line.text for line in game.sheet(character, seen_by).chances.values()}
