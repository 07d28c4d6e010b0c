"""How a change of rules alters the odds of those who have nothing to roll but a fallback."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.wording import name_key
from skills.rules.characters.own_chances import Aptitudes
from skills.rules.characters.records import Skill
from skills.rules.characters.roster import Roster
from skills.rules.checks.short_forms import percent
from skills.rules.systems.ranks import UNRANKED, Rank

# A rank, with its odds before and after. The odds are empty where the roll gives only a total.
OddsChange = tuple[Rank, str, str]


def fallback_odds_changed(before: Roster, after: Roster) -> dict[OddsChange, list[str]]:
    """The names of the skills in which each change happens, for someone with no modifier and no row of their own."""
    changes = defaultdict(list)
    for rank, skill in sorted(set(_ranks_that_matter(after)), key=lambda pair: (pair[0], name_key(pair[1].name))):
        former_skill = before.skills.get(skill.id)
        if former_skill is None:
            continue
        old = Aptitudes.of_anyone(before.party, former_skill, rank)
        new = Aptitudes.of_anyone(after.party, skill, rank)
        old_chance = old.usual_chance(former_skill, former_skill.ability)
        new_chance = new.usual_chance(skill, skill.ability)
        if old_chance == new_chance or not (old_chance.is_fallback or new_chance.is_fallback):
            continue
        old_odds = _odds(old, former_skill)
        new_odds = _odds(new, skill)
        if old_odds != new_odds:
            changes[rank, old_odds, new_odds].append(skill.name)
    return changes


def _ranks_that_matter(roster: Roster) -> Iterator[tuple[Rank, Skill]]:
    """The first rank in every skill, and each higher one that someone holds without a chance of their own."""
    for skill in roster.skills.values():
        yield UNRANKED, skill
    for sheet in roster.playing:
        for id in sheet.skills:
            skill = roster.skills[id]
            if sheet.aptitudes.usual_chance(skill, skill.ability).own is None:
                yield sheet.rank(id), skill


def _odds(aptitudes: Aptitudes, skill: Skill) -> str:
    chance = aptitudes.usual_chance(skill, skill.ability)
    has_verdict = chance.number is not None or chance.automatic
    return percent(aptitudes.odds_in(skill)) if has_verdict else ""
