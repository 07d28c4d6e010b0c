"""The roller's form: who rolls what, read into a `Request`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import repeat
from typing import Any

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.fields import Number
from campaign.models import Member
from campaign.wording import and_list, name_key
from skills.models import SavedCheck
from skills.rules import (
    Attempt,
    CheckRequest,
    Entrant,
    Faces,
    PreparedCheck,
    Visibility,
    most_closed,
    odds_in_words,
    with_bonuses_fitted,
)
from skills.selectors.catalogue import find_row
from skills.selectors.parties import roster_of
from skills.services.checks.repeats import Variation

# The roller has a place for a message under each row of fields.
PLACES = {
    "character": "who",
    "skill": "what",
    **dict.fromkeys(("chance", "modifier", "ability", "faces"), "how"),
    "opponent": "against",
}
# The fields that would make a check differ from the last one, with what a refusal calls each.
NOT_REPEATED = {
    "skill": "a skill",
    "other_skill": "a skill",
    "chance": "a chance",
    "difficulty": "a difficulty",
    "modifier": "a modifier",
    "reason": "a reason",
    "ability": "an ability",
    "against": "an opponent",
    "hazard": "a hazard",
    "bonus": "a bonus",
}


def read_faces(text: str, field: str = "faces") -> Faces | None:
    """`4 5`, `4,5` or `4+5`. Percentile dice show 100 as `00`."""
    words = re.sub(r"\band\b|[,.;+/&]", " ", limits.clean_line(text, field)).split()
    if wrong := next((word for word in words if not re.fullmatch("[0-9]{1,4}", word)), None):
        raise Refusal(f"“{wrong}” is not a die’s face. Type the numbers showing, such as 4 or 4,5.", field)
    return tuple(100 if word in ("00", "000") else int(word) for word in words) or None


@dataclass(frozen=True)
class Prospect:
    """One character's part before the roll. `values` are what was typed for them alone."""

    id: str
    name: str
    checks: list[PreparedCheck]
    values: dict[str, str]

    @property
    def readings(self) -> list[tuple[str, str]]:
        return [(check.reading, odds_in_words(check.odds)) for check in self.checks]


