"""What is rolled as one turn or one day passes in a place, and what follows from a roll that comes up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from campaign.wording import name_key
from skills.rules.characters.own_chances import Aptitudes
from skills.rules.characters.roster import Roster
from skills.rules.checks.amounts import with_dice_thrown
from skills.rules.checks.dice import Thrower
from skills.rules.checks.odds import odds_of
from skills.rules.checks.preparing import chance_for
from skills.rules.checks.referee_rolls import RefereeRollRequest, throw_referee_roll
from skills.rules.checks.rolls import Roll, Visibility, most_closed
from skills.rules.checks.verdict import Check
from skills.rules.systems.file_format.reading_rolls import SavedRolls, read_referee_roll, referee_roll_of
from skills.rules.systems.places import PlaceRoll, PlaceRule
from skills.rules.systems.ranks import UNRANKED

MOST_STEPS_AT_ONCE = 60
NO_GUIDE = "The party"


def rolls_of_a_step(
    roster: Roster, place: PlaceRule, number: int, guide: str, saved: SavedRolls, thrower: Thrower
) -> list[Roll]:
    """`number` counts the turns of today, or the days travelled here. With no `guide`, anyone leads the way."""
    rolls: list[Roll] = []
    for due in place.rolls:
        if number % due.every:
            continue
        if due.skill:
            first, then = _throw_for_the_guide(roster, due, guide, thrower), due.then
        else:
            request = referee_roll_of(due, saved)
            first, then = throw_referee_roll(roster, request, thrower), request.then
        # This is thrown whether or not it is wanted, since a correction may yet make the roll come up.
        first = replace(first, yields=with_dice_thrown(due.yields, thrower))
        rolls += [first, *_following(roster, first, then, saved, thrower)]
    return [replace(roll, by_a_place=True) for roll in rolls]


def calls_a_halt(rolls: Iterable[Roll]) -> bool:
    """Only a chance of the referee's own does. A halt for the guide's roll would tell players that they are lost."""
    return any(roll.happens and not roll.follows for roll in rolls)


def throw_chain(roster: Roster, request: RefereeRollRequest, saved: SavedRolls, thrower: Thrower) -> list[Roll]:
    """One of the referee's own rolls, and all that follow from it."""
    first = throw_referee_roll(roster, request, thrower)
    return [first, *_following(roster, first, request.then, saved, thrower, request.character)]


def _following(
    roster: Roster, roll: Roll, then: Iterable[str], saved: SavedRolls, thrower: Thrower, character: str = ""
) -> Iterator[Roll]:
    """A roll would betray the one that it follows, so it is public only if that one is."""
    if not roll.comes_up:
        return
    for rule in (saved[key] for key in map(name_key, then) if key in saved):
        visibility = rule.visibility if roll.visibility == Visibility.PUBLIC else Visibility.SECRET
        request = replace(read_referee_roll(rule), visibility=visibility, character=character)
        for each in throw_chain(roster, request, saved, thrower):
            yield replace(each, follows=True)


def _check_of_the_guide(roster: Roster, due: PlaceRoll, guide: str) -> Check:
    skill = roster.skill_named(due.skill)
    aptitudes = roster.aptitudes(guide) if guide else Aptitudes.of_anyone(roster.party, skill, UNRANKED)
    side = aptitudes.side(skill, skill.ability)
    side = replace(side, name=side.name or NO_GUIDE, modifier=due.modifier)
    return roster.rules.check(side, chance_for(roster, side, due.chance), hazard=due.hazard)


def _throw_for_the_guide(roster: Roster, due: PlaceRoll, guide: str, thrower: Thrower) -> Roll:
    check = _check_of_the_guide(roster, due, guide)
    faces = check.dice.throw(thrower) if check.dice else ()
    visibility = most_closed(due.visibility, roster.skill_named(due.skill).visibility)
    # Only a character has a player to whom a roll can be private or blind.
    is_secret = roster.characters[guide].hidden if guide else visibility != Visibility.PUBLIC
    return Roll(
        check=check,
        faces=faces,
        outcome=check.outcome(faces),
        visibility=Visibility.SECRET if is_secret else visibility,
        name=due.name,
        in_training=bool(guide) and roster.sheets[guide].status == "training",
    )


def worth_as_a_guide(roster: Roster, place: PlaceRule, character: str) -> Fraction:
    """How many of the guide's rolls in this place would go well, on average."""
    checks = (_check_of_the_guide(roster, roll, character) for roll in place.rolls if roll.skill)
    return sum((odds.success for odds in map(odds_of, checks) if odds), Fraction(0))
