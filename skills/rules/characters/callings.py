"""Reads a class and a race as people write them, such as `F/T` or `Halfling Thief`, and notices unknown ones."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from campaign import limits
from campaign.wording import name_key
from skills.rules.characters.levels import classes_in, joined_classes
from skills.rules.characters.records import Character, Origin
from skills.rules.systems.printed_names import RACES, USUALLY_MEANS, is_a_printed_race

# How alike two names must be, from 0 to 1, for one to be taken as a misspelling of the other.
LEAST_LIKENESS = 0.7
JOINS = re.compile(r"[&+,]|\band\b")
MOST_WORDS_IN_A_NAME = 4


def nearest_name(name: str, known: Iterable[str]) -> str:
    by_key = {name_key(each): each for each in known}
    near = get_close_matches(name_key(name)[: limits.NAME], by_key, n=1, cutoff=LEAST_LIKENESS)
    return by_key[near[0]] if near else ""


def names_a_race(name: str, characters: Iterable[Character]) -> bool:
    """Whether the books, or any of these sheets, have a race of this name."""
    return is_a_printed_race(name) or name_key(name) in {name_key(each.race) for each in characters}


@dataclass(frozen=True)
class UnknownName:
    """A class or a race that no rule mentions. `likely` is what it may stand for, if anything comes to mind."""

    name: str
    is_a_race: bool
    likely: str

    @property
    def noun(self) -> str:
        return "race" if self.is_a_race else "class"

    @property
    def sentence(self) -> str:
        advice = f" Did you mean {self.likely}?" if self.likely else ""
        return f"No rule mentions the {self.noun} “{self.name}”, so it gives nothing.{advice}"


class CallingNames:
    """The classes and races that a campaign knows. `mentioned` are whomever its tables, points and costs are for."""

    def __init__(self, listed: Iterable[Origin] = (), mentioned: Iterable[str] = ()) -> None:
        listed = list(listed)
        own = {name_key(each.name): each.name for each in listed if not each.race}
        races = {name_key(name): name for name in (*RACES, *(each.name for each in listed if each.race))}
        taken = own | races
        # A name that is only in a table could be either.
        either = {name_key(name): name for name in mentioned if name and name_key(name) not in taken}
        self.classes = either | own
        self.races = either | races
        self._other_classes: dict[str, str] = {}
        self._other_races: dict[str, str] = {}
        for each in listed:
            race = each.name if each.race else next(filter(is_a_printed_race, (each.name, *each.also)), "")
            for key in map(name_key, each.also):
                if not each.race:
                    self._other_classes.setdefault(key, each.name)
                if race:
                    self._other_races.setdefault(key, race)
        self._certain_races = self._other_races | races
        self._classes_of_a_race = {self._other_classes[key] for key in races.keys() & self._other_classes.keys()}
        self._any_class = self._other_classes | self.classes
        # In the oldest games a race is a class.
        self._written_as_a_class = self.classes | races

    def read(self, character_class: str, race: str) -> tuple[str, str]:
        """Both under the rules' own names. A name that is the rules' own already, or is unknown, stays as typed."""
        race = race if name_key(race) in self.races else self._other_races.get(name_key(race), race)
        first, slash, rest = character_class.partition("/")
        leading_race, first = self._without_its_race(first)
        if leading_race and name_key(race) in ("", name_key(leading_race)):
            race, character_class = race or leading_race, f"{first}{slash}{rest}"
        return self.read_class(character_class), race

    def read_class(self, typed: str) -> str:
        if name_key(typed) in self.classes:
            return typed
        if name_key(typed) in self._other_classes:
            return self._other_classes[name_key(typed)]
        parts = classes_in(typed)
        found = [name for part in parts for name in self._classes_in_one_part(part) or [part]]
        return typed if found == parts else joined_classes(found)

    def levels_under_own_names(self, levels: Mapping[str, int]) -> dict[str, int]:
        return {name: level for typed, level in levels.items() for name in classes_in(self.read(typed, "")[0])}

    def unknown(self, character_class: str, race: str) -> list[UnknownName]:
        """Of names as they stand on a sheet."""
        parts = [] if name_key(character_class) in self.classes else classes_in(character_class)
        strange = [name for name in parts if name_key(name) not in self._written_as_a_class]
        found = [UnknownName(name, False, self._likely_class(name)) for name in strange]
        if race and name_key(race) not in self.races and name_key(race) not in self.classes:
            likely = self._other_races.get(name_key(race)) or nearest_name(race, self.races.values())
            found.append(UnknownName(race, True, likely))
        return found

    def _classes_in_one_part(self, part: str) -> list[str]:
        """`magic-user-thief` is two classes. It is empty unless every word is accounted for."""
        if name_key(part) in self.classes:
            return [part]
        words = JOINS.sub(" ", name_key(part)).split()
        found: list[str] = []
        while words:
            lengths = range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1)
            length = next((each for each in lengths if " ".join(words[:each]) in self._any_class), 0)
            if not length:
                return []
            found.append(self._any_class[" ".join(words[:length])])
            words = words[length:]
        has_a_race = any(name_key(name) in self._certain_races or name in self._classes_of_a_race for name in found)
        return [] if has_a_race and len(found) > 1 else found

    def _without_its_race(self, part: str) -> tuple[str, str]:
        """`Halfling Thief` gives its race and its class. Anything else gives no race."""
        if not self._classes_in_one_part(part):
            for gap in re.finditer(r"[\s-]+", part):
                race = self._certain_races.get(name_key(part[: gap.start()]))
                if race and self._classes_in_one_part(part[gap.end() :]):
                    return race, part[gap.end() :]
        return "", part

    def _likely_class(self, name: str) -> str:
        read = self.read(name, "")[0]
        if read != name:
            return read
        keys = [name_key(USUALLY_MEANS.get(word, word)) for word in name_key(name).split()]
        within = [self.classes[key] for key in keys if key in self.classes and key not in self._certain_races]
        return within[0] if within else nearest_name(name, self.classes.values())
