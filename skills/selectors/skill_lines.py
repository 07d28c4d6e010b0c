"""A character's skills as a sheet lists them: what they are best at first, each with its odds."""

from dataclasses import dataclass

from skills.rules import Sheet, SheetLine, Skill, odds_of, percent


@dataclass(frozen=True)
class LineWithOdds:
    """`odds` are those of a roll with nothing typed, and are empty if that has no verdict."""

    line: SheetLine
    odds: str


def best_first(sheet: Sheet) -> list[Skill]:
    return [line.skill for line in _in_order(sheet)]


def lines_with_odds(sheet: Sheet) -> list[LineWithOdds]:
    aptitudes = sheet.aptitudes
    lines = []
    for line in _in_order(sheet):
        skill = line.skill
        chance = aptitudes.usual_chance(skill, skill.ability)
        odds = odds_of(aptitudes.party.rules.check(aptitudes.side(skill, skill.ability), chance))
        lines.append(LineWithOdds(line, percent(odds.success) if odds else ""))
    return lines


def _in_order(sheet: Sheet) -> list[SheetLine]:
    """What anyone can do as well comes last, whatever its odds."""

    def merit(line: SheetLine) -> tuple[bool, object, int]:
        is_their_own = not (line.chance and line.chance.is_common)
        return is_their_own, sheet.aptitudes.odds_in(line.skill), sheet.rank(line.skill.id)

    return sorted(sheet.lines, key=merit, reverse=True)
