"""What a system asks for a course of training: its days, its price and its teacher."""

from dataclasses import dataclass

from campaign.errors import Refusal
from campaign.wording import counted
from skills.rules.downtime.facts import Stage
from skills.rules.systems.ranks import UNRANKED, Rank
from skills.rules.systems.system import Rung, System


class DaysNeeded(Refusal):
    """The rules set no training time, and the referee has not named one."""

    def __init__(self, rules: System) -> None:
        super().__init__(f"{rules.title} sets no training time for this. Say how many days the course takes.", "days")


@dataclass(frozen=True)
class Offer:
    stages: tuple[Stage, ...]
    price: int

    @property
    def days(self) -> int:
        return sum(stage.days for stage in self.stages)

    @property
    def needs(self) -> Rank | None:
        """The least rank of a teacher for every taught stage, or None if all is self-study."""
        return max((stage.needs for stage in self.stages if stage.needs is not None), default=None)


def offer_course(rules: System, held: Rank, wanted: Rank, days: int | None = None) -> Offer:
    """The course from one rank to a higher, lengthened to `days` if that is given.

    The extra days are shared among the ranks that have no time of their own. If all have one, the last takes them.
    """
    ranks = range(held + 1, wanted + 1)
    untimed = [rank for rank in ranks if rules.rung(rank).days is None]
    if untimed and days is None:
        raise DaysNeeded(rules)
    days_by_rank = {rank: rules.rung(rank).days or 1 for rank in ranks}
    least = sum(days_by_rank.values())
    if days is not None and days < least:
        raise Refusal(f"This course takes at least {counted(least, 'day')}. It can be longer, never shorter.", "days")
    lengthened = untimed or [wanted]
    each, left_over = divmod((days or least) - least, len(lengthened))
    for rank in lengthened:
        days_by_rank[rank] += each
    days_by_rank[lengthened[-1]] += left_over
    stages = tuple(Stage(rank, days_by_rank[rank], _teacher_needed(rules.rung(rank))) for rank in ranks)
    return Offer(stages, price=sum(rules.rung(rank).price for rank in ranks))


def _teacher_needed(rung: Rung) -> Rank | None:
    """A course on the referee's own terms may have any teacher, or none."""
    if rung.days is None and rung.teacher is None:
        return UNRANKED
    return rung.teacher
