"""The referee's own rolls, which belong to no character: a chance, or dice with an optional list of results."""

from dataclasses import dataclass, replace

from campaign import limits
from campaign.errors import Refusal
from skills.rules.characters.roster import Roster
from skills.rules.checks.chances import Chance
from skills.rules.checks.dice import LARGEST_MODIFIER, MOST_DICE, MOST_SIDES, Dice, Faces, Thrower, read_modifier
from skills.rules.checks.phrases import LARGEST_NUMBER, read_phrase
from skills.rules.checks.result_lists import ResultList, read_result_lines, tidied_results, with_result_thrown
from skills.rules.checks.rolls import Roll, Visibility
from skills.rules.checks.verdict import Check, Side
from skills.rules.systems.abilities import modifier_for, read_ability

# The other visibilities turn on a character's player, and these rolls have none.
REFEREE_VISIBILITIES = (Visibility.SECRET, Visibility.PUBLIC)
WHAT_CAN_BE_ROLLED = (
    f"Give a chance such as 1-in-6 or 25%, or dice such as 2d6. The limits are {MOST_DICE} dice of 2 to "
    f"{MOST_SIDES} sides, an addition of ±{LARGEST_MODIFIER} and a target of {LARGEST_NUMBER:,}."
)


@dataclass(frozen=True)
class RefereeRollRequest:
    """`roll` is a chance or dice, as typed. `character` adds their modifier for `ability`, if there are both.

    That is the system's modifier, unless the roll has `modifiers` of its own, each with the score from which it holds.
    `then` names the saved rolls that follow if it comes up.
    """

    name: str
    roll: str
    results: ResultList = ()
    modifier: int = 0
    ability: str = ""
    character: str = ""
    visibility: Visibility = Visibility.SECRET
    faces: Faces | None = None
    note: str = ""
    modifiers: tuple[tuple[int, int], ...] = ()
    then: tuple[str, ...] = ()

    @property
    def dice(self) -> Dice | None:
        return _read_chance_or_dice(self.roll).dice

    def with_list(self, typed: str) -> "RefereeRollRequest":
        """With these results, one to a line."""
        return replace(self, results=read_result_lines(typed, self.dice))

    def tidied(self) -> "RefereeRollRequest":
        name = limits.clean_name(self.name)
        chance = _read_chance_or_dice(self.roll)
        if self.results and chance.number is not None:
            raise Refusal("A chance happens or does not. A list of results goes with dice, such as 2d6.", "results")
        if self.visibility not in REFEREE_VISIBILITIES:
            raise Refusal("A roll that belongs to no character is either secret or public.", "visibility")
        ability = read_ability(self.ability)
        return replace(
            self,
            name=name,
            roll=chance.text,
            results=tidied_results(self.results),
            modifier=read_modifier(self.modifier),
            ability=ability,
            character=self.character if ability else "",
            visibility=Visibility(self.visibility),
            note=limits.clean_line(self.note, "note", limits.NOTE),
        )


def throw_referee_roll(roster: Roster, request: RefereeRollRequest, thrower: Thrower) -> Roll:
    request = request.tidied()
    chance = _read_chance_or_dice(request.roll)
    dice = chance.dice
    assert dice, "A roll with no dice has been refused."
    check = Check(Side(request.name, dice, modifier=request.modifier, character=request.character), chance)
    if request.character:
        character = roster.sheet(request.character).character
        modifier = modifier_for(character.scores.get(request.ability), request.modifiers or roster.rules.modifiers)
        check = replace(check, bonus=modifier, bonus_name=f"{character.name}’s {request.ability.upper()}")
    faces = dice.throw(thrower) if request.faces is None else dice.accept(request.faces)
    return Roll(
        check=check,
        faces=faces,
        visibility=request.visibility,
        note=request.note,
        typed=request.faces is not None,
        referees_own=True,
        results=with_result_thrown(request.results, check.total(dice.natural(faces)), thrower),
    )


def _read_chance_or_dice(typed: str) -> Chance:
    """The advice in a check's refusals is about a character's dice and scores, so it is not passed on."""
    text = limits.clean_name(typed, "roll")
    cannot_be_rolled = Refusal(f"“{text}” cannot be rolled. {WHAT_CAN_BE_ROLLED}", "roll")
    try:
        chance = read_phrase(text, {})
    except Refusal:
        raise cannot_be_rolled from None
    if chance.dice is None:
        raise cannot_be_rolled
    return chance
