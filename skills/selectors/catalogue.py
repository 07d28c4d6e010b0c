"""Looks up the rows of the referee’s lists."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

from campaign.errors import Missing
from campaign.models import Member
from skills.models import KnownTeacher, Skill
from skills.models.catalogue import Named
from skills.selectors.parties import party_of

Row = TypeVar("Row", bound=Named)


def find_row(member: Member, model: type[Row], id: str) -> Row:
    for row in in_use(member, model._default_manager.filter(campaign=member.campaign_id, uid=id)):
        return row
    raise Missing(f"There is no such {model._meta.verbose_name} in this campaign.")


def in_use(member: Member, rows: Iterable[Row]) -> Iterator[Row]:
    """A skill or a teacher that is not kept is given as the facts have it, or left out if none names it any more."""
    party = cache(lambda: party_of(member.campaign))
    teachers = cache(lambda: {teacher.id: teacher for teacher in party().teachers})
    for row in rows:
        if not isinstance(row, Skill | KnownTeacher) or row.kept or row.uid in party().skills:
            yield row
        elif isinstance(row, KnownTeacher) and (teacher := teachers().get(row.uid)):
            row.rank, row.listed = teacher.rank, teacher.listed
            yield row
