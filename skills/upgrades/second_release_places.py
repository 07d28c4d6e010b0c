"""Gives rules from the first two releases the third's places and lights, and a roll for morale."""

import re
from collections.abc import Mapping

from skills.upgrades.first_release import Json

# Each terrain's chance of getting lost, and its monsters in six.
BX_TERRAINS = {
    "Road": ("", 1),
    "Clear": ("1-in-6", 1),
    "Grassland": ("1-in-6", 1),
    "Barren": ("2-in-6", 2),
    "Hills": ("2-in-6", 2),
    "Woods": ("2-in-6", 2),
    "Mountains": ("2-in-6", 3),
    "Desert": ("3-in-6", 2),
    "Jungle": ("3-in-6", 3),
    "Swamp": ("3-in-6", 3),
}
SWORDS_AND_WIZARDRY_TERRAINS = {
    "Road": ("", 1),
    "Clear": ("10%", 1),
    "Hills": ("20%", 2),
    "Rough": ("30%", 2),
    "Woods": ("30%", 2),
    "Desert": ("40%", 2),
    "Mountains": ("50%", 3),
    "Swamp": ("60%", 3),
    "Forest": ("70%", 2),
}
# By book: the turns between checks for monsters, and those in which one is a rest.
DUNGEONS = {"basic-fantasy": (3, None), "swords-wizardry": (2, None)}
MORALE = {
    "name": "Morale",
    "roll": "2d6",
    "results": "\n".join(f"{total}: Stands if its morale is {total} or more" for total in range(2, 13)),
    "visibility": "secret",
    "ability": "",
}
PLAIN_DICE = re.compile(r"[0-9]*d[0-9%]+([+-][0-9]+)?", re.IGNORECASE)


def lights_of(book: str) -> list[Json]:
    torch, lantern = ("1d4+4", "1d6+18") if book == "basic-fantasy" else ("6", "24")
    return [
        {"name": "Torch", "turns": torch, "house": not book},
        {"name": "Lantern", "turns": lantern, "house": not book},
    ]


def retry_of(book: str) -> str:
    """What the book says of trying a lock again."""
    return "Not until the next level" if book in ("bx", "basic-fantasy") else ""


def places_of(
    book: str, preset: str, woodcraft: str, saved_rolls: Mapping[str, Json], saved_checks: Mapping[str, Json]
) -> list[Json]:
    """`woodcraft` is what the campaign calls that skill. Its rolls and checks are given by name key."""
    then = [saved_rolls["surprise"]["name"]] if "surprise" in saved_rolls else []
    skill = "Nature/Outdoors" if preset == "simple-2d6" else woodcraft
    stock_skills = (skill, woodcraft, "Woodcraft", "Nature/Outdoors")
    forage_chance = "1-in-6" if preset in ("middle-road", "by-the-book", "") else ""

    every, rest_every = DUNGEONS.get(book, (2, 6))
    monsters = {"name": "Wandering monsters", "chance": "1-in-6", "every": every, "then": then}
    own_monsters = _changes_to_monsters(saved_rolls.get("wandering monsters"))
    own_lost = _changes_to(saved_checks.get("lost"), stock_skills, ("2-in-6",), "secret", is_hazard=True)
    own_forage = _changes_to(saved_checks.get("forage"), stock_skills, ("1-in-6", ""), "public", is_hazard=False)

    is_house = book not in ("bx", "basic-fantasy") or bool(own_monsters)
    dungeon: Json = {"name": "Dungeon", "step": "turn", "rest_every": rest_every, "rolls": [monsters | own_monsters]}
    places = [dungeon | {"house": is_house}]
    for name, (chance, in_six) in (SWORDS_AND_WIZARDRY_TERRAINS if book == "swords-wizardry" else BX_TERRAINS).items():
        lost = {"name": "Lost", "skill": skill, "chance": chance, "hazard": True} | own_lost
        forage = {"name": "Forage", "skill": skill, "chance": forage_chance, "visibility": "public"} | own_forage
        encounter = {"name": "Encounter", "chance": f"{in_six}-in-6", "then": then}
        rolls = [*([lost] if chance else []), forage | {"yields": "food for 1d6"}, encounter]
        is_house = book != "bx" or name == "Road" or bool(own_lost or own_forage)
        places.append({"name": name, "step": "day", "rest_every": None, "rolls": rolls, "house": is_house})
    return places


def _changes_to_monsters(roll: Json | None) -> Json:
    if roll is None:
        return {}
    changes: Json = {}
    if roll.get("results") or roll.get("ability") or PLAIN_DICE.fullmatch(roll["roll"]):
        # A place's roll with no chance is the saved roll of its name. It is no chance, so nothing can follow from it.
        changes |= {"name": roll["name"], "chance": "", "then": []}
    elif roll["roll"] != "1-in-6":
        changes["chance"] = roll["roll"]
    if roll.get("visibility", "secret") != "secret":
        changes["visibility"] = roll["visibility"]
    return changes


def _changes_to(
    check: Json | None, stock_skills: tuple[str, ...], stock_chances: tuple[str, ...], seen: str, *, is_hazard: bool
) -> Json:
    """The fields in which the referee has changed a saved check from what any preset or book gave."""
    if check is None:
        return {}
    changes: Json = {}
    skill = check.get("skill") or check["name"]
    if skill not in stock_skills:
        changes["skill"] = skill
    if check.get("chance", "") not in stock_chances or bool(check.get("hazard")) != is_hazard:
        changes |= {"chance": check.get("chance", ""), "hazard": bool(check.get("hazard"))}
    if check.get("modifier"):
        changes["modifier"] = check["modifier"]
    # A place's roll cannot hide its target alone.
    visibility = "secret" if check.get("hide_target") else check.get("visibility", "public")
    if visibility != seen:
        changes["visibility"] = visibility
    return changes