class Roller:
    """Its fields vary with who is chosen, so it reads them as it goes. What is typed wins over what is tapped."""

    def __init__(self, member: Member, data: QueryDict) -> None:
        self.member, self.data, self.roster = member, data, roster_of(member)
        # A saved check's buttons send its id, then `secret` or `call`.
        self.saved, _, self.manner = data.get("saved", "").partition(" ")

    @property
    def calling(self) -> bool:
        return "call" in self.data or self.manner == "call"

    @cached_property
    def characters(self) -> list[str]:
        everyone = (sheet.id for sheet in self.roster.playing if not sheet.character.hidden)
        return self.data.getlist("character") or (list(everyone) if "everyone" in self.data else [])

    @property
    def skill(self) -> str:
        return self._text("other_skill", "skill")

    def request(self) -> CheckRequest:
        saved = self._saved_check()
        if self.characters and not saved.skill:
            raise Refusal("Choose a skill, or type one.", "skill")
        if len(self.characters) > 1 and self._text("faces"):
            raise Refusal("In a group check, type real dice beside each name.", "faces")
        manner = Visibility.SECRET if self.manner == "secret" else Visibility.PUBLIC
        request = CheckRequest(
            attempts=tuple(self._attempt(id, saved) for id in self.characters),
            opponents=tuple(self._opponent(index, name, saved) for index, name in enumerate(self._against())),
            visibility=most_closed(self._visibility(), Visibility(saved.visibility), manner),
            hide_target=saved.hide_target or "hide_target" in self.data,
            note=self._text("note"),
        )
        if len(request.attempts) < 2:
            return request
        return with_bonuses_fitted(self.roster, replace(request, for_anyone=self._attempt("", saved)))

    def variation(self) -> Variation:
        """What Again takes from the roller. It refuses anything else that is filled in, rather than drop it."""
        # The name of a field in one character's row begins with their id.
        filled = [name.rpartition("-")[2] for name in self.data if self._text(name)]
        if unused := list(dict.fromkeys(NOT_REPEATED[name] for name in filled if name in NOT_REPEATED)):
            given = f"Again repeats the last check as it was asked, and you have given {and_list(unused)}."
            raise Refusal(f"{given} Press Roll for a new check, or clear what you gave.")
        typed = {id: read_faces(self._text(f"{id}-faces")) for id in self.characters}
        return Variation(
            characters=self.characters,
            visibility=self._visibility(),
            hide_target="hide_target" in self.data,
            note=self._text("note"),
            faces=read_faces(self._text("faces")),
            faces_by_character={id: faces for id, faces in typed.items() if faces},
        )

    def _visibility(self) -> Visibility:
        chosen = self._text("visibility") or Visibility.PUBLIC
        if chosen not in list(Visibility):
            raise Refusal(f"The visibility must be one of {', '.join(Visibility)}.")
        return Visibility(chosen)

    @property
    def likely_typo(self) -> str:
        """Any name can be rolled, so this speaks only when one is close to a skill that the campaign has."""
        typed = self.skill[: limits.NAME]
        if not typed or self.roster.skill_named(typed).id:
            return ""
        names = {name_key(skill.name): skill.name for skill in self.roster.skills.values()}
        nearest = get_close_matches(name_key(typed), names, n=1, cutoff=0.75)
        if not nearest:
            return ""
        return f"“{typed}” would be rolled {self.roster.rules.rank_names[0]}. Did you mean {names[nearest[0]]}?"

    def prospects(self, checks: Sequence[list[PreparedCheck]] = ()) -> list[Prospect]:
        """With no checks, the rows are still there to be put right."""
        return [
            Prospect(id, self.roster.characters[id].name, own, self._values(id, "chance", "modifier", "faces"))
            for id, own in zip(self.characters[: limits.GROUP], checks or repeat([]), strict=False)
            if id in self.roster.characters
        ]

    def foes(self) -> list[dict[str, Any]]:
        """Each opponent's own row of fields."""
        return [
            {"id": f"foe{index}", "name": name, "has_sheet": self._has_sheet(name)}
            | self._values(f"foe{index}", "skill", "ability", "rank", "modifier", "faces")
            for index, name in enumerate(self._against()[: limits.OPPONENTS])
        ]

    def _has_sheet(self, name: str) -> bool:
        return any(name_key(sheet.name) == name_key(name) for sheet in self.roster.sheets.values())

    def _values(self, owner: str, *names: str) -> dict[str, str]:
        return {name: self._text(f"{owner}-{name}") for name in names}

    def _text(self, *names: str) -> str:
        return next((text for name in names if (text := self.data.get(name, "").strip())), "")

    def _number(self, name: str, field: str) -> int | None:
        try:
            return Number("").to_python(self._text(name))
        except forms.ValidationError:
            typed = limits.clean_line(self._text(name)[:20], field)
            raise Refusal(f"“{typed}” is not a whole number, such as 2 or −1.", field) from None

    def _against(self) -> list[str]:
        """Several opponents are set apart by commas, unless the whole is someone's name."""
        if self._has_sheet(text := self._text("against")):
            return [text]
        return [name.strip() for name in text.split(",", limits.OPPONENTS) if name.strip()]

    def _saved_check(self) -> SavedCheck:
        if not self.saved:
            return SavedCheck(skill=self.skill)
        self.member.require_referee("use a saved check")
        return find_row(self.member, SavedCheck, limits.clean_line(self.saved, "saved check"))

    def _attempt(self, id: str, saved: SavedCheck) -> Attempt:
        modifier = (self._number("modifier", "modifier") or 0) + (self._number(f"{id}-modifier", "modifier") or 0)
        entrant = Entrant(
            character=id,
            skill=saved.skill,
            ability=self._text("ability") or None,
            modifier=saved.modifier + modifier,
            reason=self._text("reason"),
            faces=read_faces(self._text(f"{id}-faces", "faces")),
        )
        chance = self._text(f"{id}-chance", "chance", "difficulty") or saved.chance
        return Attempt(entrant, chance, saved.hazard or "hazard" in self.data, self._number("bonus", "bonus"))

    def _opponent(self, index: int, name: str, saved: SavedCheck) -> Entrant:
        foe, sheet = f"foe{index}", self.roster.named(name, "opponent")
        return Entrant(
            character=sheet.id if sheet else "",
            skill=self._text(f"{foe}-skill") or (saved.skill if sheet else ""),
            ability=self._text(f"{foe}-ability") or None,
            modifier=self._number(f"{foe}-modifier", "opponent") or 0,
            faces=read_faces(self._text(f"{foe}-faces"), "opponent"),
            name=name,
            rank=self._text(f"{foe}-rank"),
        )
