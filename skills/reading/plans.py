"""What the next rank of each skill would buy a character, what it would cost, and who could teach it."""

from dataclasses import dataclass
from functools import lru_cache

from campaign.models import Member
from skills import models
from skills.reading.parties import roster_of
from skills.rules import arithmetic
from skills.rules.basics import Rank
from skills.rules.checks import Side, Term
from skills.rules.dice import Dice
from skills.rules.facts import Event
from skills.rules.party import Skill
from skills.rules.ruleset import Offer, RuleSet
from skills.rules.sheets import Roster, Sheet


@dataclass(frozen=True)
class Known:
    """Someone who could teach. `status` is that of a member of the party."""

    name: str
    skill: str
    rank: Rank
    status: str = ""


@dataclass(frozen=True)
class Rung:
    rank: Rank
    name: str
    dice: Dice
    odds: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    """A master has no `following` rank. There is no `offer` where the rules leave courses to the referee."""

    skill: Skill
    held: Rung
    following: Rung | None
    ladder: tuple[Rung, ...]
    offer: Offer | None
    end: int | None
    teachers: list[Known]
    lesson: Event | None


def known_teachers(member: Member) -> list[Known]:
    rows = models.KnownTeacher.objects.filter(campaign=member.campaign_id).order_by("-rank", "pk")
    found = (rows if member.is_referee else rows.filter(listed=True)).values_list("name", "skill__uid", "rank")
    return [Known(name, skill, Rank(rank)) for name, skill, rank in found if skill in roster_of(member).skills]


def plans_for(member: Member, sheet: Sheet) -> list[Plan]:
    """Skills that the character is owed come first, then those with a teacher, then those held."""
    roster, teachers = roster_of(member), known_teachers(member)
    for other in roster.playing:
        if other.id != sheet.id:
            teachers += (Known(other.name, id, line.standing.rank, other.status) for id, line in other.skills.items())
    plans = (_plan(roster, sheet, skill, teachers) for skill in roster.skills.values())
    return sorted(plans, key=lambda plan: (not plan.lesson, not plan.teachers, not plan.held.rank))


def _plan(roster: Roster, sheet: Sheet, skill: Skill, teachers: list[Known]) -> Plan:
    rules, held = roster.rules, sheet.rank(skill.id)
    modifier = rules.modifier(sheet.character.scores.get(skill.ability))
    ladder = _ladder(rules, modifier, sheet.character.level if sheet.thief and skill.thievery else None)
    reached = max(held, sheet.course.rank) if sheet.course and sheet.course.skill == skill else held
    following = next(iter(ladder[reached + 1 :]), None)
    offer = rules.offer(reached, following.rank) if following and rules.prices_courses else None
    needs = offer.needs if offer else following.rank if following else None
    start = sheet.course.end if sheet.course else roster.day
    return Plan(
        *(skill, ladder[held], following, ladder, offer),
        end=start + offer.days if offer and start is not None else None,
        teachers=[each for each in teachers if each.skill == skill.id and needs is not None and each.rank >= needs],
        lesson=next((owed for owed in roster.lessons_owed(sheet.id) if owed.skill == skill.id), None),
    )


@lru_cache(maxsize=256)
def _ladder(rules: RuleSet, modifier: int, thief_level: int | None) -> tuple[Rung, ...]:
    def odds(rank: Rank, chance: str) -> str:
        side = Side("", rules.dice(rank), rank, terms=(Term(modifier, ""), *rules.rank_terms(rank, thief_level)))
        found = rules.check(side, rules.read_chance(chance, {})).odds()
        return arithmetic.percent(found.success) if found else ""

    return tuple(
        Rung(rank, rules.rank_names[rank], rules.dice(rank), tuple(odds(rank, each) for each in rules.typical_chances))
        for rank in rules.ranks
    )
