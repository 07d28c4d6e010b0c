"""A body for each common route, which the API's page offers. Each works once its ids are filled in."""

from typing import Any

CHARACTER = "CHARACTER_ID"
OTHER = "ANOTHER_CHARACTER_ID"
CHECK = {"character": CHARACTER, "skill": "Climb"}
COURSE = {"character": CHARACTER, "skill": "Tracking", "teacher": {"name": "Hesk", "rank": "master"}}
PROJECT = {"character": CHARACTER, "name": "Research", "days": 14, "price": 100}
SHARES = {CHARACTER: 1, OTHER: 0.5}

# By the route's `operationId`. The ranks are the Middle Road's.
EXAMPLES: dict[str, dict[str, Any]] = {
    "campaign_create": {"name": "The Marches", "rules": "middle-road", "book": "bx", "book_thieves": False},
    "campaign_change": {"name": "The Northern Marches"},
    "character_create": {"name": "Pip", "class": "Thief", "level": 3, "abilities": {"dex": 16}, "gold": 120},
    "character_change": {"level": 4},
    "character_gold": {"amount": -15, "reason": "rope"},
    "character_level": {},
    "absence_record": {"characters": [CHARACTER], "status": "away"},
    "odds_read": CHECK,
    "roll_create": CHECK,
    "roll_group": {"checks": [CHECK, CHECK | {"character": OTHER}]},
    "roll_repeat": {},
    "roll_amend": {"modifier": -1, "reason": "wet rock"},
    "call_create": {"checks": [CHECK]},
    "call_answer": {},
    "referee_roll_create": {"name": "Surprise", "roll": "2-in-6"},
    "course_create": COURSE,
    "request_create": COURSE,
    "project_create": PROJECT,
    "project_request_create": PROJECT,
    "time_move": {"days": 7},
    "note_write": {"text": "The fair opens", "visibility": "public"},
    "expedition_change": {"place": "Dungeon"},
    "expedition_advance": {"steps": 1},
    "timer_create": {"name": "Torch", "turns": 6},
    "gold_split": {"amount": 900, "shares": SHARES},
    "gold_charge": {"amounts": {CHARACTER: 30, OTHER: 10}},
    "gold_transfer": {"giver": CHARACTER, "taker": OTHER, "amount": 25},
    "experience_split": {"amount": 450, "shares": SHARES},
    "experience_change": {"rate": 1, "earned_by": "spending"},
}
