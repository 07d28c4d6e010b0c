"""Looks up the rows of the referee’s lists."""

from typing import TypeVar

from campaign.errors import Missing
from campaign.models import Member
from skills.models.catalogue import Named

Row = TypeVar("Row", bound=Named)


def find_row(member: Member, model: type[Row], id: str) -> Row:
    row = model._default_manager.filter(campaign=member.campaign_id, uid=id).first()
    if row is None:
        raise Missing(f"There is no such {model._meta.verbose_name} in this campaign.")
    return row
