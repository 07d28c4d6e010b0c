"""Gives rules from the first two releases the third's corrections, wherever the referee has not changed that part.

It works on the shape of a rules file. The JSON file beside this one has what each preset and book had, and what it
gained. There a preset's skill is empty if it is the same as the one in `skills`, which the books bring.
"""

import json
import re
import unicodedata
from collections.abc import Collection
from copy import deepcopy
from functools import cache
from pathlib import Path

from skills.upgrades import second_release_places
from skills.upgrades.first_release import REACTIONS, Json

# The third release's limits. What does not fit is left out.
MOST_SKILLS = 1_000
MOST_TABLE_ROWS = 500
MOST_NOTES = 50
MOST_IN_A_LIST = 2_000

THIEF = "Thief"
THIEVES = (THIEF, "Assassin", "Monk")
THIEVES_CRAFT = ("Climb", "Find and Remove Traps", "Hide", "Move Silently", "Pick Locks", "Pick Pockets")
WATCHFULNESS = "Watchfulness"
OTHER_NAMES_OF_CLASSES = {
    "Assassin": ("Asn",),
    "Cleric": ("C", "Clr"),
    "Dwarf": ("Dwarven",),
    "Elf": ("Elven",),
    "Fighter": ("F", "Ftr", "Fighting-Man"),
    "Halfling": ("Hobbit",),
    "Illusionist": ("Ill",),
    "Magic-User": ("MU", "M-U", "M", "Magicuser"),
    "Paladin": ("Pal",),
    "Ranger": ("Rgr",),
    "Thief": ("T", "Thf"),
}


@cache
def _values() -> Json:
    values: Json = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return values


@cache
def _levels() -> Json:
    """By book and class, the experience for levels 1, 2, 3 and so on."""
    levels: Json = json.loads(Path(__file__).with_name("second_release_levels.json").read_bytes())
    return levels


