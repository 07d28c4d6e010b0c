"""The ranks that one character holds at one moment, with every source of each. The highest source counts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from campaign.wording import name_key
from skills.rules.characters.grants import Grant, Source
from skills.rules.systems.ranks import UNRANKED, Rank

# An opening rank has no day, and comes before all others.
OPENING_DAY = -1


@dataclass(frozen=True, slots=True)
class Standing:
    """A rank and where it came from. `origin` names the background, class or race. `day` dates a grant or training."""

    rank: Rank
    source: Source
    origin: str = ""
    day: int | None = None


@dataclass(frozen=True)
class Gain:
    """A rank that arrives by training."""

    day: int
    character: str
    skill: str
    rank: Rank


@dataclass(frozen=True, slots=True)
class Holdings:
    """By skill id: the sources of a rank, and the ranks that were bought with points."""

    sources: Mapping[str, Sequence[Standing]]
    picked: Mapping[str, frozenset[Rank]]

    def standing(self, skill: str) -> Standing | None:
        """The highest source. Of equals, the first."""
        return max(self.sources.get(skill, ()), key=lambda standing: standing.rank, default=None)

    def rank(self, skill: str) -> Rank:
        standing = self.standing(skill)
        return standing.rank if standing else UNRANKED

    def rank_apart_from(self, skill: str, calling: str) -> Rank:
        """The rank that would be held without what this class or race gives."""

        def is_theirs(standing: Standing) -> bool:
            return standing.source in (Source.CLASS, Source.RACE) and name_key(standing.origin) == name_key(calling)

        return max((each.rank for each in self.sources.get(skill, ()) if not is_theirs(each)), default=UNRANKED)

    def trained_to(self, skill: str, rank: Rank) -> "Holdings":
        """As they would be after a course."""
        standings = (Standing(rank, Source.TRAINING), *self.sources.get(skill, ()))
        return replace(self, sources={**self.sources, skill: standings})


def moment_of(fact: Grant | Gain) -> tuple[int, int]:
    """The day and the order of writing. Training ends as its day begins, before anything written that day."""
    if isinstance(fact, Gain):
        return fact.day, 0
    return OPENING_DAY if fact.day is None else fact.day, fact.order


def holdings_from(facts: Iterable[Grant | Gain], innate: Iterable[tuple[str, Standing]], top_rank: Rank) -> Holdings:
    """`innate` gives each skill's id with a rank that a background, a class or a race gives in it.

    A grant replaces whatever was earned before it, while training only ever raises a rank. Lowering a rank returns the
    points that were spent above it.
    """
    earned: dict[str, Standing] = {}
    overruled: dict[str, Rank] = {}
    picked: dict[str, frozenset[Rank]] = {}
    for fact in sorted(facts, key=moment_of):
        rank = min(fact.rank, top_rank)
        if isinstance(fact, Grant):
            earned[fact.skill] = Standing(rank, fact.source, day=fact.day)
            overruled[fact.skill] = _overruled_after(fact, overruled.get(fact.skill, UNRANKED))
            still_picked = {each for each in picked.get(fact.skill, ()) if each <= rank}
            picked[fact.skill] = frozenset(still_picked | {rank} if fact.source == Source.PICK else still_picked)
        elif fact.skill not in earned or rank > earned[fact.skill].rank:
            earned[fact.skill] = Standing(rank, Source.TRAINING, day=fact.day)
    sources = {skill: [standing] for skill, standing in earned.items() if standing.rank}
    for skill, standing in innate:
        if standing.rank > overruled.get(skill, UNRANKED):
            sources.setdefault(skill, []).append(standing)
    return Holdings(sources, {skill: ranks - {UNRANKED} for skill, ranks in picked.items() if any(ranks)})


def _overruled_after(grant: Grant, before: Rank) -> Rank:
    """A player's pick must not bring back a rank that the referee has set aside."""
    return before if grant.source == Source.PICK else grant.overrules
