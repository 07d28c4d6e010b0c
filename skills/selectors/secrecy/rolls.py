"""Who sees a roll, and how much of it each reader sees."""

from dataclasses import dataclass, replace

from campaign.journal.words import fold
from campaign.models import Audience
from campaign.wording import as_sentence, name_key
from skills.models.stored import ROLL_JSON
from skills.rules import Faces, Outcome, Roll, Visibility, describe_roll, takes_a_named_difficulty

ROLLED_BLIND = "rolled blind"


def as_a_noun(name: str) -> str:
    """A roll's name as it stands in a sentence. One with capitals of its own, such as `NPC party`, keeps them."""
    return name.lower() if name.istitle() or name == name.capitalize() else name


@dataclass(frozen=True)
class RollResult:
    """A roll as one reader sees it. Of a blind roll a player has the name, and the skill if they knew it.

    The referee's own roll goes by its `name`, and has a `verdict` in place of an outcome. It never holds its list.
    `saved_as` names the saved check that made it, and `counted` gives the places of the faces that count.
    """

    name: str
    visibility: Visibility
    skill: str = ""
    working: str = ""
    outcome: Outcome | None = None
    faces: Faces = ()
    their_faces: Faces = ()
    sides: int = 0
    total: int | None = None
    note: str = ""
    marks: tuple[str, ...] = ()
    corrections: tuple[str, ...] = ()
    concealed: bool = False
    open_tie: bool = False
    opponent: str = ""
    verdict: str = ""
    happens: bool | None = None
    saved_as: str = ""
    hazard: bool = False
    counted: tuple[int, ...] = ()
    # For a referee, if a named difficulty could apply: the one that it has, or an empty one.
    difficulty: str | None = None
    turn: int = 0
    # What it has brought, such as `food for 4 (1d6)`.
    yields: str = ""
    # These two are for a referee alone.
    comes_up: bool = False
    follows: bool = False

    @property
    def gain(self) -> str:
        return as_sentence(self.yields[0].upper() + self.yields[1:]) if self.yields else ""

    @property
    def what(self) -> str:
        """Such as `Hide`, or `Forage (Woodcraft)`."""
        has_its_own_name = name_key(self.saved_as) not in ("", name_key(self.skill))
        return f"{self.saved_as} ({self.skill})" if has_its_own_name else self.skill

    @property
    def decision(self) -> str:
        """A saved hazard reads as what happened: `lost`, or `not lost`."""
        if not (self.hazard and self.saved_as and self.outcome):
            return self.outcome or self.verdict
        happening = as_a_noun(self.saved_as)
        return happening if self.outcome == Outcome.FAILURE else f"not {happening}"

    @property
    def is_unseen(self) -> bool:
        return self.working == ROLLED_BLIND

    @property
    def dice(self) -> list[tuple[int, bool]]:
        """Each face, with whether it counts."""
        return [(face, place in self.counted) for place, face in enumerate(self.faces)]

    @property
    def text(self) -> str:
        """Such as `Wren, Hide: failure. The d6 shows 2, and it needed 4 or more.`"""
        heading = ", ".join(filter(None, (self.name, self.what)))
        if not self.decision:
            return f"{heading}: {self.working}"
        return f"{heading}: {as_sentence(self.decision)} {self.working} {self.gain}".rstrip()


def result_of(roll: Roll, *, secrets: bool) -> RollResult:
    check = roll.check
    side = check.side
    if roll.visibility == Visibility.BLIND and not secrets:
        return RollResult(
            side.name, roll.visibility, side.skill if roll.by_player else "", ROLLED_BLIND, turn=roll.turn
        )
    target_is_hidden = roll.hide_target and not secrets
    if target_is_hidden and roll.referees_own:
        return _result_alone(roll)
    if target_is_hidden:
        roll = _without_what_betrays_the_target(roll)
    marks = {
        roll.visibility.value: roll.visibility != Visibility.PUBLIC,
        "result only" if roll.referees_own else "hidden target": roll.hide_target and secrets,
        "real dice": roll.typed,
        "in training": roll.in_training,
        "overruled": roll.overruled,
        "rerolled": roll.rerolled,
    }
    return RollResult(
        name=side.name,
        visibility=roll.visibility,
        skill=side.skill,
        working=describe_roll(check, roll.faces, roll.their_faces, hide_target=target_is_hidden),
        outcome=roll.outcome,
        faces=roll.faces,
        their_faces=roll.their_faces,
        sides=check.dice.sides if check.dice else 0,
        total=roll.total,
        note=roll.note,
        marks=tuple(mark for mark, applies in marks.items() if applies),
        corrections=roll.corrections,
        concealed=roll.hide_target or roll.visibility != Visibility.PUBLIC,
        open_tie=roll.outcome == Outcome.TIE and not roll.rerolled,
        opponent=check.opponent.name if check.opponent and not target_is_hidden else "",
        verdict=roll.verdict,
        happens=roll.happens,
        saved_as=roll.name,
        hazard=check.hazard,
        difficulty=check.chance.label if secrets and takes_a_named_difficulty(check) else None,
        counted=tuple(check.dice.counted(roll.faces)) if check.dice else (),
        turn=roll.turn,
        yields=roll.yields if roll.comes_up else "",
        comes_up=secrets and roll.comes_up,
        follows=secrets and roll.follows,
    )