def name_key(name: str) -> str:
    return re.sub(r"[\s\-‐‑–]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold().removesuffix(".")


def correct(rules: Json, left_behind: Collection[str]) -> list[str]:
    """Changes `rules` in place, and says what changed. No list loses an item or has its items moved, but the notes.

    `left_behind` is what `flags_left_behind` found in the campaign's changes of rules.
    """
    correction = _Correction(rules)
    correction.correct_the_system()
    correction.add_the_presets_skills()
    correction.add_the_books_rows()
    correction.add_certain_faces()
    correction.name_resisting_skills()
    correction.give_fallbacks_to_skills()
    correction.give_other_names()
    correction.correct_saved_checks()
    correction.correct_the_reaction()
    correction.clear_thief_flags(left_behind)
    correction.add_expeditions()
    correction.give_classes_their_levels()
    correction.give_classes_other_names()
    rules["version"] = 2
    if correction.new_skills:
        correction.changes.append(f"more skills ({', '.join(correction.new_skills)})")
    return list(dict.fromkeys(correction.changes))


def flags_left_behind(before: Json, after: Json) -> set[str]:
    """The name keys of the skills that stayed thief skills through a switch to a preset that has none."""
    if before.get("preset") == after.get("preset") or not _lacks_thief_skills(after):
        return set()
    return _thief_skills(before) & _thief_skills(after)


def is_reaction_as_given(roll: Json) -> bool:
    is_2d6_with_charisma = roll["roll"] == "2d6" and roll.get("ability") == "cha" and not roll.get("modifiers")
    return is_2d6_with_charisma and roll.get("results", "").splitlines() == REACTIONS.splitlines()


def _lacks_thief_skills(rules: Json) -> bool:
    preset = _values()["presets"].get(rules.get("preset"))
    return bool(preset) and not preset["has_thief_skills"]


def _thief_skills(rules: Json) -> set[str]:
    return {name_key(skill["name"]) for skill in rules["skills"] if skill.get("thievery")}


class _Correction:
    """A stock skill is one that a preset or a book brings. It goes by its stock name here, whatever it is called."""

    def __init__(self, rules: Json) -> None:
        self.rules = rules
        self.changes: list[str] = []
        self.new_skills: list[str] = []
        self.preset: Json = _values()["presets"].get(rules.get("preset"), {})
        of_preset = {name: skill for name, skill in self.preset.get("skills", {}).items() if skill}
        self.stock: dict[str, Json] = _values()["skills"] | of_preset
        self.by_key = {name_key(skill["name"]): skill for skill in rules["skills"]}
        # The campaign's skill for each stock name.
        self.skills = self._find_stock_skills()
        self.book, self.thief = self._find_book()
        self.book_key = next((key for key, each in _values()["books"].items() if each is self.book), "")

    def _find_stock_skills(self) -> dict[str, Json]:
        """A renamed skill is known by its description, or by one of the names that books print for it."""
        kept = {key: skill for key, skill in self.by_key.items() if skill.get("kept", True)}
        found = {name: kept.pop(name_key(name)) for name in self.stock if name_key(name) in kept}
        for name, stock in self.stock.items():
            described = [key for key, skill in kept.items() if skill.get("covers") == stock["covers"]]
            printed = [key for key in map(name_key, stock.get("also", ())) if key in kept]
            if name not in found and (described or printed):
                found[name] = kept.pop([*described, *printed][0])
        return found

    def _find_book(self) -> tuple[Json, str]:
        """The book in use, and the class that has its thief's tables, if any has.

        Only a row of several steps tells of a book, since an elf's 2-in-6 could come from any game.
        """
        in_use: Json = {}
        most: list[tuple[str, str]] = []
        for book in _values()["books"].values():
            telling = [row for row in book["rows"] if len(row["steps"]) > 1]
            holders = [
                (printed["for"], row["for"])
                for printed in telling
                for row in self._chance_rows(printed["skill"])
                if row["steps"] == printed["steps"]
            ]
            if len(holders) > len(most):
                in_use, most = book, holders
        thieves = [who for printed_for, who in most if printed_for == THIEF]
        return in_use, THIEF if THIEF in thieves else next(iter(thieves), "")

    def _chance_rows(self, name: str) -> list[Json]:
        if name not in self.skills:
            return []
        called = self.skills[name]["name"]
        return [row for row in self.rules["tables"] if row["skill"] == called and row["gives"] == "chance"]

    def _called(self, name: str) -> str:
        return str(self.skills[name]["name"]) if name in self.skills else name

    def _add_skill(self, name: str) -> None:
        """A skill of that name that was only typed, and never kept, becomes the stock one."""
        typed = self.by_key.get(name_key(name))
        if name in self.skills or (typed is None and len(self.rules["skills"]) >= MOST_SKILLS):
            return
        skill = {field: self.stock[name].get(field) for field in ("name", "ability", "covers")}
        skill["visibility"] = self.stock[name].get("visibility", "public")
        if typed is None:
            self.rules["skills"].append(skill)
        else:
            typed |= skill | {"name": typed["name"], "kept": True, "listed": True}
        self.skills[name] = self.by_key[name_key(name)] = typed or skill
        self.new_skills.append(name)

    def _is_stock(self, name: str) -> bool:
        """One that is neither the preset's nor the book's was left by an earlier one, or is the referee's own."""
        of_book = {row["skill"] for row in (*self.book.get("rows", ()), *self.book.get("new_rows", ()))}
        is_described_as_stock = self.skills[name].get("covers") == self.stock[name]["covers"]
        return name in self.preset.get("skills", ()) or name in of_book or is_described_as_stock

    def _can_read(self, fallback: str) -> bool:
        """A word must be one of the system's difficulties, and a bare number suits only a roll that goes its way."""
        if fallback.isalpha():
            return fallback in map(name_key, self.rules.get("difficulties", ()))
        return bool(fallback) and (not fallback.isdigit() or self._is_as_given("direction"))

    def _is_as_given(self, field: str) -> bool:
        return bool(self.rules.get(field) == self.preset[field])

    def correct_the_system(self) -> None:
        rules, preset = self.rules, self.preset
        if not preset:
            return
        given = {""}
        if preset["difficulties"] and not rules.get("difficulties") and self._is_as_given("direction"):
            rules["difficulties"] = dict(preset["difficulties"])
            given.add("difficulties")
            self.changes.append("four difficulties")
        if self._can_read(preset["fallback"]):
            rules["fallback"] = preset["fallback"]
            given.add("fallback")
            self.changes.append(f"“{preset['fallback']}” for a check that has no other chance")
        if preset["own_chances_in_contests"]:
            rules["own_chances_in_contests"] = True
            self.changes.append("own chances in contests")
        for as_given, ability in preset["points"]:
            if as_given in rules.get("points", ()):
                rules["points"][rules["points"].index(as_given)]["ability"] = ability
                self.changes.append(f"points for a high {ability.upper()}")
        for new in reversed(preset["notes"]):
            if new["needs"] in given:
                self._add_note(new["note"], before=new["before"])

    def _add_note(self, note: Json, before: str) -> None:
        notes = self.rules.setdefault("notes", [])
        texts = [each["text"] for each in notes]
        if len(notes) < MOST_NOTES:
            notes.insert(texts.index(before) if before in texts else len(notes), dict(note))
            self.changes.append("notes on the rules")

    def add_the_presets_skills(self) -> None:
        for name in self.preset.get("new_skills", ()):
            self._add_skill(name)
        backgrounds = {name_key(each["name"]): each for each in self.rules["backgrounds"]}
        for name, stock in self.preset.get("backgrounds", {}).items():
            background = backgrounds.get(name_key(name))
            trades = [self._called(trade) for trade in stock["gains"] if trade in self.skills]
            if trades and background and set(background["skills"]) == set(map(self._called, stock["had"])):
                background["skills"] = sorted([*background["skills"], *trades])
                self.changes.append("trades for backgrounds")

    def add_the_books_rows(self) -> None:
        """A skill that the book had before, and that the referee has removed, does not come back."""
        had_before = {row["skill"] for row in self.book.get("rows", ())}
        for row in self.book.get("new_rows", ()):
            name = row["skill"]
            if len(self.rules["tables"]) >= MOST_TABLE_ROWS or (row["for"] in THIEVES and not self.thief):
                continue
            if name not in had_before:
                self._add_skill(name)
            who = self.thief if row["for"] == THIEF else row["for"]
            has_one = name_key(who) in {name_key(each["for"]) for each in self._chance_rows(name)}
            if name in self.skills and not has_one:
                self.rules["tables"].append(deepcopy(row) | {"skill": self._called(name), "for": who})
                self.changes.append("the book’s missing table rows")
        for name in self.book.get("blind", ()):
            if name in self.skills and self.skills[name].get("visibility", "public") == "public":
                self.skills[name]["visibility"] = "blind"
                self.changes.append(f"blind rolls for {self._called(name)}")

    def add_certain_faces(self) -> None:
        of_book = [row for row in self.book.get("certain", ()) if row["skill"] in self.skills]
        rows = [row | {"skill": self._called(row["skill"])} for row in of_book]
        if self.preset and self._is_as_given("naturals"):
            rows = deepcopy(self.preset["certain"]) + rows
        if rows:
            self.rules["certain"] = rows
            self.changes.append("faces that always succeed or fail")

    def name_resisting_skills(self) -> None:
        for name, skill in list(self.skills.items()):
            resister = self.stock[name].get("resisted_by")
            if not resister or not self._is_stock(name):
                continue
            if resister == WATCHFULNESS:
                self._add_skill(resister)
            if resister in self.skills and not self._has_a_secret_name(resister):
                skill["resisted_by"] = self._called(resister)
                self.changes.append("skills that resist others in contests")

    def _has_a_secret_name(self, name: str) -> bool:
        """Players can read what resists a skill, and must not learn from that what an unlisted one is called."""
        return not self.skills[name].get("listed", True) and name_key(self._called(name)) != name_key(name)

    def give_fallbacks_to_skills(self) -> None:
        for name, skill in self.skills.items():
            fallback = self.stock[name].get("fallback") or self._fallback_beside_the_book(name)
            if self._can_read(fallback):
                skill["fallback"] = fallback
                self.changes.append("chances for the unskilled")

    def _fallback_beside_the_book(self, name: str) -> str:
        """It keeps the unskilled from outdoing those whom the book gives a chance."""
        printed = (*self.book.get("rows", ()), *self.book.get("new_rows", ()))
        printed_for = {row["for"] for row in printed if row["skill"] == name and row["gives"] == "chance"}
        holders = {row["for"] for row in self._chance_rows(name)}
        if not (self.preset and printed_for and holders) or "" in holders:
            return ""
        if THIEF in printed_for and self.thief in holders:
            return str(self.preset["fallback_in_thieves_skills"])
        return "" if name in THIEVES_CRAFT else str(self.preset["fallback_in_kept_skills"])

    def give_other_names(self) -> None:
        for name, skill in self.skills.items():
            free = [other for other in self.stock[name].get("also", ()) if name_key(other) not in self.by_key]
            free = free if self._is_stock(name) else []
            # A book finds a renamed skill by its stock name.
            if name_key(name) not in self.by_key:
                free = [name, *free]
            if free:
                skill["also"] = free
                self.changes.append("other names for skills")

    def give_classes_other_names(self) -> None:
        classes = {name_key(each["name"]): each for each in self.rules["classes"]}
        for name, others in OTHER_NAMES_OF_CLASSES.items():
            is_renamed = name == THIEF and self.thief and name_key(name) not in classes
            found = classes.get(name_key(self.thief if is_renamed else name))
            free = [other for other in (name, *others) if name_key(other) not in classes]
            if found and free:
                found["also"] = free
                self.changes.append("other names for classes")

    def correct_saved_checks(self) -> None:
        from_book = self.book.get("gave_saved_checks", ())
        of_preset = [change for change in self.preset.get("saved_checks", ()) if change["name"] not in from_book]
        checks = {name_key(check["name"]): check for check in self.rules["saved_checks"]}
        for change in (*of_preset, *self.book.get("saved_checks", ())):
            check = checks.get(name_key(change["name"]))
            old_skill, old_chance = change["was"]
            new_skill, new_chance = change["becomes"]
            # No preset had a skill called Search, so where there is one, its holders would lose their bonus.
            rolls_their_own_skill = old_skill not in self.stock and name_key(old_skill) in self.by_key
            if not check or check.get("hazard") or rolls_their_own_skill or new_skill not in self.skills:
                continue
            if (check.get("skill") or check["name"], check.get("chance", "")) == (self._called(old_skill), old_chance):
                check |= {"skill": self._called(new_skill), "chance": new_chance}
                self.changes.append(f"a corrected {check['name']} check")

    def correct_the_reaction(self) -> None:
        for roll in self.rules["referee_rolls"]:
            if is_reaction_as_given(roll):
                roll |= deepcopy(self.book.get("reaction", _values()["reaction"]))
                self.changes.append("the book’s reactions" if self.book else "Charisma’s own modifiers for reactions")

    def clear_thief_flags(self, left_behind: Collection[str]) -> None:
        if not _lacks_thief_skills(self.rules):
            return
        for key in _thief_skills(self.rules).intersection(left_behind):
            self.by_key[key]["thievery"] = False
            self.changes.append("thief skills that points can buy")

    def add_expeditions(self) -> None:
        rules = self.rules
        book = self.book_key
        rolls = {name_key(roll["name"]): roll for roll in rules["referee_rolls"]}
        checks = {name_key(check["name"]): check for check in rules["saved_checks"]}
        preset = rules["preset"] if self.preset else ""
        rules["places"] = second_release_places.places_of(book, preset, self._called("Woodcraft"), rolls, checks)
        rules["lights"] = second_release_places.lights_of(book)
        if "Pick Locks" in self.skills and second_release_places.retry_of(book):
            self.skills["Pick Locks"]["retry"] = second_release_places.retry_of(book)
        if "morale" not in rolls and len(rolls) < MOST_IN_A_LIST:
            rules["referee_rolls"].append(dict(second_release_places.MORALE))
            self.changes.append("a roll for morale")
        self.changes.append("places and lights for expeditions")

    def give_classes_their_levels(self) -> None:
        classes = {name_key(each["name"]): each for each in self.rules["classes"]}
        for name, xp in _levels().get(self.book_key, {}).items():
            called = self.thief if name == THIEF and self.thief else name
            if name_key(called) in classes:
                classes[name_key(called)]["xp"] = list(xp)
            elif len(self.rules["classes"]) < MOST_IN_A_LIST:
                self.rules["classes"].append({"name": called, "skills": [], "thief": False, "xp": list(xp)})
            self.changes.append("the book’s experience for each level")
