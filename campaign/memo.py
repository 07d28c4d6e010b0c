"""Remembers what has been worked out from a campaign, until its stamp changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from campaign.models import Campaign

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
CAMPAIGNS_KEPT = 256


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _shelf(campaign: int) -> list[tuple[str, dict[Hashable, Any]]]:
    return [("", {})]


def per_stamp(
    work: Callable[Concatenate[Campaign, Arguments], Value],
) -> Callable[Concatenate[Campaign, Arguments], Value]:
    """Every request reads the stamp with its seat, so a change made by any process is seen at once.

    Inside a write, call the function before changing anything: the stamp is renewed only as the write ends.
    """

    @wraps(work)
    def remembered(campaign: Campaign, /, *args: Arguments.args, **named: Arguments.kwargs) -> Value:
        shelf = _shelf(campaign.pk)
        stamp, values = shelf[0]
        if stamp != campaign.stamp:
            shelf[0] = (campaign.stamp, values := {})
        if (key := (work, args, *named.items())) not in values:
            values[key] = work(campaign, *args, **named)
        return cast(Value, values[key])

    return remembered