def _result_alone(roll: Roll) -> RollResult:
    """The dice beside the result would give away the modifier. The total is shown only where it is the result."""
    result = RollResult(roll.check.side.name, roll.visibility, note=roll.note, concealed=True)
    if roll.verdict:
        return replace(result, verdict=roll.verdict, happens=roll.happens)
    return replace(result, total=roll.total, working=f"The total is {roll.total}.")


def shows_as_void(result: RollResult, *, secrets: bool) -> bool:
    """For a roll that is void. A player never learns what became of a blind roll."""
    return secrets or result.visibility != Visibility.BLIND


def _without_what_betrays_the_target(roll: Roll) -> Roll:
    """Any verdict on a contest says something of the opponent's total, and a tie says all of it, so there is none."""
    roll = replace(roll, corrections=())
    if roll.check.opponent:
        return replace(roll, their_faces=(), outcome=None, overruled=False, rerolled=False)
    return roll


AUDIENCES = {
    Visibility.PUBLIC: Audience.TABLE,
    Visibility.PRIVATE: Audience.OWN,
    Visibility.BLIND: Audience.OWN,
    Visibility.SECRET: Audience.REFEREES,
}


def roll_words(roll: Roll) -> dict[str, str]:
    """The columns by which a roll is found. They come from what each reader is shown, so a search betrays nothing."""
    words = _words_shown(result_of(roll, secrets=False))
    if not roll.hide_target and roll.visibility != Visibility.BLIND:
        return {"words": words, "secret_words": ""}
    return {"words": words, "secret_words": _words_shown(result_of(roll, secrets=True))}


def _words_shown(result: RollResult) -> str:
    return fold(" ".join((result.text, result.note, *result.marks, *result.corrections)).rstrip())


def roll_content(made: Roll) -> dict[str, object]:
    """The columns that change whenever the roll does."""
    return {"data": ROLL_JSON.write(made), **roll_words(made)}


def roll_columns(made: Roll) -> dict[str, object]:
    """An entry's columns for a roll. An opponent whom the player may not know of is not among them."""
    side = made.check.side
    columns: dict[str, object] = {"audience": AUDIENCES[made.visibility], **roll_content(made)}
    if made.referees_own:
        # As the `other`, a character who lent a modifier takes the roll out of the players' log while hidden.
        return columns | {"other": side.character}
    opponent = made.check.opponent
    named = made.visibility != Visibility.BLIND and not made.hide_target
    other = opponent.character if opponent and named else ""
    return columns | {"subject": side.character, "other": other, "topic": name_key(side.skill)}


def throw_columns(rolls: list[Roll], *, referees_only: bool) -> list[dict[str, object]]:
    """The `roll_columns` of each roll that one throw makes, against however many opponents.

    Where the opponents are hidden or unseen, players get one line for them all, so that their number stays unknown.
    """
    shown = [place for place, roll in enumerate(rolls) if roll.visibility != Visibility.SECRET]
    if referees_only:
        shown = []
    elif any(rolls[place].hide_target or rolls[place].visibility == Visibility.BLIND for place in shown):
        shown = shown[:1]

    all_columns = [roll_columns(roll) for roll in rolls]
    for place, columns in enumerate(all_columns):
        if place not in shown:
            columns["audience"] = Audience.REFEREES
    return all_columns
